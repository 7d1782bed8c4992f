"""From a board to its first position, and the fouls that are there already."""

from collections.abc import Sequence
from math import inf

from referee.core.boards.expectation import expect_tables
from referee.core.engine.ledger import Ledger
from referee.core.engine.piles import Pile
from referee.core.errors import BoardError, Key
from referee.core.files.library import Library
from referee.core.files.validation import explain
from referee.core.names import find, fold
from referee.core.rules import Readings
from referee.core.schema.common import each_copy
from referee.games.castles import rules
from referee.games.castles.engine import field, set_up, zones
from referee.games.castles.engine.bonuses import Auras
from referee.games.castles.engine.pieces import CHAMPION, SUPPORT, Piece
from referee.games.castles.engine.position import Layout, Player, Position, Table
from referee.games.castles.schema.board import Board, BoardPlayer, Expect, Fielded, Gone, Held, Zones
from referee.games.castles.schema.cards import Card, Kind

Cards = Library[Card]


def start(board: Board, cards: Cards, readings: Readings, ledger: Ledger) -> Table:
    layout = _layout(board.zones)
    players = {name: _player(board, name, cards, layout) for name in board.players}
    watched = {name: _watched(board, player, cards) for name, player in players.items()}
    table = Table(Position(players, layout, _first_attacker(board), watched), cards, readings, ledger)
    if board.count_damage or any(vars(expect).get("damage") for expect in expect_tables(board).values()):
        for player in players.values():
            player.damage = 0
    healths = Auras(table.position, "health")
    for name, player in players.items():
        for unit in player.army():
            if (left := healths.health(player, unit)) is not None and left <= 0:
                message = f"{player.title(unit)} has no health, so it is slain. Leave it off the field"
                raise BoardError(unit.at, message)
        _note_extra_health(ledger, player, board.players[name])
        player.due = board.players[name].unseen
        set_up.judge(table, player, board.opening)
    for player in players.values():
        if ledger.fouls:
            player.due = 0
        elif board.opening:
            player.due = set_up.opening_hand(table) - (player.hand_size or 0)
    field.decide(table, "set-up", healths)
    return table


def _note_extra_health(ledger: Ledger, player: Player, given: BoardPlayer) -> None:
    """A card's text may raise health above the printed figure, so that is no foul."""
    copies = [given.castle, given.champion, *(copy for _, copy in each_copy(given.units))]
    for piece, copy in zip((player.castle, player.champion, *player.units), copies, strict=True):
        if piece and copy and not copy.max_health and (piece.full or 0) > (piece.card.health or inf):
            ledger.unchecked(rules.HEALTH, *piece.at, "max_health")


def _first_attacker(board: Board) -> str | None:
    """The role swaps every turn, so any turn that names its attacker tells how the coin fell."""
    for index, turn in enumerate(() if board.attacker else board.turn):
        if turn.attacker:
            return next(name for name in board.players if (name == turn.attacker) == (index % 2 == 0))
        if not turn.combat:
            break
    return board.attacker


def _layout(given: Zones) -> Layout:
    if given.adjacent is None:
        return Layout(given.units, given.equipment, None)
    links: dict[str, set[str]] = {CHAMPION: set()}

    def spelt(typed: str) -> str:
        zone = CHAMPION if fold(typed) in zones.CHAMPION_ZONE else find(typed, links) or typed
        links.setdefault(zone, set())
        return zone

    for typed, others in given.adjacent.items():
        zone = spelt(typed)
        for other in map(spelt, others):
            links[zone].add(other)
            links[other].add(zone)
    units = len(links) - 1 if given.units is None else given.units
    return Layout(units, given.equipment, {zone: frozenset(near) for zone, near in links.items()})


