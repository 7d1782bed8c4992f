"""Which cards are worth only their combo power, since no skill that is still to come tells more of them."""

from collections.abc import Hashable, Iterable, Iterator

from referee.games.fusion_world.engine.filters import has_tests, players
from referee.games.fusion_world.engine.moves import PASS, Combo, Move, Pick
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.engine.position import Position, Table
from referee.games.fusion_world.engine.tasks import Choice
from referee.games.fusion_world.schema.conditions import Event
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.tools.best.condition_forecast import Forecast
from referee.games.fusion_world.tools.best.reachable_areas import reach_of, skills_of

_OUTSIDE_BATTLES = {"main", "end-of-turn", "attacking", "blocking"}
_AT_THE_DAMAGE_STEP = {"permanent", "leaving"}
_IN_ITS_OWN_TIME = {"main", "battle", "on-play", "attacking", "hits", "combo", "you-combo", "end-of-turn"}
_FROM_HAND = {"combo", "battle", "used", "auto"}
_ABOUT_TARGETS = {
    ("cannot", "attack"), ("cannot", "attack-leader"), ("cannot", "be-attacked"), ("cannot", "block"),
    ("must", "attack"), ("may", "attack-active"),
}  # fmt: skip


class PlainCards:
    def __init__(self, position: Position, whole_turn: bool) -> None:
        """Without `whole_turn`, only what is left of the battle counts."""
        self.position, self.whole_turn = position, whole_turn
        self.reach = reach_of(position)
        self._forecast = Forecast(self.reach, position)
        self.counted: set[tuple[str, str]] = set()
        """The players' areas where it matters when a card leaves or arrives."""
        self.noticed: set[tuple[str, Piece]] = set()
        """The cards that a skill tells from others, each with how: "hand", "in play" or "choice"."""
        self._tested: set[tuple[str, str]] = set()
        """The players' areas where it matters what an unknown card is."""
        self.reads_power = self.power_switches = bool(position.lasting)
        """Whether a skill tests power; and whether one does so in the Damage Step, once combos count."""
        self.active: set[Piece] = set()
        """The cards that have a skill to use from where they are."""
        live = list(self._live())
        self._modes_change = any(
            e.do == "rest" or e.rested or e.to == "battle" for _, skill in live for e in skill.effects
        )
        self._can_cut_in = any(
            not _IN_ITS_OWN_TIME.issuperset(skill.when)
            and any(e.to in ("battle", "combo") for e in skill.effects)
            for piece, skill in live
            if piece.owner == position.turn_player
        )
        """Whether the attacker could play a card in the Defense Step."""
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
                if self._is_live(piece, skill, piece.serial in in_play, may_play) and (
                    self.whole_turn or self._bears_on_the_battle(piece, skill, found.values())
                ):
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
        if not (skill.pay or skill.energy) and self._forecast.all_hold(skill.conditions, piece) is False:
            return False
        if not piece.stays and piece.kind == "extra" and not self._can_afford(piece):
            return False
        timings = set(skill.when)
        if not self.whole_turn:
            timings -= _OUTSIDE_BATTLES
        if skill.areas == ["battle"] and not (in_play or may_play):
            timings -= {"combo"}
        elif not own_turn and not skill.of:
            timings -= {"main", "attacking"}
        if not (may_play or skill.of):
            timings -= {"on-play"}
        if not (in_play or may_play or ("permanent" in timings and skill.areas)):
            timings &= _FROM_HAND if piece.kind == "extra" else {"combo", "auto"}
        return bool(timings)

    def _bears_on_the_battle(self, piece: Piece, skill: Skill, others: Iterable[Skill]) -> bool:
        """`others` are the skills that are known to."""
        if skill.when == ["permanent"] and skill.do and all(map(_is_about_targets, skill.do)):
            return False
        position, effects = self.position, [effect for each in others for effect in each.effects]
        is_bystander = piece.kind == "battle" and not position.foe(piece)
        if is_bystander and any(test.this and test.this.battling for test in skill.conditions):
            return bool(skill.pay or skill.energy)
        timings = set(skill.when) - _OUTSIDE_BATTLES
        if position.delayed or position.triggers or not isinstance(position.stack[0], str):
            return True  # Skills that are under way are not among `others`.
        if not any("battle" in (each.to, each.or_to) for each in effects):
            timings -= {"on-play"}
        if is_bystander and not skill.of:
            timings -= {"hits", "defeats"}
            timings -= set() if any(each.do == "ko" for each in effects) else {"ko"}
        return bool(timings)

    def _can_afford(self, piece: Piece) -> bool:
        player = self.position.players[piece.owner]
        is_changed = player.discounts or piece.skills("permanent") or piece in self.position.modifiers
        if player.energy is None or is_changed or any(_saves_energy(each) for _, each in self.reach.effects):
            return True
        return (piece.card.cost or 0) <= player.energy.total() + (player.markers or 0)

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
        if any(effect.may == "attack-active" for effect in skill.effects):
            self.counted.add((self.position.opponent(self.position.turn_player), "battle"))
        self._read_events(piece, skill, events)
        self._read_choices(piece, skill)
        self.reads_power |= any(map(_tests_power, (*groups, *of_one_card, *choices)))
        self.reads_power |= any(each.chosen for each in amounts) or any(test.chosen for test in skill.tests)
        if not _AT_THE_DAMAGE_STEP.isdisjoint(skill.when):
            of_others = [each for test in skill.tests for each in (test.leader, test.foe) if each]
            may_fight = self.whole_turn or piece.kind == "leader" or self.position.foe(piece)
            self.power_switches |= any(map(_tests_power, of_one_card if may_fight else of_others))
            self.power_switches |= any(self._may_mean_a_fighter(piece, g) for g in groups if _tests_power(g))

    def _may_mean_a_fighter(self, source: Piece, wanted: Filter) -> bool:
        fighters = (self.whole_turn or self.position.foe(each) for each in self.reach.of(wanted, source))
        return any(fighters) or any(part.foe for part in wanted.parts)

    def _read_events(self, piece: Piece, skill: Skill, events: list[Event]) -> None:
        for event in events:
            if "you-combo" in event.when or ("combo" in event.when and event is not skill):
                self.counted.add((piece.owner, "combo"))
            if "moved" in event.when and not event.by and not (event.of and event.of.area == "energy"):
                self.counted |= {(name, "combo") for name in self.position.players}

    def _read_choices(self, piece: Piece, skill: Skill) -> None:
        for effect in skill.effects:
            if (choice := effect.choose) and not is_boost(effect):
                # A cost or an "up to" is no reason to combo early, as a forced discard can be.
                is_free = effect.by == "you" and (choice.up_to or any(effect is cost for cost in skill.pay))
                hostile = any(branch.whose != "you" or branch.area == "combo" for branch in choice.branches)
                is_counted = not is_free or (hostile and not self._only_removes(piece, skill, effect))
                self._notice(piece, choice, is_counted)

    def _only_removes(self, piece: Piece, skill: Skill, effect: Effect) -> bool:
        """Whether the attacker gains no more from choosing the defender's cards than that they go."""
        assert effect.choose
        goes = effect.do == "ko" or (effect.to in ("drop", "deck-bottom") if effect.to else effect.power < 0)
        is_removal = goes and len(effect.changes) < 2 and effect.do != "rest"
        is_free = effect.choose.up_to and not any(effect is cost for cost in skill.pay)
        in_its_time = _IN_ITS_OWN_TIME.issuperset(skill.when) and not (skill.of or self._can_cut_in)
        is_last = not any(_refers_back(each) for each in skill.effects if each is not effect)
        in_play = all((each.area, each.whose) == ("battle", "opponent") for each in effect.choose.branches)
        attacks = piece.owner == self.position.turn_player
        return bool(attacks and is_removal and is_free and in_its_time and is_last and in_play)

    def _notice(self, source: Piece, wanted: Filter, counted: bool) -> None:
        for branch in wanted.branches:
            cards = self.reach.of(branch, source)
            owners = [each.name for each in players(self.position, branch.whose, source.owner)]
            if branch.area == "battle":
                if branch.rested and not (self.whole_turn or self._modes_change):
                    cards = [card for card in cards if card in self.position.rested]
                self.noticed |= {("in play" if counted else "choice", card) for card in cards}
                continue
            if has_tests(branch) or branch.different or branch.area in ("drop", "combo"):
                self.noticed |= {("hand", card) for card in cards}
                self._tested |= {(name, "hand") for name in owners}
            if counted:
                self.counted |= {(name, branch.area) for name in owners}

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
        if piece.card.combo is None:
            return False
        if position.is_in_play(piece):
            return piece not in self.active and ("in play", piece) not in self.noticed
        return all(_is_own_bonus(skill) or skill.areas == ["battle"] for _, skill in piece.skills("combo"))

    def is_only_power(self, position: Position, piece: Piece) -> bool:
        """Whether, for the rest of the turn, a defender's card is worth its combo power and nothing else."""
        is_read = (piece.owner, "drop") in self.counted or ("hand", piece) in self.noticed
        if is_read or piece in position.modifiers:
            return False
        if position.is_in_play(piece):
            return not self.reach.may_block(piece) and self.only_adds(position, piece)
        is_asked_for = (piece.owner, "hand") in self._tested and position.is_new(piece)
        has_permanent = piece in self.active and piece.skills("permanent")
        return not (is_asked_for or has_permanent) and self.only_adds(position, piece)

    def mark(self, position: Position, piece: Piece) -> Hashable:
        """What tells such a card from others, apart from its power."""
        can_be_chosen = ("choice", piece) in self.noticed and position.is_in_play(piece)
        return position.likeness(piece) if can_be_chosen else None

    def unlike(self, position: Position, moves: list[Move]) -> list[Move]:
        """Of combos that are alike, only that of the card with the lowest cost."""
        kinds: dict[object, Move] = {}
        for move in sorted(moves, key=lambda m: (m.card.card.cost or 0) if isinstance(m, Combo) else 0):
            kind: object = move
            if isinstance(move, Combo) and self.is_alike(position, move.card):
                card, in_play = move.card, position.is_in_play(move.card)
                power_as_target = in_play and self.whole_turn and card.card.power
                kind = card.card.combo, in_play, card in position.rested, power_as_target
            kinds.setdefault(kind, move)
        return list(kinds.values())

    def sensible(self, table: Table, moves: list[Move]) -> list[Move]:
        """Power for the battle, where nothing else reads it, is of use only on the player's card in it."""
        position, choice = table.position, table.position.stack[0]
        if not (isinstance(choice, Choice) and position.battle and choice.effect.power > 0):
            return moves
        effect, fighter = choice.effect, Pick(position.battle.fighter(choice.player))
        later = position.stack[1].effects  # type: ignore[union-attr]
        refers_back = any(
            _tests_chosen(part) or (part.on == "chosen" and not self._only_boosts(part))
            for each in later
            for part in each.parts
        )
        if self._only_boosts(effect) and fighter in moves and not (refers_back or self.reads_power):
            # Over a whole turn, it can be better to lose a battle.
            return [move for move in moves if move == fighter or (move is PASS and self.whole_turn)]
        return moves

    def _only_boosts(self, effect: Effect) -> bool:
        """Whether it adds power, and in no later battle of the search."""
        is_brief = not self.whole_turn or effect.lasts in (None, "battle")
        return is_brief and is_boost(effect)


