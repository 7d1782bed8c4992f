"""Every way that a board's missing rolls can fall, stage by stage, with equal states merged.

A state is split into its position and its counts (tallies, then health). The rules are run once for
each stage and position, and what they add to the counts is reused for every state in that position
that has the health to take it.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from math import lcm
from operator import add
from typing import NamedTuple

from referee.core.dice import Dice, explore, within_limits
from referee.core.game import Future
from referee.core.ledger import Foul, Ledger
from referee.games.dead_world.match import Match
from referee.games.dead_world.outcome import figures, position
from referee.games.dead_world.setup import set_up
from referee.games.dead_world.state import TALLIES, State
from referee.games.dead_world.turns import play_stage, stages

Counts = tuple[int, ...]


class Position:
    """All of a state but its counts. Equal positions are one object."""

    __slots__ = ("fouls", "state")

    def __init__(self, state: State, fouls: list[Foul]) -> None:
        self.state, self.fouls = state, fouls


class Effect(NamedTuple):
    """What a stage does to a position."""

    branches: list[tuple[Position, Counts, int]]
    """Each position that may follow, what is added to the counts, and its ways in `out_of`."""
    out_of: int
    losses: list[tuple[int, int]] | None
    """The most that each count may lose. None if the effect holds only for the health it was found with."""


class Futures:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.positions: dict[Hashable, Position] = {}
        self.ways: dict[Position, dict[Counts, int]] = {Position(State(), []): {(0,) * TALLIES: 1}}
        self.out_of = 1

    def __iter__(self) -> Iterator[Future]:
        self._advance(set_up, {})
        for index, turn in enumerate(self.match.board.turn):
            if index:
                self._clear_tallies()
            known: dict[Hashable, dict[Hashable, Effect]] = {}
            for stage in stages(turn, index):
                effects = known.setdefault(stage.action.identity, {}) if stage.action else {}
                self._advance(partial(play_stage, stage=stage), effects)
        for where, spread in self.ways.items():
            ledger = Ledger()
            ledger.fouls = where.fouls
            ledger.close(position(where.state), "")
            for counts, ways in spread.items():
                numbers = figures(where.state, counts[:TALLIES], counts[TALLIES:])
                yield Future(ledger.outcome | numbers, ways, self.out_of)

    def _clear_tallies(self) -> None:
        zeros = (0,) * TALLIES
        for where, spread in self.ways.items():
            if not where.fouls:
                cleared = self.ways[where] = {}
                for counts, ways in spread.items():
                    counts = zeros + counts[TALLIES:]
                    cleared[counts] = cleared.get(counts, 0) + ways

    def _advance(self, play: Callable[[Match], None], effects: dict[Hashable, Effect]) -> None:
        groups = [group for where in self.ways for group in self._by_effect(play, where, effects)]
        scale = lcm(*[effect.out_of for effect, _ in groups])
        after: dict[Position, dict[Counts, int]] = {}
        for effect, spread in groups:
            for where, change, share in effect.branches:
                share *= scale // effect.out_of
                into = after.setdefault(where, {})
                moves = any(change)
                for counts, ways in spread.items():
                    if moves or len(change) > len(counts):
                        counts = (*map(add, counts, change), *change[len(counts) :])
                    into[counts] = into.get(counts, 0) + ways * share
        self.ways, self.out_of = after, self.out_of * scale
        within_limits(sum(map(len, after.values())), self.out_of)

    def _by_effect(
        self, play: Callable[[Match], None], where: Position, effects: dict[Hashable, Effect]
    ) -> Iterator[tuple[Effect, dict[Counts, int]]]:
        """Split a position's states by what the stage does to them."""
        rest = dict(self.ways[where])
        while rest and where not in effects:
            yield self._alone(play, where, rest, next(iter(rest)), effects)
        if rest:
            for index, loss in effects[where].losses or ():
                for counts in [counts for counts in rest if counts[index] <= loss]:
                    yield self._alone(play, where, rest, counts, effects)
        if rest:
            yield effects[where], rest

    def _alone(
        self,
        play: Callable[[Match], None],
        where: Position,
        rest: dict[Counts, int],
        counts: Counts,
        effects: dict[Hashable, Effect],
    ) -> tuple[Effect, dict[Counts, int]]:
        """Take one state out of `rest`, with the effect on its very health."""
        key = (where, counts[TALLIES:])
        if key not in effects:
            effect = effects[key] = self._effect(play, where, counts)
            if effect.losses is not None:
                effects[where] = effect
        return effects[key], {counts: rest.pop(counts)}

    def _effect(self, play: Callable[[Match], None], where: Position, counts: Counts) -> Effect:
        match = self.match
        match.weighed_health = False

        def run(dice: Dice) -> tuple[Position, Counts]:
            state = match.state = where.state.copy()
            state.tally = list(counts[:TALLIES])
            state.health = dict(zip(state.health, counts[TALLIES:], strict=True))
            match.dice, match.ledger = dice, Ledger()
            fouls = match.ledger.fouls = list(where.fouls)
            play(match)
            state = match.state
            after = [*state.tally, *state.health.values()]
            for index, before in enumerate(counts):
                after[index] -= before
            key = (state.position(), *[foul.rule.id for foul in fouls])
            return self.positions.setdefault(key, Position(state, fouls)), tuple(after)

        runs = list(explore(run))
        out_of = lcm(*[each for _, _, each in runs])
        shares: dict[tuple[Position, Counts], int] = {}
        losses: dict[int, int] = {}
        for result, ways, each in runs:
            shares[result] = shares.get(result, 0) + ways * (out_of // each)
            for index, change in enumerate(result[1]):
                if change < 0:
                    losses[index] = max(-change, losses.get(index, 0))
        branches = [(after, change, share) for (after, change), share in shares.items()]
        return Effect(branches, out_of, None if match.weighed_health else list(losses.items()))