def piece_of(copy: Held, cards: Cards, at: Key, kind: Kind | None = None) -> Piece:
    card = cards[copy.card] if copy.card else copy.figures
    assert card is not None
    piece = Piece.of(card, copy.card, at, copy.id, kind)
    if isinstance(copy, Gone) and copy.support:
        piece.zone = SUPPORT
    if isinstance(copy, Fielded):
        left = next((each for each in (copy.health, copy.max_health, card.health) if each is not None), None)
        if left is not None:
            piece.full = max(left, copy.max_health or card.health or 0)
            piece.left = left - copy.damage
        elif copy.damage:
            raise piece.lacks("health", f"{piece.label} has taken {copy.damage} damage")
        if copy.survives and left is not None:
            raise BoardError(
                (*at, "survives"), f"{piece.label}'s health is known, and decides whether it survives"
            )
        piece.survives = copy.survives
        piece.carried = tuple(_pieces(copy.equipment, cards, (*at, "equipment"), "equipment"))
    return piece


def _pieces(copies: Sequence[Held], cards: Cards, at: Key, kind: Kind | None = None) -> list[Piece]:
    firsts = [piece_of(copy, cards, (*at, index), kind) for index, copy in enumerate(copies)]
    return [firsts[index].copy() for index, _ in each_copy(copies)]


def _player(board: Board, name: str, cards: Cards, layout: Layout) -> Player:
    given, at = board.players[name], ("players", name)

    def pile(copies: Sequence[Held] | None, key: str) -> Pile[Piece]:
        if copies is None:
            return Pile.of(None)
        return Pile.of(piece if piece.key else None for piece in _pieces(copies, cards, (*at, key)))

    counted = given.hand is not None or given.unseen or board.opening
    castle = piece_of(
        given.castle or Held.model_construct(figures=Card.model_construct()), cards, (*at, "castle"), "castle"
    )
    player = Player(
        name,
        castle,
        piece_of(given.champion, cards, (*at, "champion"), "unit") if given.champion else None,
        units=_pieces(given.units, cards, (*at, "units"), "unit"),
        equipment=_pieces(given.equipment, cards, (*at, "equipment"), "equipment"),
        sepulchre=tuple(_pieces(given.sepulchre, cards, (*at, "sepulchre"))),
        voidweb=tuple(_pieces(given.voidweb, cards, (*at, "voidweb"))),
        magic=castle.card.number if given.magic is None else given.magic,
        hand=pile((given.hand or []) if counted else None, "hand"),
        grimoire=pile(given.grimoire, "grimoire"),
    )
    if player.champion:
        player.equipment += player.champion.carried
        player.champion.carried = ()
    for unit, (_, copy) in zip(player.units, each_copy(given.units), strict=True):
        zone = zones.zone_named(layout, copy.zone or SUPPORT, (*unit.at, "zone"))
        if zone == CHAMPION:
            raise BoardError(unit.at, "a unit in the champion zone is written as `champion`")
        unit.zone = None if zone == SUPPORT else zone
    player.check_ids()
    player.number_units()
    return player


def find_card(player: Player, cards: Cards, name: str, at: Key, id: str | None = None) -> Piece:
    """The card that a turn names: the player's own, whose figures may be written out, or a library's."""
    entry = cards.find(name)
    for piece in (
        (*player.hand.known, *player.grimoire.known) if entry else (*player.hand.known, *player.cards())
    ):
        if piece.has_id(name) or fold(piece.card.name) == fold(name):
            own_id = piece.id if piece.has_id(name) else None
            card = piece.card
            if card.health is None and piece.full is not None:  # On the field, `health` is a card's state.
                card = card.model_copy(update={"health": piece.full})
            return Piece.of(card, piece.library_key, piece.at, id or own_id)
    if entry:
        return Piece.of(entry.card, entry.key, at, id)
    raise BoardError(at, explain(cards.unknown(name, *(piece.name for piece in player.cards()))))


def _watched(board: Board, player: Player, cards: Cards) -> dict[str, str]:
    """The cards that an `expect.holds` asks about: name to key."""
    watched: dict[str, str] = {}
    for at, expect in expect_tables(board).items():
        assert isinstance(expect, Expect)
        for name in (expect.holds or {}).get(player.name, {}).keys() - watched.keys():
            try:
                watched[name] = find_card(player, cards, name, (*at, "holds", player.name, name)).key
            except BoardError:
                draws = (copy for turn in board.turn for copy in turn.draws.get(player.name, ()))
                if not find(name, (copy.figures.name for copy in draws if copy.figures)):
                    raise
                watched[name] = fold(name)
    return dict(sorted(watched.items()))
