"""Every way that a board's missing rolls can fall, stage by stage, with equal states merged.

A state is split into its position and its counts (tallies, then health). The rules are run once for
each stage and position, and once more for each set of units that the stage could eliminate. What they
do to the counts is reused for all such states. Counts are packed into one integer, so that is a convolution.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from math import lcm
from typing import NamedTuple

from referee.core.engine.dice import Dice, explore, within_limits
from referee.core.engine.ledger import Foul, Ledger
from referee.core.legacy import Future
from referee.games.dead_world import rules
from referee.games.dead_world.match import Match
from referee.games.dead_world.outcome import figures, position
from referee.games.dead_world.setup import set_up
from referee.games.dead_world.state import TALLIES, State
from referee.games.dead_world.turns import play_stage, stages

_BITS = 64
"""Room for one count. The limits on input keep every count far below it."""
_MASK = (1 << _BITS) - 1
_TALLY_BITS = TALLIES * _BITS
_TALLY_MASK = (1 << _TALLY_BITS) - 1

Play = Callable[[Match], None]
Ways = dict[int, int]
"""The ways of reaching each packed set of counts."""


def _pack(state: State) -> int:
    packed = 0
    for count in reversed([*state.tally, *state.health.values()]):
        packed = packed << _BITS | count
    return packed


def _unpack(packed: int, state: State) -> tuple[list[int], list[int]]:
    counts = [packed >> shift & _MASK for shift in range(0, _TALLY_BITS + len(state.health) * _BITS, _BITS)]
    return counts[:TALLIES], counts[TALLIES:]


def _zeroed(spread: Ways, mask: int) -> Ways:
    """`spread` with the counts under `mask` set to 0."""
    merged: Ways = {}
    for counts, ways in spread.items():
        counts &= ~mask
        merged[counts] = merged.get(counts, 0) + ways
    return merged


class Position:
    """All of a state but its counts. Equal positions are one object."""

    __slots__ = ("fouls", "state")

    def __init__(self, state: State, fouls: list[Foul]) -> None:
        self.state, self.fouls = state, fouls


class Branch(NamedTuple):
    """One way in which a stage can go."""

    after: Position
    eliminated: int
    """The mask of the counts that fall to 0."""
    change: int
    """What is then added to the counts."""


class Effect(NamedTuple):
    """What a stage does to a position."""

    branches: dict[Branch, int]
    """Each with its ways in `out_of`."""
    out_of: int
    wounds: set[tuple[int, int]]
    """Each loss of health that a unit may take: the mask of its count, and the amount under that mask."""


Effects = dict[Hashable, Effect]
"""Those known for one stage: by position, with whatever about health made a difference."""


class Futures:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.positions: dict[Hashable, Position] = {}
        self.ways: dict[Position, Ways] = {Position(State(), []): {0: 1}}
        self.out_of = 1
        # A note of who has attacked tells positions apart, so it is kept only if it can make a foul.
        repeats = any(sum([bool(action.attack) for action in turn.action]) > 1 for turn in match.board.turn)
        match.counts_attacks = repeats and match.readings[rules.ATTACKS_PER_CHARACTER] != "energy"

    def __iter__(self) -> Iterator[Future]:
        self._advance(set_up, {})
        for index, turn in enumerate(self.match.board.turn):
            self._clear_tallies()
            known: dict[Hashable, Effects] = {}
            for stage in stages(turn, index):
                effects = known.setdefault(stage.action.identity, {}) if stage.action else {}
                self._advance(partial(play_stage, stage=stage), effects)
        for where, spread in self.ways.items():
            ledger = Ledger()
            ledger.fouls = where.fouls
            ledger.close(position(where.state), "")
            for counts, ways in spread.items():
                numbers = figures(where.state, *_unpack(counts, where.state))
                yield Future(ledger.outcome | numbers, ways, self.out_of)

    def _clear_tallies(self) -> None:
        for where, spread in self.ways.items():
            if not where.fouls:
                self.ways[where] = _zeroed(spread, _TALLY_MASK)

    def _advance(self, play: Play, effects: Effects) -> None:
        groups = [group for where in self.ways for group in self._by_effect(play, where, effects)]
        scale = lcm(*[effect.out_of for effect, _ in groups])
        after: dict[Position, Ways] = {}
        for (branches, out_of, _), states in groups:
            for (where, eliminated, change), share in branches.items():
                share *= scale // out_of
                spread = _zeroed(states, eliminated) if eliminated else states
                if (into := after.get(where)) is None:
                    after[where] = {counts + change: ways * share for counts, ways in spread.items()}
                    continue
                for counts, ways in spread.items():
                    counts += change
                    into[counts] = into.get(counts, 0) + ways * share
        self.ways, self.out_of = after, self.out_of * scale
        within_limits(sum(map(len, after.values())), self.out_of)

    def _by_effect(self, play: Play, where: Position, effects: Effects) -> Iterator[tuple[Effect, Ways]]:
        """Split a position's states by what the stage does to them."""
        rest = self.ways[where]
        if where.fouls:  # Play has stopped.
            yield Effect({Branch(where, 0, 0): 1}, 1, set()), rest
            return

        def effect(counts: int, *difference: Hashable) -> Effect:
            key = (where, *difference)
            if key not in effects:
                effects[key] = self._effect(play, where, counts)
                if not self.match.weighed_health:
                    effects[where] = effects[key]
            return effects[key]

        # Take states one by one, until one shows what the stage does where health makes no difference.
        while rest and where not in effects:
            counts, ways = rest.popitem()
            yield effect(counts, counts >> _TALLY_BITS), {counts: ways}
        if not rest:
            return
        usual = effects[where]
        doomed: dict[tuple[bool, ...], Ways] = {}
        for mask, amount in usual.wounds:
            for counts in [counts for counts in rest if counts & mask <= amount]:
                lethal = tuple([counts & each <= most for each, most in usual.wounds])
                doomed.setdefault(lethal, {})[counts] = rest.pop(counts)
        for lethal, states in doomed.items():
            yield effect(next(iter(states)), lethal), states
        if rest:
            yield usual, rest

    def _effect(self, play: Play, where: Position, counts: int) -> Effect:
        """Run the rules on one state, once for each way that the stage's rolls can fall."""
        match = self.match
        match.weighed_health = False
        start = where.state.copy()
        start.tally, healths = _unpack(counts, start)
        start.health = dict(zip(start.health, healths, strict=True))
        wounds: set[tuple[int, int]] = set()

        def run(dice: Dice) -> Branch:
            match.state, match.dice, match.ledger = start, dice, Ledger()
            play(match)
            state, fouls = match.state, match.ledger.fouls
            key = (state.position(), *[foul.rule.id for foul in fouls])
            after = self.positions.setdefault(key, Position(state, fouls))
            if state.health == start.health and state.tally == start.tally:
                return Branch(after, 0, 0)
            eliminated = 0
            for index, (ref, before) in enumerate(start.health.items(), TALLIES):
                if (left := state.health[ref]) < before:
                    mask = _MASK << index * _BITS
                    wounds.add((mask, (before - left) << index * _BITS))
                    eliminated |= 0 if left else mask
            return Branch(after, eliminated, _pack(state) - (counts & ~eliminated))

        runs = list(explore(run))
        out_of = lcm(*[each for _, _, each in runs])
        branches: dict[Branch, int] = {}
        for branch, ways, each in runs:
            branches[branch] = branches.get(branch, 0) + ways * (out_of // each)
        return Effect(branches, out_of, wounds)