def _saves_energy(effect: Effect) -> bool:
    gives = effect.ready_energy or effect.markers or "energy" in (effect.to, effect.or_to)
    return bool(gives or effect.do == "ready" or effect.cost or effect.cut or effect.free)


def is_boost(effect: Effect) -> bool:
    is_more = effect.to or effect.do or effect.original_power_is or effect.changes[1:]
    return effect.power > 0 and not is_more


def _refers_back(effect: Effect) -> bool:
    """Whether it could turn on what was chosen before it."""
    return effect.on == "chosen" or _tests_chosen(effect)


def _tests_chosen(effect: Effect) -> bool:
    tests = [part for test in effect.conditions for part in test.parts]
    wanted = [part for each in (effect.choose, effect.each, effect.per) if each for part in each.parts]
    return bool(
        effect.original_power_is
        or any(test.chosen or test.count == "affected" for test in tests)
        or any(each.shares_trait or each.cost_is or each.cost_at_most for each in wanted)
    )


def _is_about_targets(effect: Effect) -> bool:
    """Whether it only decides who may attack or block, which is settled before a battle's steps."""
    return bool(effect.changes) and _ABOUT_TARGETS.issuperset(effect.changes)


def _tests_power(wanted: Filter) -> bool:
    return any(part.model_fields_set & {"min_power", "max_power", "total_power"} for part in wanted.parts)


def _is_own_bonus(skill: Skill) -> bool:
    effects = skill.do
    is_free = not (skill.pay or skill.energy or skill.conditions or skill.unread)
    return is_free and all(each.model_fields_set <= {"combo", "lasts"} for each in effects)
