"""The Skirmish roll, which makes one player the Attacker."""

from collections import Counter
from itertools import product, zip_longest

from referee.core.engine.spread import Spread
from referee.core.errors import BoardError
from referee.core.legacy import no_roll
from referee.core.names import plural, toml_key
from referee.games.dead_world import rules
from referee.games.dead_world.match import Match
from referee.games.dead_world.rules import SIDES
from referee.games.dead_world.schema.board import Skirmish


def roll_skirmish(match: Match, rolls: dict[str, Skirmish]) -> None:
    if match.board.attacker:
        raise BoardError(("attacker",), "give either `attacker` or `skirmish`, not both")
    if len(rolls) < 2:
        raise BoardError(("skirmish",), "both players roll in the Skirmish. Add:\nNAME = { dice = N }")
    for player, each in rolls.items():
        if each.dice > 2:
            match.ledger.foul(rules.SKIRMISH, player, f"{player} rolls {each.dice} dice: the most is two")
            return
        if wrong := [total for total in each.roll if not each.dice <= total <= each.dice * SIDES]:
            message = f"{plural(each.dice, 'die', 'dice')} cannot total {wrong[0]}"
            raise BoardError(("skirmish", player, "roll"), message)

    (first, one), (second, other) = rolls.items()
    step = match.ledger.step("skirmish", "", f"{first} against {second}", rules.SKIRMISH)
    totals = list(zip_longest(one.roll, other.roll))
    for index, (mine, theirs) in enumerate(totals, 1):
        if mine != theirs and index < len(totals):
            raise BoardError(("skirmish",), "only a tie is rerolled: give each player's total, not each die")
        if mine and theirs:
            step.note(f"{first} {mine}, {second} {theirs}{': a tie' if mine == theirs else ''}")
    mine, theirs = totals[-1] if totals and len(set(totals[-1])) > 1 else (None, None)
    ways = _ways(one.dice, mine, other.dice, theirs)
    if len(ways) > 1:
        late = second if mine else first
        ask = f"{late}'s total is missing. Add it to:\n{toml_key('skirmish', late, 'roll')} = [N]"
        first_wins = match.dice.pick(lambda: ways, no_roll(("skirmish", late), ask))
    else:
        (first_wins,) = ways
    match.state.attacker = first if first_wins else second
    step.note(f"{match.state.attacker} is the Attacker, and takes turn 1")


def _ways(dice: int, total: int | None, other_dice: int, other_total: int | None) -> dict[bool, int]:
    """The ways for the first player to win and to lose, given any total that is already rolled."""
    mine, theirs = _totals(dice, total), _totals(other_dice, other_total)
    wins, losses = mine.against(theirs)
    ties = mine.out_of * theirs.out_of - wins - losses
    # Rerolls go on until they differ, so a tie splits in the ratio of a reroll's wins to its losses.
    later_wins, later_losses = _totals(dice, None).against(_totals(other_dice, None))
    decisive = later_wins + later_losses
    ways = {True: wins * decisive + ties * later_wins, False: losses * decisive + ties * later_losses}
    return {first_wins: count for first_wins, count in ways.items() if count}


def _totals(dice: int, rolled: int | None) -> Spread:
    return Spread({rolled: 1} if rolled else Counter(map(sum, product(range(1, SIDES + 1), repeat=dice))))
