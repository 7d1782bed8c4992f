"""Every way that a board's missing rolls can fall, stage by stage, with equal states merged.

A state is split into its position and its counts (tallies, then health). The rules are run once for
each stage and position, and what they add to the counts is reused for every state in that position
that has the health to take it. Counts are packed into one integer, so that step is a convolution.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from math import lcm
from typing import NamedTuple

from referee.core.dice import Dice, explore, within_limits
from referee.core.game import Future
from referee.core.ledger import Foul, Ledger
from referee.games.dead_world.match import Match
from referee.games.dead_world.outcome import figures, position
from referee.games.dead_world.setup import set_up
from referee.games.dead_world.state import TALLIES, State
from referee.games.dead_world.turns import play_stage, stages

_BITS = 64
"""Room for one count. The limits on input keep every count far below it."""
_MASK = (1 << _BITS) - 1
_TALLY_BITS = TALLIES * _BITS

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


class Position:
    """All of a state but its counts. Equal positions are one object."""

    __slots__ = ("fouls", "state")

    def __init__(self, state: State, fouls: list[Foul]) -> None:
        self.state, self.fouls = state, fouls


class Effect(NamedTuple):
    """What a stage does to a position."""

    branches: list[tuple[Position, int, int]]
    """Each position that may follow, what is added to the counts, and its ways in `out_of`."""
    out_of: int
    losses: dict[int, int]
    """The most health that each unit may lose, by its shift in the counts."""


Effects = dict[Position | tuple[Position, int], Effect]
"""Those known for one stage: by position, or by position and health where the health made a difference."""


class Futures:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.positions: dict[Hashable, Position] = {}
        self.ways: dict[Position, Ways] = {Position(State(), []): {0: 1}}
        self.out_of = 1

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
                cleared = self.ways[where] = {}
                for counts, ways in spread.items():
                    counts = counts >> _TALLY_BITS << _TALLY_BITS
                    cleared[counts] = cleared.get(counts, 0) + ways

    def _advance(self, play: Play, effects: Effects) -> None:
        groups = [group for where in self.ways for group in self._by_effect(play, where, effects)]
        scale = lcm(*[effect.out_of for effect, _ in groups])
        after: dict[Position, Ways] = {}
        for (branches, out_of, _), spread in groups:
            for where, change, share in branches:
                share *= scale // out_of
                into = after.setdefault(where, {})
                for counts, ways in spread.items():
                    counts += change
                    into[counts] = into.get(counts, 0) + ways * share
        self.ways, self.out_of = after, self.out_of * scale
        within_limits(sum(map(len, after.values())), self.out_of)

    def _by_effect(self, play: Play, where: Position, effects: Effects) -> Iterator[tuple[Effect, Ways]]:
        """Split a position's states by what the stage does to them."""
        rest = self.ways[where]

        def alone(counts: int) -> tuple[Effect, Ways]:
            key = (where, counts >> _TALLY_BITS)
            if key not in effects:
                effects[key] = self._effect(play, where, counts)
                if not self.match.weighed_health:
                    effects[where] = effects[key]
            return effects[key], {counts: rest.pop(counts)}

        while rest and where not in effects:
            yield alone(next(reversed(rest)))
        if rest:
            usual = effects[where]
            for shift, loss in usual.losses.items():
                yield from map(alone, [counts for counts in rest if counts >> shift & _MASK <= loss])
            if rest:
                yield usual, rest

    def _effect(self, play: Play, where: Position, counts: int) -> Effect:
        """Run the rules on one state, once for each way that the stage's rolls can fall."""
        match = self.match
        match.weighed_health = False
        tally, healths = _unpack(counts, where.state)
        losses: dict[int, int] = {}

        def run(dice: Dice) -> tuple[Position, int]:
            state = match.state = where.state.copy()
            state.tally, state.health = tally.copy(), dict(zip(state.health, healths, strict=True))
            match.dice, match.ledger = dice, Ledger()
            fouls = match.ledger.fouls = where.fouls.copy()
            play(match)
            state = match.state
            for index, (before, left) in enumerate(
                zip(healths, state.health.values(), strict=False), TALLIES
            ):
                if before - left > losses.get(index * _BITS, 0):
                    losses[index * _BITS] = before - left
            key = (state.position(), *[foul.rule.id for foul in fouls])
            return self.positions.setdefault(key, Position(state, fouls)), _pack(state) - counts

        runs = list(explore(run))
        out_of = lcm(*[each for _, _, each in runs])
        shares: dict[tuple[Position, int], int] = {}
        for result, ways, each in runs:
            shares[result] = shares.get(result, 0) + ways * (out_of // each)
        return Effect([(after, change, share) for (after, change), share in shares.items()], out_of, losses)
