"""Lay out the board, and judge it before any turn."""

from collections import Counter
from collections.abc import Sequence

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key
from referee.core.names import fold
from referee.core.schema.common import each_copy
from referee.games.dead_world import capacity, energy, piles, rules
from referee.games.dead_world.match import Match, missing, require_kind
from referee.games.dead_world.plays import new_label
from referee.games.dead_world.schema import board
from referee.games.dead_world.schema.cards import MAIN_KINDS
from referee.games.dead_world.skirmish import roll_skirmish
from referee.games.dead_world.state import Mat, Piece, Pieces, Plot, Source, State, Unit

SPOTS = ("row", "north", "south")


def set_up(match: Match) -> None:
    state = match.state = State()
    spec = match.board
    for name, player in spec.players.items():
        state.mats[name] = _mat(match, player, ("players", name))
        _place_units(match, name, player)
        _tap(match, name, player)
    state.attacker, state.winner = spec.attacker, spec.winner
    if spec.last_turn:
        state.player, state.number = spec.last_turn.player, spec.last_turn.number
    if spec.conditions:
        require_kind(match.piece(spec.conditions, ("conditions",)), ("conditions",), ("conditions",))

    if len(spec.players) > 2:
        match.ledger.foul(rules.TWO_PLAYERS, "", f"the game is for two players, not {len(spec.players)}")
    elif spec.mode == "quick" and spec.shows_skirmish:
        match.ledger.foul(rules.QUICK_GAME, "", "a Quick game has no Skirmish, Attacker or Conditions card")
    elif spec.skirmish is not None:
        roll_skirmish(match, spec.skirmish)
    for name in spec.players:
        for foul in _fouls(match, name):
            match.ledger.record(foul)


def _pieces(match: Match, pile: Sequence[board.Copy], *at: str | int) -> Pieces:
    return tuple([match.piece(copy, (*at, index)) for index, copy in each_copy(pile)])


def _counted_energy(player: board.Player) -> Pieces:
    if player.energy is None:
        return ()
    return tuple(
        [point for type, point in energy.POINTS.items() for _ in range(getattr(player.energy, type))]
    )


def _mat(match: Match, player: board.Player, at: Key) -> Mat:
    def pile(key: str) -> Pieces | None:
        copies = getattr(player, key)
        return None if copies is None else _pieces(match, copies, *at, key)

    if player.unseen and player.hand is None:
        raise BoardError((*at, "unseen"), "`unseen` counts cards beyond those in `hand`. Add:\nhand = []")
    items = None
    if player.items is not None:
        items = tuple(_standing_item(match, copy, (*at, "items", i)) for i, copy in each_copy(player.items))
    tracked = player.energy is not None or player.pool is not None
    return Mat(
        pool=_counted_energy(player) + (pile("pool") or ()) if tracked else None,
        items=items,
        north=_plot(match, player.north, (*at, "north")),
        south=_plot(match, player.south, (*at, "south")),
        hand=pile("hand"),
        unseen=player.unseen,
        deck=pile("deck"),
        side_deck=pile("side_deck"),
        graveyard=pile("graveyard") or (),
        burned=pile("burned") or (),
    )


def _standing_item(match: Match, copy: board.Standing, at: Key) -> tuple[Piece, bool]:
    piece = match.piece(copy, at)
    require_kind(piece, ("item",), at)
    if "defensive" not in piece.card.model_fields_set:
        raise BoardError(at, f"if {piece.name} is a Defensive Item, add to its card:\ndefensive = true")
    return piece, copy.active


def _plot(match: Match, plot: board.Plot | None, at: Key) -> Plot | None:
    if plot is None:
        return None
    piece = match.piece(plot, at) if plot.card or plot.figures else None
    if piece and "location" not in piece.card.kinds:
        require_kind(piece, ("location", "structure"), at)
    if plot.copies > 1:
        raise BoardError(at, "a plot holds one Location or Structure")
    stock, loot, materials = (
        _pieces(match, getattr(plot, key), *at, key) for key in ("stock", "loot", "materials")
    )
    for each in stock:
        if each.card.type not in ("fish", "wood"):
            raise missing(each, (*at, "stock"), "the type", 'type = "fish" or "wood"')
    return Plot(piece, stock, loot, materials, plot.grown)


