"""Which cards are worth only their combo power, since no skill that is still to come tells more of them."""

from collections.abc import Iterator

from referee.games.fusion_world.engine.filters import has_tests, players
from referee.games.fusion_world.engine.moves import PASS, Combo, Move, Pick
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.engine.tasks import Choice
from referee.games.fusion_world.schema.conditions import Event
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.best.reach import Reach, skills_of

_OUTSIDE_BATTLES = {"main", "end-of-turn", "attacking", "blocking"}
_AT_THE_DAMAGE_STEP = {"permanent", "leaving"}
_FROM_HAND = {"combo", "battle", "used", "auto"}


class Plain:
    def __init__(self, position: Position, whole_turn: bool) -> None:
        """Without `whole_turn`, only what is left of the battle counts."""
        self.position, self.whole_turn = position, whole_turn
        self.reach = Reach(position)
        self.counted: set[tuple[str, str]] = set()
        """The players' areas where it matters when a card leaves or arrives."""
        self.noticed: set[tuple[str, Piece]] = set()
        """The cards that a skill tells from others, each with how: "hand", "in play" or "choice"."""
        self.reads_power = self.power_switches = bool(position.lasting)
        """Whether a skill tests power; and whether one does so in the Damage Step, once combos count."""
        self.active: set[Piece] = set()
        """The cards that have a skill to use from where they are."""
        live = list(self._live())
        self._modes_change = any(
            e.do == "rest" or e.rested or e.to == "battle" for _, skill in live for e in skill.effects
        )
        for piece, skill in live:
            self.active.add(piece)
            self._read(piece, skill)
        if position.delayed or position.lasting or position.index.unread:
            self.counted |= {(name, area) for name in position.players for area in ("hand", "battle")}

    def _live(self) -> Iterator[tuple[Piece, Skill]]:
        position = self.position
        in_play = {piece.serial for piece in position.in_play}
        cards = {piece for each in position.players.values() for piece in (*each.in_play, *each.hand.known)}
        cards.update(piece for each in position.players.values() for piece in each.combo)
        cards.update(position.index.out_of_play)
        played: set[Piece] = set()
        found: dict[tuple[Piece, int], Skill] = {}
        size = -1
        while size < len(found):
            size = len(found)
            for piece, skill in list(skills_of(cards)):
                may_play = piece in played or (self.whole_turn and piece.owner == position.turn_player)
                if self._is_live(piece, skill, piece.serial in in_play, may_play):
                    found[piece, id(skill)] = skill
                    for effect in skill.effects:
                        wanted = effect.choose or effect.each
                        moved = self.reach.of(wanted, piece) if wanted and effect.to else []
                        played.update(moved if "battle" in (effect.to, effect.or_to) else ())
                        cards.update(moved)
                        if effect.draw or effect.take:
                            cards.update(c for each in position.players.values() for c in each.deck.known)
        return ((piece, skill) for (piece, _), skill in found.items())

    def _is_live(self, piece: Piece, skill: Skill, in_play: bool, may_play: bool) -> bool:
        own_turn = piece.owner == self.position.turn_player
        if self.whole_turn and self.position.stack[0] != "main":
            return True  # It is not yet the turn that is searched.
        if skill.turn != "any" and (skill.turn == "you") != own_turn:
            return False
        timings = set(skill.when)
        if not self.whole_turn:
            timings -= _OUTSIDE_BATTLES
            is_bystander = piece.kind == "battle" and not self.position.foe(piece)
            needs_to_fight = any(test.this and test.this.battling for test in skill.conditions)
            if is_bystander and needs_to_fight and not (skill.pay or skill.energy):
                return False
        if skill.areas == ["battle"] and not (in_play or may_play):
            timings -= {"combo"}
        elif not own_turn and not skill.of:
            timings -= {"main", "attacking"}
        if not (may_play or skill.of):
            timings -= {"on-play"}
        if not (in_play or may_play or ("permanent" in timings and skill.areas)):
            timings &= _FROM_HAND if piece.kind == "extra" else {"combo", "auto"}
        return bool(timings)

    def _read(self, piece: Piece, skill: Skill) -> None:
        choices = [effect.choose for effect in skill.effects if effect.choose]
        amounts = [effect.original_power_is for effect in skill.effects if effect.original_power_is]
        for wanted in (*skill.filters, *(part for choice in choices for part in choice.parts)):
            amounts += filter(None, (wanted.cost_is, wanted.cost_at_most))
        events = [skill, *(test.happened for test in skill.tests if test.happened)]
        of_one_card = [each for test in skill.tests for each in (test.this, test.leader, test.foe) if each]
        of_one_card = [part for each in of_one_card for part in each.parts]
        groups = [each for each in skill.filters if not any(each is one for one in of_one_card)]
        groups += [each.cards for each in amounts if each.cards] + [each.of for each in events if each.of]
        for wanted in groups:
            self._notice(piece, wanted, counted=True)
        tallies = [(test.count, test.whose) for test in skill.tests if test.count]
        for area, whose in tallies + [(each.count, "you") for each in amounts if each.count]:
            self.counted |= {(each.name, area) for each in players(self.position, whose, piece.owner)}
        self._read_events(piece, skill, events)
        self._read_choices(piece, skill)
        self.reads_power |= any(map(_tests_power, (*groups, *of_one_card, *choices)))
        self.reads_power |= any(each.chosen for each in amounts) or any(test.chosen for test in skill.tests)
        if not _AT_THE_DAMAGE_STEP.isdisjoint(skill.when):
            of_others = [each for test in skill.tests for each in (test.leader, test.foe) if each]
            may_fight = piece.kind == "leader" or self.position.foe(piece)
            self.power_switches |= any(map(_tests_power, of_one_card if may_fight else of_others))
            self.power_switches |= any(self._may_mean_a_fighter(piece, g) for g in groups if _tests_power(g))

    def _may_mean_a_fighter(self, source: Piece, wanted: Filter) -> bool:
        fighters = filter(self.position.foe, self.reach.of(wanted, source))
        return any(fighters) or any(part.foe for part in wanted.parts)

    def _read_events(self, piece: Piece, skill: Skill, events: list[Event]) -> None:
        for event in events:
            if "you-combo" in event.when or ("combo" in event.when and event is not skill):
                self.counted.add((piece.owner, "combo"))
            if "moved" in event.when and not event.by and not (event.of and event.of.area == "energy"):
                self.counted |= {(name, "combo") for name in self.position.players}

    def _read_choices(self, piece: Piece, skill: Skill) -> None:
        for effect in skill.effects:
            only_boosts = effect.power > 0 and len(effect.changes) == 1 and not (effect.to or effect.do)
            if (choice := effect.choose) and not only_boosts:
                # A cost or an "up to" is no reason to combo early, as a forced discard can be.
                is_free = effect.by == "you" and (choice.up_to or any(effect is cost for cost in skill.pay))
                hostile = any(branch.whose != "you" or branch.area == "combo" for branch in choice.branches)
                self._notice(piece, choice, counted=hostile or not is_free)

    def _notice(self, source: Piece, wanted: Filter, counted: bool) -> None:
        for branch in wanted.branches:
            cards = self.reach.of(branch, source)
            if branch.area == "battle":
                if branch.rested and not (self.whole_turn or self._modes_change):
                    cards = [card for card in cards if card in self.position.rested]
                self.noticed |= {("in play" if counted else "choice", card) for card in cards}
                continue
            if has_tests(branch) or branch.different or branch.area in ("drop", "combo"):
                self.noticed |= {("hand", card) for card in cards}
            if counted:
                self.counted |= {
                    (each.name, branch.area) for each in players(self.position, branch.whose, source.owner)
                }

    def is_alike(self, position: Position, piece: Piece) -> bool:
        """Whether any other such card with the same combo power, in the same area, would do as well."""
        if piece in self.active or piece.card.combo is None or piece in position.modifiers:
            return False
        if self.whole_turn and (piece.owner == position.turn_player or piece.face.keywords):
            return False
        areas = ("hand", "in play", "choice") if position.is_in_play(piece) else ("hand",)
        return not any((area, piece) in self.noticed for area in areas)

    def only_adds(self, position: Position, piece: Piece) -> bool:
        """Whether its combo adds its power and nothing else, and may as well come last."""
        areas = ("combo", "battle") if position.is_in_play(piece) else ("combo", "hand")
        if self.power_switches or any((piece.owner, area) in self.counted for area in areas):
            return False
        if position.is_in_play(piece):
            return (
                piece not in self.active
                and ("in play", piece) not in self.noticed
                and piece.card.combo is not None
            )
        return piece.card.combo is not None and all(
            _is_own_bonus(skill) or skill.areas == ["battle"] for _, skill in piece.skills("combo")
        )

    def unlike(self, position: Position, moves: list[Move]) -> list[Move]:
        """Of combos that are alike, only that of the card with the lowest cost."""
        kinds: dict[object, Move] = {}
        for move in sorted(moves, key=lambda m: (m.card.card.cost or 0) if isinstance(m, Combo) else 0):
            kind: object = move
            if isinstance(move, Combo) and self.is_alike(position, move.card):
                card, in_play = move.card, position.is_in_play(move.card)
                could_be_attacked = in_play and self.whole_turn
                kind = (
                    card.card.combo,
                    in_play,
                    card in position.rested,
                    could_be_attacked and card.card.power,
                )
            kinds.setdefault(kind, move)
        return list(kinds.values())

    def sensible(self, table: Table, moves: list[Move]) -> list[Move]:
        """Power for the battle, where nothing else reads it, is of use only on the player's card in it."""
        position, choice = table.position, table.position.stack[0]
        if not (isinstance(choice, Choice) and position.battle and choice.effect.power > 0):
            return moves
        effect, fighter = choice.effect, Pick(position.battle.fighter(choice.player))
        only_power = len(effect.changes) == 1 and not (effect.do or effect.to)
        is_brief = not self.whole_turn or effect.lasts in (None, "battle")
        later = position.stack[1].effects  # type: ignore[union-attr]
        refers_back = any(
            p.on == "chosen" or p.conditions or (p.choose and p.choose.shares_trait)
            for e in later
            for p in e.parts
        )
        if only_power and is_brief and fighter in moves and not (refers_back or self.reads_power):
            # Over a whole turn, it can be better to lose a battle.
            return [move for move in moves if move == fighter or (move is PASS and self.whole_turn)]
        return moves


def _tests_power(wanted: Filter) -> bool:
    return any(part.model_fields_set & {"min_power", "max_power", "total_power"} for part in wanted.parts)


def _is_own_bonus(skill: Skill) -> bool:
    effects = skill.do
    is_free = not (skill.pay or skill.energy or skill.conditions or skill.unread)
    return is_free and all(each.model_fields_set <= {"combo", "lasts"} for each in effects)
