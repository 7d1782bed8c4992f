"""Which card or unit a name on the board means."""

from collections.abc import Sequence

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key, Missing
from referee.core.names import find, fold, listed, quoted, unknown
from referee.core.rules import Rule
from referee.games.dead_world import rules
from referee.games.dead_world.engine import piles
from referee.games.dead_world.engine.acting import TooLate, present
from referee.games.dead_world.engine.pieces import Piece, named
from referee.games.dead_world.engine.position import Table, Unit
from referee.games.dead_world.engine.targeting import LEADER, name_of
from referee.games.dead_world.schema.board import Copy


def piece_of(table: Table, copy: Copy, at: Key) -> Piece:
    if copy.figures is None:
        return piles.defined(table, copy.card or "")
    pieces = table.position.setup.pieces
    if id(copy.figures) not in pieces:
        if not (copy.figures.name or copy.id):
            raise Missing((*at, "name"), "this card has no name", "card", example="NAME")
        pieces[id(copy.figures)] = Piece(copy.figures, at, label=copy.id or "")
    return pieces[id(copy.figures)]


def called(name: str, units: Sequence[Unit], at: Key) -> Unit | None:
    """The one unit with this label, or failing that with this card's name.

    A name that one on the battlefield answers to never means its twin in the graveyard.
    """
    folded = fold(name)
    namesakes = [unit for unit in units if folded in unit.piece.names or fold(unit.name) == folded]
    if len(namesakes) == 1:
        return namesakes[0]
    found = [unit for unit in namesakes if not unit.eliminated] or namesakes
    found = [unit for unit in found if fold(unit.name) == folded] or found
    if len(found) < 2 or found[0].eliminated:
        return found[0] if found else None
    message = f'"{name}" could be ' + listed((f"{unit.owner}'s {quoted(unit.name)}" for unit in found), "or")
    if len({fold(unit.name) for unit in found}) < len(found):
        raise BoardError(at, f"{message}: each needs an `id` of its own")
    raise Missing(at, message, options=[unit.name for unit in found])


def character(table: Table, name: str, at: Key) -> Unit:
    """A character that the turn's player has on the battlefield."""
    position, player = table.position, table.position.player
    units = [unit for unit in position.units.values() if unit.owner == player and not unit.wild]
    if found := called(name, units, at):
        return present(position, found.ref)
    _refuse_absent(table, name, player, rules.ACTION)
    raise BoardError(at, f"{player} has an {unknown('character', name, (unit.name for unit in units))}")


def target(table: Table, name: str, at: Key) -> Unit | None:
    """The unit that an attack names, or None for the enemy Leader."""
    position = table.position
    enemy = position.opponent(position.player)
    units = [unit for unit in position.units.values() if unit.owner == enemy or unit.wild]
    if found := called(name, units, at):
        return found
    if not enemy:
        raise BoardError(at, "an attack needs an opponent, and the board has one player")
    if fold(name) in (LEADER, fold(enemy), fold(name_of(position, None))):
        return None
    if own := called(name, list(position.units.values()), at):
        return own
    _refuse_things(table, name, at)
    _refuse_absent(table, name, enemy, rules.ATTACK)
    raise BoardError(at, unknown("target", name, [*(unit.name for unit in units), LEADER]))


def _refuse_absent(table: Table, name: str, owner: str, rule: Rule) -> None:
    """A name that is not on `owner`'s side is a foul if the board knows it, and otherwise just a slip."""
    position, player = table.position, table.position.players[owner]
    units = position.units.values()
    message = f"{name} is not among {owner}'s characters on the battlefield"
    if any(find(name, each.move.brings) for unit in units for each in unit.moves):
        raise TooLate(rule, position.player, message)  # The move that brings it may have failed.
    elsewhere = [*player.hand.known, *player.deck.known, *player.side_deck.known]
    known = named([*elsewhere, *player.graveyard, *player.burned], name)
    if known or (player.lists_characters and table.cards.find(name)) or find(name, (u.name for u in units)):
        raise FoulPlay(rule, position.player, message)


def _refuse_things(table: Table, name: str, at: Key) -> None:
    """An attack on a card that is no unit may be legal by its text, so it is neither a foul nor a slip."""
    players = table.position.players.values()
    plots = [plot for player in players for _, plot in player.plots()]
    things = [piece for player in players for piece, _ in player.items or ()]
    things += [piece for unit in table.position.units.values() for piece in unit.attached]
    things += [plot.piece for plot in plots if plot.piece]
    stocked = named((piece for plot in plots for piece in plot.stock), name)
    if any(each and each.card.type == "wood" for each in (table.cards.find(name), stocked)):
        raise BoardError(at, "Wood is targeted by a `chop` action that goes `directly`, not by an attack")
    if thing := named(things, name):
        message = f"the rulebook has no rule for an attack on {thing.name}, which is no character or animal"
        raise BoardError(at, f"{message}. Leave the attack out, and give its result with `adjust`")
