"""What all actions share: who can act, with which move, and when an action comes too late."""

from collections.abc import Callable

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key, Missing
from referee.core.names import fold, unknown
from referee.core.rules import Rule
from referee.games.dead_world import rules
from referee.games.dead_world.engine.moves import Ref
from referee.games.dead_world.engine.pieces import CardMove
from referee.games.dead_world.engine.position import Position, Unit
from referee.games.dead_world.schema.cards import Move


class TooLate(FoulPlay):
    """Earlier play has left an action with nothing to do.

    Listed with no roll, the action was a plan, and is dropped. Listed with one, it was taken: a foul.
    """


def present(position: Position, ref: Ref) -> Unit:
    unit = position.units[ref]
    if unit.eliminated:
        raise TooLate(rules.ELIMINATION, position.player, f"{unit.name} is already eliminated")
    return unit


def friend(position: Position, label: str) -> Unit:
    """A character that the turn's player has on the battlefield."""
    ref = (position.player, label)
    if ref not in position.units or position.units[ref].wild:
        message = f"{label} is not among {position.player}'s characters on the battlefield"
        raise FoulPlay(rules.ACTION, position.player, message)
    return present(position, ref)


def actor(position: Position, label: str) -> Unit:
    unit = friend(position, label)
    if unit.knocked_out:
        foul = TooLate if unit.countered else FoulPlay
        raise foul(rules.KNOCKED_OUT, unit.owner, f"{unit.name} is knocked out and cannot act")
    return unit


def choose_move(
    unit: Unit, name: str | None, suits: Callable[[Move], bool], what: str, rule: Rule, at: Key
) -> CardMove:
    """The move called `name`, or the unit's only `what`."""
    moves = unit.moves
    if not moves and "moves" not in unit.piece.card.model_fields_set:
        raise unit.piece.lacks("the moves", "moves", [{"name": name or "Slash", "cost": 1, "damage": 3}])
    if moves and name is not None:
        found = [each for each in moves if fold(each.move.name) == fold(name)]
        found = found or [
            each for each in moves if name_with_card(each) == name or each.piece.is_called(name)
        ]
        if not found:
            names = (each.move.name for each in moves)
            raise BoardError(at, f"{unit.name} has an {unknown('move', name, names)}")
        moves = found
    fitting = [each for each in moves if suits(each.move)]
    if not fitting:
        lack = f"'s {moves[0].move.name} is no {what}" if name and moves else f" has no {what}"
        raise FoulPlay(rule, unit.owner, unit.name + lack)
    if len(fitting) > 1:
        # A shield move can attack too, but is not the one meant when no move is named.
        fitting = [each for each in fitting if not each.move.shield] or fitting
    if len(fitting) > 1:
        options = [move_name(unit, each) for each in fitting]
        raise Missing(at, f"{unit.name} has more than one {what}", options=options)
    return fitting[0]


def move_name(unit: Unit, chosen: CardMove) -> str:
    """The name that finds this one of a unit's moves, though another of its cards has a namesake."""
    namesakes = [each for each in unit.moves if fold(each.move.name) == fold(chosen.move.name)]
    return chosen.move.name if len(namesakes) == 1 else name_with_card(chosen)


def name_with_card(chosen: CardMove) -> str:
    return f"{chosen.piece.name} {chosen.move.name}"