def _place_units(match: Match, name: str, player: board.Player) -> None:
    entries = [
        (entry, match.piece(entry, at := ("players", name, key, index)), at)
        for key in ("characters", "animals")
        for index, entry in each_copy(getattr(player, key) or ())
    ]
    unlabelled = Counter(fold(piece.name) for entry, piece, _ in entries if entry.id is None)
    taken: set[str] = set()
    for entry, piece, at in entries:
        wild = at[2] == "animals"
        require_kind(piece, ("animal" if wild else "character",), at)
        label = new_label(taken, piece.name, entry.id, unlabelled[fold(piece.name)] > 1, at, start=1)
        taken.add(fold(label))
        unit = _unit(match, name, label, entry, piece, at)
        health = piece.card.health if entry.health is None else entry.health
        if health is not None:
            match.state.health[unit.ref] = health
        if health == 0:
            match.state.change_mat(name, graveyard=match.state.mats[name].graveyard + unit.attached)
            unit = unit.fallen()
        elif wild and entry.spot == "row":
            raise BoardError(at, 'an animal lives on a plot. Add:\nspot = "north" or "south"')
        match.state.units[unit.ref] = unit


def _unit(
    match: Match, owner: str, label: str, entry: board.Character | board.Animal, piece: Piece, at: Key
) -> Unit:
    unit = Unit(
        owner,
        label,
        piece,
        at,
        entry.max_health or piece.card.health,
        spot=entry.spot,
        bleeding=entry.bleeding,
        knocked_out=entry.knocked_out or entry.wakes_in is not None,
        wakes_in=entry.wakes_in,
    )
    if isinstance(entry, board.Animal):
        return unit._replace(wild=True, active=entry.active)
    tank = piece.card.tank if entry.tank is None else entry.tank
    return unit._replace(own_tank=tank, attached=_pieces(match, entry.attached, *at, "attached"))


def _tap(match: Match, name: str, player: board.Player) -> None:
    """Leave out of the player's purse the cards that the board shows tapped."""
    held = [("", player.pool or [])]
    for unit in match.state.standing(name):
        held.append((unit.name, (player.characters or [])[int(unit.at[-1])].attached))
    if any(copy.tapped for _, pile in held for copy in pile):
        sources = [Source("", piece) for piece in _counted_energy(player)]
        for bearer, pile in held:
            sources += [Source(bearer, piece) for piece in _pieces(match, [c for c in pile if not c.tapped])]
        match.state.change_mat(name, purses=energy.purse_of(sources))


def _fouls(match: Match, name: str) -> capacity.Fouls:
    state, spec = match.state, match.board
    mat = state.mats[name]
    for unit in state.standing(name):
        if unit.attached:
            yield from capacity.gear(match, unit, (*unit.at, "attached"))
    yield from capacity.pool(match, name, mat.pool or ())
    for spot in SPOTS:
        yield from capacity.spots(match, name, spot)
        if mat.plot(spot):
            yield from capacity.stock(match, name, spot)
    for piece in dict.fromkeys(mat.deck or ()):
        if not set(piece.card.kinds).intersection(MAIN_KINDS):
            yield FoulPlay(rules.SIDE_ONLY, name, f"{piece.name} cannot be in {name}'s main deck")
    if mat.side_deck and not piles.side_decks_allowed(match):
        message = f"{name} has a side deck in a Quick game (if both agreed, add side_decks = true)"
        yield FoulPlay(rules.QUICK_GAME, name, message)
    if mat.side_deck and len(mat.side_deck) > rules.SIDE_DECK_SIZE:
        yield FoulPlay(rules.SIDE_DECK, name, f"{name}'s side deck has {len(mat.side_deck)} cards")
    opening = spec.turn and spec.turn[0].number == 1 and not spec.last_turn
    if opening and mat.hand is not None and (held := len(mat.hand) + mat.unseen) != rules.OPENING_HAND_SIZE:
        yield FoulPlay(rules.OPENING_HAND, name, f"{name} starts with a hand of {held}, not five")
