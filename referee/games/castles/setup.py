"""From a board to the table as play begins, and the fouls that are there already."""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.core.boards.expectation import expect_tables, turn_of
from referee.core.errors import BoardError, Key
from referee.core.files.library import Library
from referee.core.files.validation import explain
from referee.core.legacy import Table
from referee.core.names import fold
from referee.core.rules import Rule
from referee.core.schema.common import each_copy
from referee.games.castles import field, hands, rules, zones
from referee.games.castles.bonuses import auras, health
from referee.games.castles.copies import over_limit
from referee.games.castles.schema.board import CastlesBoard, CastlesExpect, Fielded, Gone, Held, Named
from referee.games.castles.schema.cards import CastlesCard, Kind
from referee.games.castles.state import CHAMPION, SUPPORT, Match, Piece, Side, unnamed

PHASE = "set-up"
Cards = Library[CastlesCard]


def lay_out(board: CastlesBoard, table: Table[CastlesCard], attacker: str) -> Match:
    match = Match(board, table, [_side(board, name, table.cards) for name in board.players], attacker)
    for side in match.sides:
        _look_ahead(match, side)
    return match


def _piece(copy: Held, cards: Cards, at: Key, kind: Kind | None = None) -> Piece:
    card = cards[copy.card] if copy.card else copy.figures
    assert card is not None
    piece = Piece(copy, card, at, kind)
    if isinstance(copy, Gone) and copy.support:
        piece.zone = SUPPORT
    if isinstance(copy, Fielded):
        left = next((each for each in (copy.health, copy.max_health, card.health) if each is not None), None)
        if left is not None:
            piece.full = max(left, copy.max_health or card.health or 0)
            piece.left = left - copy.damage
        elif copy.damage:
            raise piece.lacks("health", f"{piece.label} has taken {copy.damage} damage")
    return piece


def _side(board: CastlesBoard, name: str, cards: Cards) -> Side:
    player, at = board.players[name], ("players", name)

    def pile(copies: Sequence[Held], *key: str | int, kind: Kind | None = None) -> list[Piece]:
        return [_piece(copy, cards, (*at, *key, index), kind) for index, copy in each_copy(copies)]

    where = (*at, "castle")
    side = Side(
        name, _piece(player.castle, cards, where, "castle") if player.castle else unnamed(where, "castle")
    )
    side.equipment = pile(player.equipment, "equipment", kind="equipment")
    if player.champion:
        side.champion = _piece(player.champion, cards, (*at, "champion"), "unit")
        side.equipment += pile(player.champion.equipment, "champion", "equipment", kind="equipment")
    side.units = pile(player.units, "units", kind="unit")
    for unit in side.units:
        if isinstance(unit.copy, Fielded) and unit.copy.zone:
            zone = zones.zone_named(board.zones, unit.copy.zone, (*unit.at, "zone"))
            if zone == CHAMPION:
                raise BoardError(unit.at, "a unit in the champion zone is written as `champion`")
            unit.zone = None if zone == SUPPORT else zone
    side.sepulchre, side.voidweb = pile(player.sepulchre, "sepulchre"), pile(player.voidweb, "voidweb")
    side.magic = side.castle.card.number if player.magic is None else player.magic
    if player.hand is not None or player.unseen or board.opening:
        side.hand = pile(player.hand or [], "hand")
    if player.grimoire is not None:
        side.grimoire = pile(player.grimoire, "grimoire")
    ids: set[str] = set()
    for piece in side.fielded():
        if piece.id and fold(piece.id) in ids:
            raise BoardError(piece.at, f'two of {name}\'s cards have the id "{piece.id}"')
        ids.add(fold(piece.id or ""))
    side.number_units()
    return side


def _look_ahead(match: Match, side: Side) -> None:
    """Find the cards that the turns and expectations name, and note which draws will matter."""
    board, cards = match.board, match.table.cards
    own: dict[str, Piece] = {}
    for held in (*(side.grimoire or ()), *(side.hand or ())):
        own |= {fold(name): held for name in (held.card.name, held.id) if name}

    def find(name: str, at: Key, id: str | None = None) -> Piece:
        if found := own.get(fold(name)):
            id = id or (found.id if found.id and fold(found.id) == fold(name) else None)
            return Piece(Held.model_construct(card=found.copy.card, id=id), found.card, found.at)
        if entry := cards.find(name):
            return Piece(Held.model_construct(card=entry.key, id=id), entry.card, at)
        raise BoardError(at, explain(cards.unknown(name, *(piece.name for piece in own.values()))))

    def note(copy: Named, at: Key) -> Piece:
        piece = _piece(copy, cards, at) if copy.card is None else find(copy.card, at, copy.id)
        match.named[at] = piece
        return piece

    for index, turn in enumerate(board.turn):
        for place, action in enumerate(turn.play.get(side.name, ())):
            if action.invoke:
                piece = note(action.invoke, ("turn", index, "play", side.name, place))
                side.to_invoke[piece.key] += action.invoke.copies
        for place, copy in enumerate(turn.draws.get(side.name, ())):
            piece = note(copy, ("turn", index, "draws", side.name, place))
            if piece.card.name:
                own.setdefault(fold(piece.card.name), piece)
    for at, expect in expect_tables(board).items():
        assert isinstance(expect, CastlesExpect)
        number = turn_of(at) or len(board.turn)
        for name in (expect.holds or {}).get(side.name, ()):
            side.asked.setdefault(number, {})[name] = find(name, (*at, "holds", side.name, name)).key


