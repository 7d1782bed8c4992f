"""What all actions share: who can act, with which move, and when a listed action lapses."""

from collections.abc import Callable

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key
from referee.core.names import find, fold, listed, quoted, unknown
from referee.core.rules import Rule
from referee.games.dead_world import rules
from referee.games.dead_world.match import Match, called, missing
from referee.games.dead_world.schema.cards import Move
from referee.games.dead_world.state import Piece, Unit, named


class Moot(FoulPlay):
    """Earlier play has left an action with nothing to do.

    Listed with no roll, the action was a plan, and is dropped. Listed with one, it was taken: a foul.
    """


def present(match: Match, unit: Unit) -> Unit:
    if unit.eliminated:
        raise Moot(rules.ELIMINATION, match.state.player, f"{unit.name} is already eliminated")
    return unit


def character(match: Match, name: str, at: Key) -> Unit:
    """A character that the turn's player has on the battlefield."""
    player = match.state.player
    units = [unit for unit in match.state.units.values() if unit.owner == player and not unit.wild]
    if found := called(name, units, at):
        return present(match, found)
    refuse_absent(match, name, player, rules.ACTION)
    raise BoardError(at, f"{player} has an {unknown('character', name, (unit.name for unit in units))}")


def refuse_absent(match: Match, name: str, owner: str, rule: Rule) -> None:
    """A name that is not on `owner`'s side is a foul if the board knows it, and otherwise just a slip."""
    state, mat = match.state, match.state.mats[owner]
    units = state.units.values()
    message = f"{name} is not among {owner}'s characters on the battlefield"
    if any(find(name, move.brings) for unit in units for _, move in unit.moves):
        raise Moot(rule, state.player, message)  # The move that brings it may have failed.
    piles = (mat.hand, mat.deck, mat.side_deck, mat.graveyard, mat.burned)
    elsewhere = named([piece for pile in piles for piece in pile or ()], name)
    defined = match.board.players[owner].characters is not None and match.cards.find(name)
    if elsewhere or defined or find(name, (unit.name for unit in units)):
        raise FoulPlay(rule, state.player, message)


def actor(match: Match, name: str | None, at: Key) -> Unit:
    unit = character(match, name or "", at)
    if unit.knocked_out:
        raise (Moot if unit.countered else FoulPlay)(
            rules.KNOCKED_OUT, unit.owner, f"{unit.name} is knocked out and cannot act"
        )
    return unit


def choose_move(
    unit: Unit, name: str | None, suits: Callable[[Move], bool], what: str, rule: Rule, at: Key
) -> tuple[Piece, Move]:
    """The move called `name`, or the unit's only `what`; and the card that prints it."""
    moves = unit.moves
    if not moves and "moves" not in unit.piece.card.model_fields_set:
        raise missing(unit.piece, at, "the moves", 'moves = [{ name = "NAME", cost = N, damage = N }]')
    if moves and name is not None:
        found = [each for each in moves if fold(each[1].name) == fold(name)]
        found = found or [each for each in moves if each[0].is_called(name)]
        if not found:
            raise BoardError(at, f"{unit.name} has an {unknown('move', name, (m.name for _, m in moves))}")
        moves = found
    fitting = [each for each in moves if suits(each[1])]
    if not fitting:
        lack = f"'s {moves[0][1].name} is no {what}" if name and moves else f" has no {what}"
        raise FoulPlay(rule, unit.owner, unit.name + lack)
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
