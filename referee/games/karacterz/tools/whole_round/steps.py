"""What each action does in a stance, whatever the gains. The engine is asked as seldom as is safe.

An action reads few totals, so its figures are kept under those alone. They also serve in another stance, if
the two differ only in what that action cannot read: the weapon in hand, say, where the totals come out equal.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

from referee.core.engine.search import Budget
from referee.games.karacterz.engine.moves import Chosen, Pass, Play, Reveal, Swap
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import ADD, Table
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, BONUSES, STATS
from referee.games.karacterz.tools.against import Against, must_pay, names_payer
from referee.games.karacterz.tools.asked import PLAYED, bonuses_named, powers_of
from referee.games.karacterz.tools.shortcuts import only_hastens
from referee.games.karacterz.tools.whole_round.figures import Reading, reading
from referee.games.karacterz.tools.whole_round.stances import GAINS, Change, Stance, Stances

POINT = 4096
"""The worth of a point of damage. An action costs 1, so that of equal plans the shortest is best."""

Moves = tuple[Chosen, ...]


@dataclass(eq=False, slots=True)
class Result:
    worth: int
    change: Change


@dataclass(eq=False, slots=True)
class Step:
    """An action with its added powers, or the pass that ends a turn."""

    stance: Stance
    moves: Moves
    reading: Reading
    """Until it has been played, all that could keep it from being played."""
    results: dict[int, Result | None] = field(default_factory=dict)
    """By the totals that it reads. None where it cannot be played."""
    model: "Step | None" = None
    """The first step met that has the same figures. Not known until this one has been played."""
    like_model: dict[Change, Change] = field(default_factory=dict)
    """Where this step leads, by where the model does."""


class Steps:
    def __init__(self, engine: Against, stances: Stances, budget: Budget) -> None:
        self.engine, self.stances, self.budget, self.player = engine, stances, budget, engine.player
        self._asked = GAINS.mask(stances.asked.bonuses)
        self._gates: dict[Stance, int] = {}
        self._listed: dict[tuple[Stance, int], list[Step]] = {}
        self._steps: dict[Hashable, Step] = {}
        self._models: dict[Hashable, Step] = {}
        self._openings: dict[Stance, dict[Stance, Moves]] = {}

    def openings(self, stance: Stance) -> dict[Stance, Moves]:
        """The stances in which a turn's first action can be taken, each with the swap that leads there."""
        if stance not in self._openings:
            tables: list[tuple[Moves, Table]] = [((), stance.table.copy())]
            for move in self.engine.moves(stance.table, self.player) if stance.own.build.wild else ():
                if isinstance(move, Swap | Reveal):
                    self.budget.spend()
                    tables.append(((move,), self.engine.apply(stance.table, move)))
            found: dict[Stance, Moves] = {}
            for moves, table in tables:
                table.position.players[self.player].turn.swapped = True
                found.setdefault(self.stances.after(stance.own, table).stance, moves)
            self._openings[stance] = found
        return self._openings[stance]

    def gates(self, stance: Stance) -> int:
        """The totals on which it may depend which moves are legal."""
        if stance not in self._gates:
            powers = powers_of(item.printed for item in stance.own.build.with_moments(tuple(PLAYED)))
            self._gates[stance] = self._asked if bonuses_named((), (each.condition for each in powers)) else 0
        return self._gates[stance]

    def of(self, stance: Stance, gains: int) -> list[Step]:
        if (key := (stance, (GAINS.zero + gains) & self.gates(stance))) not in self._listed:
            unplayed = Reading(GAINS.zero, self._asked if stance.is_quiet else GAINS.mask(BONUSES))
            self._listed[key] = [
                self._steps.setdefault((stance, moves), Step(stance, moves, unplayed))
                for moves in self._moves(stance, stance.with_gains(gains))
            ]
        return self._listed[key]

    def _moves(self, stance: Stance, table: Table) -> Iterator[Moves]:
        may_add = not (stance.is_quiet and all(map(_adds_nothing, stance.own.build.with_moments(("with",)))))
        moves = list(self.engine.moves(table, self.player))
        named = {move._replace(discard=None) for move in moves if isinstance(move, Play) and move.discard}
        for move in moves:
            self.budget.spend()
            if isinstance(move, Pass):
                yield (move,)
            elif not isinstance(move, Play) or self._is_covered(move, stance, move in named):
                continue
            elif not may_add:
                yield (move._replace(added=()),)
            elif (after := self.engine.apply(table, move)).position.decides == ADD:
                yield from ((move, add) for add in self.engine.moves(after, self.player))
            else:
                yield (move,)

    def _is_covered(self, play: Play, stance: Stance, can_name_payer: bool) -> bool:
        """Whether another of the legal moves does all that this one does."""
        stances, own = self.stances, stance.own
        if play.place and not stances.searches_piles:
            return True
        basic = BASIC_ACTIONS.get(play.name.card or "")
        if (
            basic
            and basic.kind == "block"
            and stance.is_quiet
            and not stances.asked.defence
            and basic.choice != STATS[0]
        ):
            return True  # With no attack to stop, one type is as good as another.
        if any(power.recycle for power in powers_of(item.card for item in own.build.copies_of(play.name))):
            return bool(play.choose) == (stances.discards.any_card_serves or not own.discard.cards)
        if basic and stances.any_idle_card_pays and not stances.discards.wants(own):
            others = filter(None, stances.stock.others_in_hand(own) if stances.stock.has_hand else ())
            return names_payer(play, own) and not any(item.named == play.discard for item in others)
        return can_name_payer and not own.hand.has_unknown and must_pay(play, own)

    def best(self, stance: Stance, gains: int) -> tuple[dict[Change, int], int]:
        """The most that a step is worth, for each change that one can make. And the totals that they read."""
        worths: dict[Change, int] = {}
        reads = self.gates(stance)
        for step in self.of(stance, gains):
            reading = step.reading
            if result := step.results.get((reading.totals + gains) & reading.reads) or self.result(
                step, gains
            ):
                worth, change = result.worth, result.change
                if change not in worths or worth > worths[change]:
                    worths[change] = worth
            reads |= step.reading.reads
        return worths, reads

    def result(self, step: Step, gains: int) -> Result | None:
        if (key := (step.reading.totals + gains) & step.reading.reads) in step.results:
            return step.results[key]
        result: Result | None
        if (alike := self._of_model(step, gains)) and alike.change in step.like_model:
            result = Result(alike.worth, step.like_model[alike.change])
        elif (gathered := step.reading.gathered(gains)) != gains:
            result = self.result(step, gathered)
        elif (result := self._played(step, gains)) and (alike := self._of_model(step, gains)):
            step.like_model[alike.change] = result.change
        step.results[(step.reading.totals + gains) & step.reading.reads] = result
        return result

    def _of_model(self, step: Step, gains: int) -> Result | None:
        if (model := step.model) is None or model is step:
            return None
        return self.result(model, gains + step.reading.totals - model.reading.totals)

    def _played(self, step: Step, gains: int) -> Result | None:
        stance, stances = step.stance, self.stances
        self.budget.spend()
        table = stance.with_gains(gains)
        for move in step.moves:
            table = self.engine.apply(table, move)
            if table.position.in_turn and not table.position.waiting:
                return None
        turn = table.position.players[self.player].turn
        action = None if isinstance(step.moves[0], Pass) else turn.actions[len(stance.own.turn.actions)]
        worth = turn.dealt * POINT - (action is not None)
        change = stances.after(stance.own, table, stance.chain)
        if not stances.stock.affords(stances.stock.full, change.stance.chain):
            return None
        if step.model is None:
            step.model = step
            if stance.is_quiet:
                step.reading, step.results = (
                    reading(stances.asked, stance, step.moves, action, change.stance),
                    {},
                )
            if step.reading.circumstances:
                step.model = self._models.setdefault(step.reading.circumstances, step)
        return Result(worth, change)


def _adds_nothing(item: Item) -> bool:
    """Whether its added power is of no use against someone who takes no action."""
    conditions = [power.condition for power in item.card.all_powers if "with" in power.when]
    return only_hastens(item.card) or all(each and each.both_attack for each in conditions)
