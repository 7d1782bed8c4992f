"""What all actions share: who can act, with which move, and when a listed action lapses."""

from collections.abc import Callable

from referee.core.errors import BoardError, Key
from referee.core.ledger import FoulPlay
from referee.core.names import fold, listed, quoted, unknown
from referee.core.rules import Rule
from referee.games.dead_world import rules
from referee.games.dead_world.cards import Move
from referee.games.dead_world.match import Match, missing
from referee.games.dead_world.state import Piece, Unit


class Moot(FoulPlay):
    """Earlier play has left an action with nothing to do.

    Listed with no roll, the action was a plan, and is dropped. Listed with one, it was taken: a foul.
    """


def present(match: Match, unit: Unit) -> Unit:
    if unit.eliminated:
        raise Moot(rules.ELIMINATION, match.state.player, f"{unit.name} is already eliminated")
    return unit


def actor(match: Match, name: str | None, at: Key) -> Unit:
    unit = present(match, match.character(name or "", at))
    if unit.knocked_out:
        # One that has attacked this turn can only have been knocked out by a counter since.
        raise (Moot if unit.attacks else FoulPlay)(
            rules.KNOCKED_OUT, unit.owner, f"{unit.name} is knocked out and cannot act"
        )
    return unit


def choose_move(
    unit: Unit, name: str | None, suits: Callable[[Move], bool], what: str, rule: Rule, at: Key
) -> tuple[Piece, Move]:
    """The move called `name`, or the unit's only `what`; and the card that prints it."""
    moves = unit.moves
    if not moves:
        raise missing(unit.piece, at, "the moves", 'moves = [{ name = "NAME", cost = N, damage = N }]')
    if name is not None:
        found = [each for each in moves if fold(each[1].name) == fold(name)]
        found = found or [each for each in moves if each[0].is_called(name)]
        if not found:
            raise BoardError(at, f"{unit.name} has an {unknown('move', name, (m.name for _, m in moves))}")
        moves = found
    fitting = [each for each in moves if suits(each[1])]
    if not fitting:
        message = f"{unit.name}'s {moves[0][1].name} is no {what}" if name else f"{unit.name} has no {what}"
        raise FoulPlay(rule, unit.owner, message)
    if len(fitting) > 1:
        # A shield move can attack too, but is not the one meant when no move is named.
        fitting = [each for each in fitting if not each[1].shield] or fitting
    if len(fitting) > 1:
        names = [move.name for _, move in fitting]
        if len(set(map(fold, names))) < len(names):
            names = [piece.name for piece, _ in fitting]
        raise BoardError(
            at, f"say which {what} {unit.name} uses. Add:\nmove = {listed(map(quoted, names), 'or')}"
        )
    return fitting[0]