def judge(match: Match) -> None:
    """List every set-up foul. With none, deal the cards that are due."""
    lasting = auras(match, "health")
    for side in match.sides:
        for unit in side.army():
            if (left := health(unit, lasting)) is not None and left <= 0:
                message = f"{side.title(unit)} has no health, so it is slain. Leave it off the field"
                raise BoardError(unit.at, message)
        for check in (_misplaced, _crowded, _too_many_copies, _bad_opening):
            for rule, message in check(match, side):
                match.ledger.foul(rule, side.name, message)
    for side in match.sides:
        if unseen := match.board.players[side.name].unseen:
            hands.deal(match, side, unseen)
        if match.board.opening and not match.ledger.fouls and hands.hand_size(side) < rules.FULL_HAND:
            step = match.ledger.step(PHASE, side.name, "opening hand", rules.OPENING)
            hands.draw(match, side, rules.FULL_HAND - hands.hand_size(side), step)
    field.decide(match, PHASE)


def _misplaced(match: Match, side: Side) -> Iterator[tuple[Rule, str]]:
    places = {"castle": [side.castle], "unit": side.army(), "equipment": side.equipment}
    for kind, pieces in places.items():
        for piece in pieces:
            if piece.kind not in (kind, "realm"):
                yield (
                    rules.CARD_TYPES,
                    f"{side.title(piece)} is fielded as {kind}, but its type is {piece.kind}",
                )
    for piece in (side.castle, *side.cards()):
        if piece.kind == "realm":
            yield rules.NO_REALM, f"{side.title(piece)} is a realm card"
        elif piece.kind == "castle" and piece not in side.fielded():
            yield rules.ONE_CASTLE, f"{side.title(piece)} is a castle outside the castle zone"
    if side.equipment and not side.champion:
        yield rules.EQUIPMENT, f"{side.name} has equipment in play, and no champion to wear it"
    for piece in (side.castle, *side.units):
        if isinstance(piece.copy, Fielded) and piece.copy.equipment:
            yield rules.EQUIPMENT, f"{side.title(piece)} wears equipment, and is not the champion"


def _crowded(match: Match, side: Side) -> Iterator[tuple[Rule, str]]:
    layout = match.board.zones
    for what, pieces, room in (
        ("unit", side.units, zones.unit_zones(layout)),
        ("equipment/mystic", side.equipment, layout.equipment),
    ):
        if room is not None and len(pieces) > room:
            yield (
                rules.EMPTY_ZONE,
                f"{side.name} has {len(pieces)} cards in the {what} zones, which hold {room}",
            )
    for unit in side.units:
        if unit.zone and (first := zones.occupant(side, unit.zone)) and first is not unit:
            yield rules.EMPTY_ZONE, f"{side.title(first)} and {unit.label} share the {unit.zone} zone"


def _too_many_copies(match: Match, side: Side) -> Iterator[tuple[Rule, str]]:
    named = [piece.card for piece in side.cards() if piece.card.name]
    copies = Counter(fold(card.name) for card in named)
    for name, card in {fold(card.name): card for card in named if card.rarity}.items():
        if broken := over_limit(card.name, card.rarity, copies[name]):
            yield broken[0], f"{side.name} has {broken[1]}"


def _bad_opening(match: Match, side: Side) -> Iterator[tuple[Rule, str]]:
    if not match.board.opening:
        return
    number = side.castle.card.number
    if number is not None and side.magic != number:
        yield (
            rules.OPENING,
            f"{side.name} starts with {side.magic} magic, and the castle's number is {number}",
        )
    if (cards := hands.hand_size(side) + match.board.players[side.name].unseen) > rules.FULL_HAND:
        yield rules.OPENING, f"{side.name} starts with {cards} cards in hand"
    for piece in (*side.army(), *side.sepulchre, *side.voidweb):
        yield rules.OPENING, f"{side.title(piece)} has left the hand before the first turn"
