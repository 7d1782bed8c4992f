"""The fouls that a first position can already hold."""

from collections.abc import Iterator

from referee.core.engine.ledger import Ledger
from referee.core.names import fold
from referee.core.rules import Rule
from referee.games.castles import rules
from referee.games.castles.engine.copies import too_many
from referee.games.castles.engine.pieces import Piece
from referee.games.castles.engine.position import Player, Table

Fouls = Iterator[tuple[Rule, str]]


def judge(table: Table, player: Player, opening: bool) -> None:
    """Write them all to the ledger. With `opening`, the game is said to start here."""
    fouls = [*_misplaced(table, player), *_crowded(table, player), *_too_many_copies(table.ledger, player)]
    if opening:
        fouls += _bad_opening(table, player)
    for rule, message in fouls:
        table.ledger.foul(rule, player.name, message)


def _misplaced(table: Table, player: Player) -> Fouls:
    carried = [piece for unit in player.units for piece in unit.carried]
    places = {"castle": [player.castle], "unit": player.army(), "equipment": player.equipment + carried}
    for kind, pieces in places.items():
        for piece in pieces:
            if piece.kind not in (kind, "realm"):
                yield (
                    rules.CARD_TYPES,
                    f"{player.title(piece)} is fielded as {kind}, but its type is {piece.kind}",
                )
    fielded = set(player.fielded())
    for piece in (player.castle, *player.cards()):
        if piece.kind == "realm":
            yield rules.NO_REALM, f"{player.title(piece)} is a realm card"
        elif piece.kind == "castle" and piece not in fielded:
            yield rules.ONE_CASTLE, f"{player.title(piece)} is a castle outside the castle zone"
    if player.equipment and not player.champion and table.readings[rules.RETREAT_EQUIPMENT] != "stays":
        yield rules.EQUIPMENT, f"{player.name} has equipment in play, and no champion to wear it"
    for piece in (player.castle, *player.units):
        if piece.carried and (piece is player.castle or table.readings[rules.RETREAT_EQUIPMENT] != "follows"):
            yield rules.EQUIPMENT, f"{player.title(piece)} wears equipment, and is not the champion"


def _crowded(table: Table, player: Player) -> Fouls:
    layout = table.position.layout
    for what, key, pieces, room in (
        ("unit", "units", player.units, layout.units),
        ("equipment/mystic", "equipment", player.equipment, layout.equipment),
    ):
        if room is None and len(pieces) > 1:
            table.ledger.unchecked(rules.EMPTY_ZONE, "zones", key)
        elif room is not None and len(pieces) > room:
            yield (
                rules.EMPTY_ZONE,
                f"{player.name} has {len(pieces)} cards in the {what} zones, which hold {room}",
            )
    firsts: dict[str, Piece] = {}
    for unit in player.units:
        if unit.zone and (first := firsts.setdefault(fold(unit.zone), unit)) is not unit:
            yield rules.EMPTY_ZONE, f"{player.title(first)} and {unit.label} share the {unit.zone} zone"


def _too_many_copies(ledger: Ledger, player: Player) -> Fouls:
    by_name: dict[str, list[Piece]] = {}
    for piece in player.cards():
        if piece.card.name:
            by_name.setdefault(fold(piece.card.name), []).append(piece)
    for copies in by_name.values():
        if len(copies) > 1 and (broken := too_many(ledger, copies)):
            yield broken[0], f"{player.name} has {broken[1]}"


def opening_hand(table: Table) -> int:
    return rules.FULL_HAND if table.readings[rules.OPENING_HAND] == "five" else 0


def _bad_opening(table: Table, player: Player) -> Fouls:
    castle = player.castle
    if (number := castle.card.number) is not None and player.magic != number:
        message = f"{player.name} starts with {player.magic} magic, and the castle's number is {number}"
        yield rules.OPENING, message
    if castle.left != castle.full:
        yield rules.OPENING, f"{player.title(castle)} has lost health before the first turn"
    if (cards := (player.hand_size or 0) + player.due) > opening_hand(table):
        yield rules.OPENING, f"{player.name} starts with {cards} cards in hand"
    for piece in (*player.army(), *player.equipment, *player.sepulchre, *player.voidweb):
        yield rules.OPENING, f"{player.title(piece)} has left the hand before the first turn"
