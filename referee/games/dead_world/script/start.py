"""A board's first position, and the fouls of its set-up."""

from collections.abc import Sequence
from itertools import pairwise

from referee.core.engine.ledger import FoulPlay, Ledger
from referee.core.engine.piles import Pile
from referee.core.errors import BoardError, Key, Missing
from referee.core.files.library import Library
from referee.core.names import fold, plural
from referee.core.rules import Readings
from referee.core.schema.common import each_copy
from referee.games.dead_world import rules
from referee.games.dead_world.engine import capacity, decks, energy, piles
from referee.games.dead_world.engine.pieces import Piece, Pieces, named, require_kind, without
from referee.games.dead_world.engine.plays import new_label
from referee.games.dead_world.engine.position import PLACES, PLOTS, Player, Plot, Position, Setup, Table, Unit
from referee.games.dead_world.schema import board as schema
from referee.games.dead_world.schema.board import Board, BoardPlayer
from referee.games.dead_world.schema.cards import Card
from referee.games.dead_world.script.names import piece_of


def start(board: Board, cards: Library[Card], readings: Readings, ledger: Ledger) -> Table:
    position = Position(Setup(board.mode, board.full, board.mode != "quick" or board.side_decks))
    table = Table(position, cards, readings, ledger)
    for name, player in board.players.items():
        position.players[name] = _player(table, player, ("players", name))
        _place_units(table, name, player)
        _tap(table, name, player)
    position.attacker, position.winner = board.attacker, board.winner
    if board.last_turn:
        position.player, position.number = board.last_turn.player, board.last_turn.number
    if board.conditions:
        position.setup.conditions = _one_card(table, board.conditions, ("conditions",))
        require_kind(position.setup.conditions, ("conditions",), ("conditions",))
    if board.skirmish is not None:
        if board.attacker:
            raise BoardError(("attacker",), "give either `attacker` or `skirmish`, not both")
        position.phase = "skirmish"
    elif not board.attacker and len(defenders := capacity.with_setting(position)) == 1:
        position.attacker = position.opponent(defenders[0]) or None
    for foul in _fouls(table, board):
        ledger.record(foul)
    return table


def first_number(board: Board) -> int | None:
    """The number of the board's first turn, where only the board as a whole tells it."""
    turns = board.turn
    if not turns or turns[0].number or (board.last_turn and board.last_turn.number):
        return turns[0].number if turns else None
    if board.skirmish and not board.last_turn:
        return 1
    since = 0
    for index, (previous, turn) in enumerate(pairwise(turns), 1):
        since += 2 if turn.player == previous.player else 1
        if turn.number and turn.number <= since:
            message = f"this cannot be turn {turn.number}: the board has {plural(since, 'turn')} before it"
            raise BoardError(("turn", index, "number"), f"{message}, counting both players'")
        if turn.number:
            return turn.number - since
    return None


