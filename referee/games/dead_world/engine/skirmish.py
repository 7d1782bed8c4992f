"""The Skirmish roll, which makes one player the Attacker."""

from collections import Counter
from collections.abc import Mapping
from itertools import product

from referee.core.engine.ledger import FoulPlay
from referee.core.engine.spread import Spread
from referee.games.dead_world import rules
from referee.games.dead_world.engine import capacity
from referee.games.dead_world.engine.moves import ChooseDice, SkirmishRoll
from referee.games.dead_world.engine.position import Position, Table
from referee.games.dead_world.rules import SIDES


def choose_dice(table: Table, move: ChooseDice) -> None:
    if move.dice not in (1, 2):
        raise FoulPlay(rules.SKIRMISH, move.player, f"{move.player} rolls {move.dice} dice: the most is two")
    if move.player in dict(table.position.dice):
        raise FoulPlay(rules.SKIRMISH, move.player, f"{move.player} has already chosen")
    table.position.dice |= {(move.player, move.dice)}


def roll(table: Table, move: SkirmishRoll) -> None:
    position = table.position
    first, second = position.players
    step = table.ledger.step("skirmish", "", f"{first} against {second}", rules.SKIRMISH)
    for mine, theirs in move.totals:
        step.note(f"{first} {mine}, {second} {theirs}{': a tie' if mine == theirs else ''}")
    position.attacker, position.phase, position.dice = move.attacker, "between", frozenset()
    if not position.player:
        position.number = 0
    step.note(f"{move.attacker} is the Attacker, and takes turn 1")
    capacity.enforce(capacity.settings(position))


def ways(position: Position, rolled: Mapping[str, int | None]) -> dict[str, int]:
    """Each player's ways to become the Attacker, given any total that is already rolled."""
    (first, second), dice = position.players, dict(position.dice)
    mine, theirs = (_totals(dice[player], rolled.get(player)) for player in (first, second))
    wins, losses = mine.against(theirs)
    ties = mine.out_of * theirs.out_of - wins - losses
    # Rerolls go on until they differ, so a tie splits in the ratio of a reroll's wins to its losses.
    later_wins, later_losses = _totals(dice[first], None).against(_totals(dice[second], None))
    decisive = later_wins + later_losses
    found = {first: wins * decisive + ties * later_wins, second: losses * decisive + ties * later_losses}
    return {player: count for player, count in found.items() if count}


def _totals(dice: int, rolled: int | None) -> Spread:
    return Spread({rolled: 1} if rolled else Counter(map(sum, product(range(1, SIDES + 1), repeat=dice))))
