"""Carrying out a skill's effects."""

from referee.core.errors import BoardError
from referee.core.names import plural
from referee.games.fusion_world import areas, figures, rules, standing
from referee.games.fusion_world.conditions import NO_PICK, unmet
from referee.games.fusion_world.picks import Choice, named, only
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.state import BATTLE, Doubt, Mod, Objection, Piece, State, foul
from referee.games.fusion_world.wording import BANS, DURATIONS, PLACES, keyword_name


def change_text(kind: str, value: int | str) -> str:
    if kind == "gain":
        return f"gains {keyword_name(str(value))}"
    if kind == "cannot":
        return f"cannot {BANS[str(value)]}"
    if kind in ("cut", "free"):
        return f"costs {value} less" if kind == "cut" else "costs nothing"
    return f"gets {value:+} {'combo power' if kind == 'combo' else kind}".replace("-", "−")


def _choices(effects: list[Effect]) -> list[Filter]:
    return [effect.choose for effect in effects if effect.choose and not effect.choose.all]


class Resolution:
    """One skill on its way through its costs and effects."""

    def __init__(self, state: State, source: Piece, by_hand: bool = False) -> None:
        self.state, self.source, self.you = state, source, source.owner
        self.by_hand = by_hand
        """Whether the players stated the effects, which then fall on the card that they pick."""
        self.name = str(source) if source.known else "stated by hand"
        self.chosen: list[Piece] = []
        self.doubt: Doubt | None = None

    def passes(self, objection: Objection, effects: list[Effect]) -> bool:
        """Take in a condition's result. One in doubt lets the skill go on until the doubt matters."""
        if isinstance(objection, Doubt):
            self.doubt = self.doubt or objection
        elif objection:
            amount = effects[0].power or effects[0].combo if effects else 0
            self.state.step.skip(
                self.name if amount else "the rest of the skill", objection, amount, rules.CONDITION
            )
            if _choices(effects):
                self.state.picks.refuse(2, rules.CONDITION, self.source, objection)
            return False
        return True

    def vouch(self) -> None:
        """A player who acts on a condition says that it holds. The verdict lists it as not checked."""
        if self.doubt:
            self.state.ledger.unchecked(rules.CONDITION, *self.doubt.key)
            self.doubt = None

    def pay(self, costs: list[Effect], effects: list[Effect]) -> None:
        for index, cost in enumerate(costs):
            if not self._apply(cost, _choices(costs[index + 1 :] + effects)):
                refusal = self.state.picks.refusal
                detail = f" ({refusal.reason})" if refusal and cost.choose else ""
                message = f"{self.you.name} cannot pay for the skill of {self.name}{detail}"
                raise foul(rules.SKILL_COST, self.you, message)
            standing.settle(self.state)

    def run(self, effects: list[Effect]) -> None:
        for index, effect in enumerate(effects):
            if not self.passes(
                unmet(self.state, effect.conditions, self.source, self.chosen), effects[index:]
            ):
                return
            self._apply(effect, _choices(effects[index + 1 :]))
            standing.settle(self.state)

    def _apply(self, effect: Effect, later: list[Filter]) -> bool:
        """Returns whether the effect happened in full, as a cost must."""
        if effect.on_player:
            return self._on_player(effect)
        if effect.next:
            self._insist()
            self.you.discounts.append((effect, self.source))
            for kind, value in effect.changes:
                self.state.step.note(f"the next such card used this turn {change_text(kind, value)}")
            return True
        cards = self._subjects(effect, later)
        if not cards:
            reason = NO_PICK if effect.choose or effect.on == "chosen" else "no card to affect"
            self.state.step.skip(
                self.name if effect.power else "an effect", reason, effect.power, rules.CHOICE
            )
        changes = standing.amounts(self.state, effect, self.source) if cards else []
        done = [self._on_card(effect, piece, changes) for piece in cards]
        if effect.choose and effect.choose.top:
            self._bury(effect.choose.top - len(cards))
        return all(done) and len(cards) >= (effect.choose.count or 1 if effect.choose else 1)

    def _insist(self) -> None:
        if self.doubt:
            raise self.doubt.error()

    def _subjects(self, effect: Effect, later: list[Filter]) -> list[Piece]:
        state, picks = self.state, self.state.picks
        if effect.choose:
            before = picks.taken
            self.chosen = Choice(state, self.source, effect.choose, effect.do, later).make()
            if self.chosen and picks.taken > before and not effect.changes:
                self.vouch()
        elif effect.on == "chosen":
            return [piece for piece in self.chosen if piece.in_play or effect.to]
        elif self.by_hand and not (effect.on or effect.each) and (picks.left or not self.source.known):
            self.chosen = [self._picked_by_hand()]
        else:
            if seat := standing.leader_seat(effect, self.source):
                seat.need_leader(f"the skill of {self.name}")
            found = standing.subjects(state, effect, self.source)
            for _, doubt in found:
                if isinstance(doubt, Doubt):
                    raise doubt.error()
            if effect.each or effect.on == "fighter":
                self.chosen = [piece for piece, _ in found]
            # A card that has left play is out of its own skill's reach, but for moving it out of the Drop.
            reach = ("leader", "battle", "combo", *["drop"] * bool(effect.to))
            return [piece for piece, _ in found if effect.each or piece.area in reach]
        return self.chosen

    def _picked_by_hand(self) -> Piece:
        state, picks = self.state, self.state.picks
        if not picks.left:
            raise BoardError(state.at, 'say which card the effect is on. Add:\nchoose = ["CARD"]')
        word, at = picks.next, (*picks.at, picks.taken)
        cards = named(state, word, state.in_play, self.you)
        if not cards:
            raise foul(rules.IN_PLAY, self.you, f"{word} is not in play")
        picks.advance()
        return only(word, cards, at, state.battling)

    def _on_card(self, effect: Effect, piece: Piece, changes: list[tuple[str, int | str]]) -> bool:
        state, step = self.state, self.state.step
        for kind, value in changes:
            piece.mods.append(Mod(kind, value, self.name, *self._window(effect.lasts), self.doubt))
            lasts = f" {DURATIONS[effect.lasts]}" if effect.lasts else ""
            step.note(
                f"{piece.full_name} {change_text(kind, value)}{lasts}{', perhaps' if self.doubt else ''}"
            )
        if not (effect.do or effect.to):
            return True
        if self._shows(effect, piece):
            self._insist()
        hostile = piece.owner is not self.you
        if effect.do in ("rest", "ready") and not self._switch(piece, effect.do == "rest") and not effect.to:
            return False
        if effect.do == "ko" or effect.to:
            if piece.area == "leader" or (effect.do == "ko" and not piece.in_play):
                step.skip(f"removing {piece}", "it is not in the Battle Area", rule=rules.AREAS)
                return False
            if hostile and (shield := figures.forbidden(state, piece, "be-removed-by-opponent")):
                step.skip(f"removing {piece}", f"{shield} prevents it", rule=rules.SKILL)
                return False
        if effect.do == "ko":
            return areas.knock_out(state, piece, *(["be-ko-by-opponent"] if hostile else []))
        return self._send(piece, effect.to, effect.rested) if effect.to else True

    def _shows(self, effect: Effect, piece: Piece) -> bool:
        """Whether an action would change anything that the board tracks."""
        if not effect.to:
            return effect.do == "ko" or piece.rested != (effect.do == "rest")
        places = (piece.owner.areas.get(place) for place in (piece.area, effect.to.partition("-")[0]))
        return any(area is None or area.tracked for area in places)

    def _switch(self, piece: Piece, rest: bool) -> bool:
        mode = "Rest Mode" if rest else "Active Mode"
        if piece.rested == rest or not piece.in_play:
            reason = f"already in {mode}" if piece.in_play else "not in play"
            self.state.step.skip(f"switching {piece}", reason, rule=rules.SKILL)
            return False
        if rest:
            piece.rested = True
        elif not areas.ready(self.state, piece):
            return False
        self.state.step.note(f"{piece.full_name} switches to {mode}")
        return True

    def _send(self, piece: Piece, place: str, rested: bool) -> bool:
        state = self.state
        if place == "battle":
            if not piece.known:
                message = f'say which card {self.name} plays. Add:\nchoose = ["CARD"]'
                raise BoardError(state.picks.at, message)
            if not piece.stays:
                raise foul(rules.AREAS, self.you, f"{piece} cannot be placed in the Battle Area")
        name = piece.full_name if piece.known else "a card"
        route = f"from {PLACES[piece.area]} to {PLACES[place]}"
        state.step.note(f"{name} goes {route}{', in Rest Mode' if rested else ''}")
        areas.move(state, piece, place, rested)
        return True

    def _bury(self, count: int) -> None:
        """The cards looked at and not chosen go under the deck, in an order that nobody knows."""
        deck = self.you.areas["deck"].cards
        if any(piece.known for piece in deck):
            self._insist()
            deck[:] = deck[count:] + [Piece(self.you, "deck") for _ in deck[:count]]

    def _window(self, lasts: str | None) -> tuple[int, int]:
        """The first and last turns in which a change applies."""
        now = self.state.clock
        theirs = now + (1 if self.state.player is self.you else 2)
        if lasts == "opponents-next-turn":
            return theirs, theirs
        return now, now if lasts == "turn" else theirs if lasts == "through-opponents-next-turn" else BATTLE

    def _on_player(self, effect: Effect) -> bool:
        state, you, step = self.state, self.you, self.state.step
        count = effect.take or effect.ready_energy
        if effect.optional and count:
            count = self._how_many(effect.stock or "energy", count)
        untracked = not (you.areas["hand"].tracked or you.areas["deck"].tracked)
        if self.doubt and effect.draw and untracked:
            step.skip("the draw", "it cannot be told whether the condition holds", rule=rules.CONDITION)
        elif self.doubt and (count or not effect.optional) and not (effect.markers and you.markers is None):
            self._insist()
        elif effect.draw:
            areas.draw(state, you, effect.draw)
        if effect.markers:
            you.markers = None if you.markers is None else you.markers + effect.markers
            step.note(f"gains {plural(effect.markers, 'energy marker')}{', perhaps' if self.doubt else ''}")
        if effect.rearrange:
            you.areas["deck"].cards = [Piece(you, "deck") for _ in you.areas["deck"].cards]
            step.note("may reorder the deck")
        for seat, damage in ((you, effect.suffer), (you.opponent, effect.damage)):
            if damage:
                before = seat.life
                areas.take(state, seat, "life", damage, "hand")
                step.note(f"{seat.name} takes {damage} damage{areas.life_change(seat, before)}")
        if effect.ready_energy and count:
            self._ready_energy(count)
        if effect.stock and effect.to and count:
            before = you.life
            moved = areas.take(state, you, effect.stock, count, effect.to, effect.rested)
            route = f"from {PLACES[effect.stock]} to {PLACES[effect.to]}{', in Rest Mode' * effect.rested}"
            step.note(f"moves {plural(moved, 'card')} {route}{areas.life_change(you, before)}")
            return moved == count
        return True

    def _how_many(self, word: str, most: int) -> int:
        """Each "life" or "energy" among the picks stands for one such card."""
        picks, count = self.state.picks, 0
        while count < most and not picks.take("none") and picks.take(word):
            count += 1
        if count:
            self.vouch()
        else:
            self.state.step.skip(
                f"up to {most} from {PLACES[word]}", f'no "{word}" in choose', rule=rules.CHOICE
            )
        return count

    def _ready_energy(self, count: int) -> None:
        you = self.you
        if you.energy is not None:
            count = left = min(count, you.rested_energy.total())
            for color, rested in sorted(you.rested_energy.items(), key=lambda each: (-each[1], each[0])):
                readied = min(rested, left)
                you.rested_energy[color] -= readied
                you.energy[color] += readied
                left -= readied
        self.state.step.note(f"switches {count} energy to Active Mode")