def _turns_taken(board: Board) -> dict[str, int]:
    """How many turns each player has had before the board, where its numbers tell."""
    if board.last_turn:
        last, player, is_theirs = board.last_turn.number, board.last_turn.player, True
    elif number := first_number(board):
        last, player, is_theirs = number - 1, board.turn[0].player, False
    else:
        return {}
    if last is None:
        return {}
    return {name: (last + ((name == player) == is_theirs)) // 2 for name in board.players}


def _pieces(table: Table, pile: Sequence[schema.Copy], *at: str | int) -> Pieces:
    return tuple([piece_of(table, copy, (*at, index)) for index, copy in each_copy(pile)]) if pile else ()


def _one_card(table: Table, copy: schema.Copy, at: Key) -> Piece:
    if copy.copies > 1:
        raise BoardError(at, "only one card goes here")
    return piece_of(table, copy, at)


def _player(table: Table, player: BoardPlayer, at: Key) -> Player:
    def pile(key: str) -> Pile[Piece]:
        copies = getattr(player, key)
        return Pile.of(_pieces(table, copies, *at, key) if isinstance(copies, list) else copies)

    if player.unseen and player.hand is None:
        raise Missing((*at, "hand"), "`unseen` counts cards beyond those in `hand`", "card", example=[])
    items = pool = None
    if player.items is not None:
        items = tuple(_standing_item(table, copy, (*at, "items", i)) for i, copy in each_copy(player.items))
    if player.energy is not None or player.pool is not None:
        pool = energy.points(player.energy) + _pieces(table, player.pool or (), *at, "pool")
    hand = pile("hand").at_bottom(*[None] * player.unseen)
    return Player(
        pool=pool,
        items=items,
        north=_plot(table, player.north, (*at, "north")),
        south=_plot(table, player.south, (*at, "south")),
        setting=_plot(table, player.setting, (*at, "setting")),
        hand=hand,
        gained=_gained(table, player.gained, hand, (*at, "gained")),
        deck=pile("deck"),
        side_deck=pile("side_deck"),
        graveyard=_pieces(table, player.graveyard, *at, "graveyard"),
        burned=_pieces(table, player.burned, *at, "burned"),
        lists_characters=player.characters is not None,
    )


def _gained(table: Table, copies: Sequence[schema.Copy], hand: Pile[Piece], at: Key) -> Pieces:
    listed = _pieces(table, copies, *at)
    if not (listed and hand.counted):
        return listed
    gained, left = [], tuple(hand.known)
    for piece in listed:
        if (held := named(left, piece.name)) is None:
            raise BoardError(at, f"`gained` tells of cards in `hand`, which has too few of {piece.name}")
        gained.append(held)
        left = without(left, held)
    return tuple(gained)


def _standing_item(table: Table, copy: schema.Standing, at: Key) -> tuple[Piece, bool]:
    piece = piece_of(table, copy, at)
    require_kind(piece, ("item",), at)
    if "defensive" not in piece.card.model_fields_set:
        raise piece.lacks("the Defensive mark", "defensive", options=(True, False))
    return piece, copy.active


def _plot(table: Table, plot: schema.Plot | None, at: Key) -> Plot | None:
    if plot is None:
        return None
    piece = _one_card(table, plot, at) if plot.card or plot.figures else None
    stock, loot, materials = (
        _pieces(table, getattr(plot, key), *at, key) for key in ("stock", "loot", "materials")
    )
    if piece and at[-1] == "setting":
        if piece.card.kind or "location" not in piece.card.kinds:
            require_kind(piece, ("defending-location",), at)
        if "loot" not in plot.model_fields_set:
            loot = tuple(piles.defined(table, name) for name in piece.card.hides)
    elif piece and piece.card.kind == "defending-location":
        raise BoardError(at, f"{piece.name} is a Defending Location, which goes under `setting`")
    elif piece and "location" not in piece.card.kinds:
        require_kind(piece, ("location", "structure"), at)
    if plot.grown and not (piece and piece.card.farm):
        raise BoardError((*at, "grown"), "`grown` counts a farm's turns, and this plot has no farm")
    for each in stock:
        if each.card.type is None:
            raise each.lacks("the type", "type", options=("fish", "wood"))
        if each.card.type not in ("fish", "wood"):
            raise BoardError((*at, "stock"), f"{each.name} is neither Fish nor Wood, so it is not stocked")
    return Plot(piece, stock, loot, materials, plot.grown)


def _place_units(table: Table, name: str, player: BoardPlayer) -> None:
    position = table.position
    entries = [
        (entry, piece_of(table, entry, at := ("players", name, key, index)), at)
        for key in ("characters", "animals")
        for index, entry in each_copy(getattr(player, key) or ())
    ]
    unlabelled = sorted([fold(piece.name) for entry, piece, _ in entries if entry.id is None])
    numbers = {card: 1 for card, twin in pairwise(unlabelled) if card == twin}
    taken: set[str] = set()
    for entry, piece, at in entries:
        wild = at[2] == "animals"
        require_kind(piece, ("animal" if wild else "character",), at)
        number = numbers.get(fold(piece.name))
        label = new_label(taken, piece.name, entry.id, number, at)
        if number and entry.id is None:
            numbers[fold(piece.name)] += 1
        taken.add(fold(label))
        unit = _unit(table, name, label, entry, piece, at)
        health = piece.card.health if entry.health is None else entry.health
        if health is not None and entry.track_health:
            position.counts[unit.ref] = health
            if unit.max_health and health > unit.max_health:
                table.ledger.unchecked(rules.HEALTH, *at, "max_health")
        if health == 0:
            position.change_player(name, graveyard=position.players[name].graveyard + unit.attached)
            unit = unit.fallen()
        elif wild and entry.spot == "row":
            raise Missing((*at, "spot"), "an animal lives on a plot", options=PLOTS)
        position.units[unit.ref], position.setup.entries[unit.ref] = unit, at


def _unit(
    table: Table, owner: str, label: str, entry: schema.Character | schema.Animal, piece: Piece, at: Key
) -> Unit:
    tank: bool | None = False
    attached: Pieces = ()
    if isinstance(entry, schema.Character):
        tank, attached = entry.tank, _pieces(table, entry.attached, *at, "attached")
    return Unit(
        owner,
        label,
        piece,
        entry.max_health or piece.card.health,
        wild=isinstance(entry, schema.Animal),
        own_tank=piece.card.tank if tank is None else tank,
        spot=entry.spot,
        attached=attached,
        bleeding=entry.bleeding,
        knocked_out=entry.knocked_out or entry.wakes_in is not None,
        wakes_in=entry.wakes_in,
        speed_change=entry.speed_change,
        track_health=entry.track_health,
        active=isinstance(entry, schema.Animal) and entry.active,
    )


def _tap(table: Table, name: str, player: BoardPlayer) -> None:
    """Leave out of the player's untapped energy the cards that the board shows tapped."""
    position = table.position
    held = [("", copy) for copy in player.pool or ()]
    for unit in position.standing(name):
        if unit.attached:
            entry = (player.characters or [])[int(position.setup.entries[unit.ref][-1])]
            held += [(unit.name, copy) for copy in entry.attached]
    if any(copy.tapped for _, copy in held):
        cards = [("", piece) for piece in energy.points(player.energy)]
        cards += [
            (bearer, piece) for bearer, copy in held if not copy.tapped for piece in _pieces(table, [copy])
        ]
        position.change_player(name, untapped=energy.fresh(table, cards))


def _fouls(table: Table, board: Board) -> capacity.Fouls:
    position = table.position
    if len(board.players) > 2:
        yield FoulPlay(rules.TWO_PLAYERS, "", f"the game is for two players, not {len(board.players)}")
    elif board.mode == "quick" and board.shows_skirmish:
        yield FoulPlay(rules.QUICK_GAME, "", "a Quick game has no Skirmish, Attacker or Skirmish cards")
    yield from capacity.settings(position)
    opening = not board.last_turn and first_number(board) == 1
    for name, turns in _turns_taken(board).items():
        decks.note_unplayed(table, name, turns)
    for name, player in position.players.items():
        for unit in position.standing(name):
            if unit.attached:
                yield from capacity.gear(table, unit, (*position.setup.entries[unit.ref], "attached"))
        yield from capacity.pool(table, name, player.pool or ())
        taken = {unit.spot for unit in position.units.values() if unit.owner == name}
        for spot in ("row", *PLACES):
            if spot in taken:
                yield from capacity.spots(table, name, spot)
            if plot := player.plot(spot):
                yield from capacity.stock(table, name, spot)
                yield from capacity.materials(name, plot.materials)
                yield from capacity.loot(name, plot.loot)
        yield from decks.fouls(table, name, opening)
