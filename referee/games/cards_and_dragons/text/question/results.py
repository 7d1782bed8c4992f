"""What the dice of a question can come to, in words."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from referee.core.analysis.chances import worded
from referee.core.engine.ledger import Outcome
from referee.core.text.words import ATTACKER, Data
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import bouts
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.schema.cards import ROLL, read_roll


def result(outcome: Outcome, board: Data) -> str:
    if "duel" not in board["turn"][0]:
        return "" if "expect" not in board else "a kill" if outcome.get("killed") else "no kill"
    if outcome.get("killed") is False:
        return "no kill, so no duel"
    has_risen = outcome["rank"][ATTACKER] > board["players"][ATTACKER].get("rank", 1)
    return f"{ATTACKER} {'winning' if has_risen else 'not winning'} the duel"


def foreword(table: Table, damage: Mapping[int, Fraction], board: Data) -> str:
    """The range of the damage where there is no monster, or how a duel's bouts went and may go."""
    turn = board["turn"][0]
    if "duel" not in turn:
        if "expect" not in board:
            return f"The damage is from {min(damage)} to {max(damage)}."
        return _lowest_roll(table, damage, board)
    if turn.keys() & {"fight", "epic"} or not table.position.turn.opponent:
        return ""
    if played := list(_played(table)):
        return " ".join(played)
    again = table.copy()
    again.position.turn.rank = board["players"][ATTACKER].get("rank", 1)
    bout = bouts.play(again, (), 0)
    won, lost, tied = (worded(Fraction(ways, sum(bout))) for ways in bout)
    return f"A roll wins the bout with the chance {won}, loses it with {lost} and ties with {tied}."


def _lowest_roll(table: Table, damage: Mapping[int, Fraction], board: Data) -> str:
    """With one die, a higher face never deals less."""
    fight, weapons = table.position.last_fight, board["players"][ATTACKER].get("weapons", ())
    roll = next((each.get("roll") if isinstance(each, dict) else each for each in weapons), None)
    if not (
        fight and fight.health and len(board["players"]) == 1 == len(weapons) and ROLL.fullmatch(roll or "")
    ):
        return ""
    dice, sides, _ = read_roll(roll or "")
    fails = sum(chance for amount, chance in damage.items() if amount < fight.health)
    return f"It takes a roll of {fails * sides + 1} or more." if dice == 1 and 0 < fails < 1 else ""


def _played(table: Table) -> Iterator[str]:
    steps = [step for step in table.ledger.steps if step.phase == "duel" and step.rule is rules.DUEL]
    for number in range(table.position.turn.bouts):
        ours, theirs = steps[2 * number : 2 * number + 2]
        taker = ours.actor if ours.total > theirs.total else theirs.actor
        end = "a tie, which is replayed" if ours.total == theirs.total else f"won by {taker}"
        yield f"Bout {number + 1}: {ours.total} against {theirs.total}, {end}."
