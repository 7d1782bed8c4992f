"""Carrying out one effect of the skill that is on top of the stack."""

from collections.abc import Sequence

from referee.core.engine.ledger import FoulPlay
from referee.core.names import listed, plural
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import (
    areas,
    costs,
    damage,
    modes,
    permanents,
    picks,
    record,
    transfers,
)
from referee.games.fusion_world.engine.doubts import Doubt, passes
from referee.games.fusion_world.engine.figures import FOR_THE_BATTLE, Modifier
from referee.games.fusion_world.engine.filters import NOTHING_CHOSEN, places, players, tested
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.position import PILES, LastingRule, Position, Table
from referee.games.fusion_world.engine.tasks import Cause, Choice, Event, Resolution, Transfer
from referee.games.fusion_world.schema.effects import READY_BANS, Effect
from referee.games.fusion_world.schema.terms import DURATIONS, PLACES, change_text


class Doing:
    """One effect in progress. Its skill's `Resolution` stays on the stack, under whatever it adds."""

    def __init__(self, table: Table, effect: Effect) -> None:
        resolution = table.position.stack[0]
        assert isinstance(resolution, Resolution)
        self.table, self.position, self.effect, self.resolution = table, table.position, effect, resolution
        self.source = resolution.source
        self.cause = Cause("skill", self.source)
        self.you = self.position.players[self.source.owner]
        self.doer = self.you if effect.by == "you" else self.position.players[self.you.opponent]

    def start(self) -> None:
        """Carry the effect out, or put its choice on the stack."""
        effect, resolution, doer = self.effect, self.resolution, self.doer.name
        if effect.at and not resolution.delayed:
            self._put_off(effect.at)
        elif effect.one_of:
            self.position.push(Choice("option", doer, effect))
        elif effect.on_player and effect.optional:
            self.position.push(Choice("amount", doer, effect))
        elif effect.on_player:
            self.on_player(effect.take or effect.ready_energy)
        elif effect.next:
            self._insist()
            self.you.discounts += ((effect, self.source),)
            for kind, value in effect.changes:
                record.note(self.table, f"the next such card used this turn {change_text(kind, value)}")
        elif effect.later and effect.each:
            modifiers = self._modifiers("every such card")
            self.position.lasting += tuple(LastingRule(self.source, effect.each, each) for each in modifiers)
        elif effect.on == "you":
            self.position.modify(self.you.name, *self._modifiers(self.you.name))
        elif effect.choose and not effect.choose.all:
            self.position.push(Choice("cards", doer, effect, effect.choose))
            chooser = picks.Chooser(self.table)
            unpayable = resolution.stage == "paying" and not any(chooser.hidden())
            if unpayable and chooser.count_apart(chooser.possible()) < chooser.owed:
                raise self.unpaid("there are too few cards that fit")
        elif resolution.by_hand and not (effect.on or effect.each or effect.choose or resolution.delayed):
            self.position.push(Choice("cards", doer, effect, picks.IN_PLAY))
        else:
            self.on_cards(self.subjects(), picked=False)

    def unpaid(self, reason: str = "") -> FoulPlay:
        message = f"{self.you.name} cannot pay for the skill of {self.resolution.name}"
        return FoulPlay(rules.SKILL_COST, self.you.name, message + (f" ({reason})" if reason else ""))

    def update(self, resolution: Resolution) -> None:
        self.resolution = resolution
        self.position.stack = (resolution, *self.position.stack[1:])

    def take_on_trust(self) -> None:
        """A player who acts on a condition says that it holds. The verdict lists it as not checked."""
        if doubt := self.resolution.doubt:
            self.table.ledger.unchecked(rules.CONDITION, *doubt.key)
            self.update(self.resolution._replace(doubt=None))
            skill, unsure = self.resolution.skill, self.position.markers_paid.get(self.source, 0) is None
            if unsure and skill and any(test.count == "markers-paid" for test in skill.tests):
                costs.note_markers(self.position, self.source, costs.remove_markers(self.table, self.you, 1))

    def _insist(self) -> None:
        if self.resolution.doubt:
            raise self.resolution.doubt.missing()

    def affected(self, count: int, needed: int) -> None:
        """Note on how many cards the effect took place. A cost must take place in full."""
        if self.resolution.stage == "paying" and count < needed:
            raise self.unpaid()
        self.update(self.resolution._replace(context=self.resolution.context._replace(affected=count)))

    def _remember(self, cards: Sequence[Piece]) -> None:
        context = self.resolution.context._replace(chosen=tuple(map(self.position.status, cards)))
        self.update(self.resolution._replace(context=context))

    def _put_off(self, moment: str) -> None:
        effect, context = self.effect, self.resolution.context
        if effect.on_cards and _is_about_known_cards(effect):
            context = context._replace(chosen=tuple(map(self.position.status, self.subjects())))
        task = Resolution(context, "triggered", effects=(effect,), doubt=self.resolution.doubt, delayed=True)
        self.position.delayed += ((moment, task),)
        record.note(self.table, f"an effect waits for the {moment.replace('-of-', ' of the ')}")

    def subjects(self) -> list[Piece]:
        """The cards that the effect reaches with no pick."""
        effect, position, context = self.effect, self.position, self.resolution.context
        if effect.on == "chosen" or (self.resolution.delayed and _is_about_known_cards(effect)):
            chosen = [each.piece for each in context.chosen]
            return [piece for piece in chosen if effect.to or position.area(piece) in _CHANGEABLE]
        if wanted := effect.choose or effect.each:
            cards = [piece for piece, each in tested(position, wanted, context).items() if passes(each)]
            for piece in [c for c in cards if effect.choose and picks.has_barrier(position, c, self.source)]:
                record.skip(self.table, piece.title, "Barrier", rules.BARRIER)
                cards.remove(piece)
            if effect.do or effect.to or not effect.is_change:
                unknown, doubt = picks.unknown_ones(position, wanted, context)
                if doubt and effect.do in ("rest", "ready") and _is_of_idle_energy(position, doubt, effect):
                    self.table.ledger.unchecked(rules.CHOICE, *doubt.key)
                elif doubt:
                    raise doubt.missing()
                cards += unknown
            self._remember(cards)
            return cards
        if effect.on in ("leader", "opposing-leader"):
            owner = self.you if effect.on == "leader" else position.players[self.you.opponent]
            areas.leader_of(owner, f"the skill of {self.resolution.name}")
        found = [
            each for each, _ in permanents.subjects(position, effect, context) if isinstance(each, Piece)
        ]
        if effect.on == "fighter":
            self._remember(found)
        # A card that has left play is out of its own skill's reach, but for moving it out of the Drop.
        reach = ("leader", "battle", "combo", "drop") if effect.to else ("leader", "battle", "combo")
        return [piece for piece in found if position.area(piece) in reach]

    def on_cards(self, cards: list[Piece], picked: bool) -> None:
        effect, table = self.effect, self.table
        if picked:
            self._remember(cards)
        else:
            self._note_unpicked(cards)
        if not cards:
            reason = NOTHING_CHOSEN if effect.choose or effect.on == "chosen" else "no card to affect"
            what = self.resolution.name if effect.power else "an effect"
            record.skip(table, what, reason, rules.CHOICE, effect.power)
        if any(self._would_show(piece) for piece in cards):
            self._insist()
        modifiers = self._modifiers(listed(each.full_name for each in cards)) if cards else ()
        for piece in cards if modifiers and not effect.to else ():
            # Energy cards are not told apart, so a ban on readying one is kept with its player.
            holds_energy = effect.cannot in READY_BANS and self.position.area(piece) == "energy"
            self.position.modify(piece.owner if holds_energy else piece, *modifiers)
        done = cards
        if effect.do in ("rest", "ready"):
            switched = modes.switch(table, cards, effect.do == "rest", self.cause)
            done = cards if effect.to else switched
        elif effect.do == "reveal" and cards:
            record.note(table, f"reveals {listed(piece.title for piece in cards)}")
        wanted = effect.choose
        self.affected(len(done), max(len(cards), (wanted.count or not wanted.any_number) if wanted else 1))
        if wanted and (wanted.top or wanted.bottom):
            self._return_others(cards)
        if effect.do == "ko" or effect.to:
            ends = tuple(each for each in (effect.to, effect.or_to) if each) or ("drop",)
            in_order = picked and not effect.shuffled and all(c.owner == self.doer.name for c in cards)
            transfer = Transfer(
                tuple(cards), ends, self.cause, self.doer.name, effect.do == "ko", effect.rested, modifiers
            )._replace(ordered=len(cards) if in_order else 0, shuffled=effect.shuffled, counts=len(cards))
            transfers.begin(table, transfer)

    def _note_unpicked(self, cards: list[Piece]) -> None:
        """A board may name these among its picks. To name hidden cards of a deck is to order them."""
        position = self.position
        shown = [c for c in cards if self.effect.do == "reveal" or (c.known and position.area(c) != "deck")]
        position.history += tuple(Event("unpicked", each.owner, position.status(each)) for each in shown)

    def _would_show(self, piece: Piece) -> bool:
        """Whether the effect would change anything about this card that the board tracks."""
        effect, position = self.effect, self.position
        if not effect.to:
            switches = effect.do in ("rest", "ready") and (piece in position.rested) != (effect.do == "rest")
            return effect.do == "ko" or switches or position.area(piece) == "energy"
        player, ends = position.players[piece.owner], {position.area(piece), effect.to.partition("-")[0]}
        if ends == {"deck"}:
            return bool(player.deck.known)
        return any(area not in PILES or player.pile(area).counted for area in ends)

    def _return_others(self, chosen: list[Piece]) -> None:
        """The cards that were looked at and not chosen go back once the chosen ones have gone."""
        effect = self.effect
        assert effect.choose
        owner = players(self.position, effect.choose.whose, self.you.name)[0]
        looked = list(places(owner, effect.choose))
        for piece in chosen:
            if (place := piece if piece.known else None) in looked:
                looked.remove(place)
        if any(looked) or (looked and set(effect.others) - set(transfers.DECK_ENDS)):
            self._insist()
        cards = tuple(each or Unseen(owner.name, "deck", bool(effect.choose.bottom)) for each in looked)
        ends = tuple(effect.others) or ("deck-bottom",)
        transfer = Transfer(cards, ends, self.cause, self.doer.name, shuffled=not effect.others)
        transfers.begin(self.table, transfer)

    def _modifiers(self, whom: str) -> tuple[Modifier, ...]:
        effect, resolution = self.effect, self.resolution
        if not effect.is_change:
            return ()
        first, last = self._window()
        found = []
        for kind, value, unsure in permanents.changes(self.position, effect, resolution.context):
            doubt: Doubt | None = resolution.doubt or unsure
            found.append(Modifier(kind, value, resolution.name, first, last, doubt, effect))
            lasts = f" {DURATIONS[effect.lasts]}" if effect.lasts else ""
            if not unsure:
                record.note(
                    self.table, f"{whom} {change_text(kind, value)}{lasts}{', perhaps' if doubt else ''}"
                )
        return tuple(found)

    def _window(self) -> tuple[int, int]:
        """The first and last turns in which a change applies."""
        now, own_turn = self.position.clock, self.position.turn_player == self.you.name
        theirs, yours = (now + 1, now + 2) if own_turn else (now + 2, now + 1)
        return {
            "turn": (now, now),
            "opponents-next-turn": (theirs, theirs),
            "through-opponents-next-turn": (now, theirs),
            "through-your-next-turn": (now, yours),
        }.get(self.effect.lasts or "", (now, FOR_THE_BATTLE))

    def on_player(self, count: int) -> None:
        """`count` is how many to take or to ready, once "up to" is decided."""
        effect, table, player = self.effect, self.table, self.doer
        step, doubt = record.current(table), self.resolution.doubt
        done = needed = 0
        if doubt and effect.draw and not (player.hand.counted or player.deck.counted):
            step.skip("the draw", "it cannot be told whether the condition holds", rule=rules.CONDITION)
        elif doubt and (count or not effect.optional) and not (effect.markers and player.markers is None):
            self._insist()
        elif effect.draw:
            done = transfers.draw(table, player, effect.draw, self.cause)
        if effect.markers:
            player.markers = None if player.markers is None else player.markers + effect.markers
            step.note(f"gains {plural(effect.markers, 'energy marker')}{', perhaps' if doubt else ''}")
        if effect.remove_markers:
            done, needed = costs.remove_markers(table, player, effect.remove_markers), effect.remove_markers
        if effect.rearrange:
            areas.lose_order(player, player.deck.known)
            step.note("may reorder the deck")
        if effect.suffer:
            done, needed = damage.by_skill(table, step, player, effect.suffer, self.cause), effect.suffer
        if effect.damage:
            done = damage.by_skill(
                table, step, self.position.players[player.opponent], effect.damage, self.cause
            )
        if effect.ready_energy and count:
            done = modes.switch_energy(table, player, count, False, self.cause)
        if effect.stock and effect.to and count:
            before, cards = player.life, areas.top_cards(table, player, effect.stock, count)
            self._note_unpicked(cards)
            transfers.move(table, cards, effect.to, self.cause, effect.rested)
            route = f"from {PLACES[effect.stock]} to {PLACES[effect.to]}"
            route += ", in Rest Mode" if effect.rested else ""
            step.note(f"moves {plural(len(cards), 'card')} {route}{damage.life_change(player, before)}")
            done, needed = len(cards), count
        self.affected(done, needed)


_CHANGEABLE = ("leader", "battle", "combo", "hand", "deck", "energy")


def _is_of_idle_energy(position: Position, doubt: Doubt, effect: Effect) -> bool:
    """No verdict hangs on which cards are in energy that is not tracked, or that has none left to switch."""
    return any(
        doubt.key == ("players", name, "energy_cards")
        and not (player.energy if effect.do == "rest" else player.rested_energy)
        for name, player in position.players.items()
    )


def _is_about_known_cards(effect: Effect) -> bool:
    """Whether an effect that is put off already knows its cards."""
    return effect.on in (None, "this", "chosen", "fighter") and not (
        effect.choose or effect.each or effect.next
    )
