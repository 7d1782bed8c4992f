"""From a board to the state in which its first turn starts."""

from collections import Counter
from collections.abc import Iterator

from referee.core.boards.expectation import expect_tables
from referee.core.errors import BoardError, Key
from referee.core.files.validation import explain
from referee.core.legacy import Table
from referee.core.names import fold
from referee.core.schema.common import each_copy
from referee.games.fusion_world import rules
from referee.games.fusion_world.conditions import KINDS
from referee.games.fusion_world.naming import UNKNOWN, fitting, no_such_card, number_of
from referee.games.fusion_world.picks import RESERVED, WORDS, Picks
from referee.games.fusion_world.schema.board import Action, Choices, FusionBoard, FusionCopy, Move, Player
from referee.games.fusion_world.schema.cards import FusionCard, Side
from referee.games.fusion_world.state import Mod, Piece, Seat, State
from referee.games.fusion_world.wording import PLACES

STARTING_LIFE = 8


def set_up(board: FusionBoard, table: Table[FusionCard]) -> State:
    """Lay out the board, and record its set-up fouls."""
    one, two = seats = [Seat(name) for name in board.players]
    one.opponent, two.opponent = two, one
    state = State(table, seats)
    state.picks = Picks([], ())
    _complete_cards(state, board)
    for seat in seats:
        _seat(state, seat, board.players[seat.name])
        _judge_areas(state, seat)
    _check_words(state, board)
    if previous := board.previous:
        state.player = seat_of(state, previous.player).opponent
        state.number = previous.number
        state.result = {key: value for key, value in previous.written().items() if key not in _TURN_KEYS}
    elif board.turn:
        state.player = seat_of(state, board.turn[0].player)
        waiting = state.player.opponent
        has_played = waiting.areas["battle"].cards or waiting.energy or waiting.rested_energy
        state.may_be_first = not has_played and waiting.life in (None, STARTING_LIFE)
    return state


_TURN_KEYS = ("player", "number")


def seat_of(state: State, name: str) -> Seat:
    return next(seat for seat in state.seats if seat.name == name)


def _complete_cards(state: State, board: FusionBoard) -> None:
    for typed, stated in board.stated.items():
        try:
            key = number_of(state.table.cards, typed)
        except ValueError as error:
            raise BoardError(("stated", typed), explain(error)) from None
        card = state.definition(key)
        if stated.skills is not None:
            answered = {when for skill in stated.skills for when in skill.when}
            # One that is not written out stays as a blank, so that its card can still be used.
            kept = [each for each in card.skills if not (each.unread and answered.intersection(each.when))]
            skills = [each.model_copy(update={"unread": ""}) for each in kept] + stated.skills
            card = card.model_copy(update={"skills": skills})
        if stated.awakened is not None:
            card = card.model_copy(update={"awakened": stated.awakened})
        state.definitions[key] = card


def _seat(state: State, seat: Seat, player: Player) -> None:
    at = ("players", seat.name)
    seat.life, seat.markers = player.life, player.markers
    if player.energy is not None or player.rested_energy is not None:
        seat.energy = +Counter[str](player.energy or {})
        seat.rested_energy = +Counter[str](player.rested_energy or {})
        seat.markers = player.markers or 0
    if player.leader:
        if player.leader.copies > 1:
            raise BoardError((*at, "leader"), "a player has one Leader")
        seat.leader = _piece(state, seat, "leader", player.leader, (*at, "leader"))
    seat.battle_given = player.battle is not None
    for name in ("battle", "hand", "drop", "deck"):
        pile, area = getattr(player, name), seat.areas[name]
        area.tracked = pile is not None or name == "battle"
        area.cards = [
            _piece(state, seat, name, copy, (*at, name, index)) for index, copy in each_copy(pile or [])
        ]


def _piece(state: State, seat: Seat, area: str, copy: FusionCopy, at: Key) -> Piece:
    if copy.figures:
        card = copy.figures
        if copy.awakened and not card.awakened:
            # The figures typed are those of the side that is face up.
            face = {key: getattr(card, key) for key in Side.model_fields}
            card = card.model_copy(update={"awakened": Side.model_construct(**face)})
        piece = Piece(seat, area, card.name or copy.id or "unnamed", card)
        piece.inline = at
    elif copy.card and copy.card != UNKNOWN:
        piece = Piece(seat, area, copy.card, state.definition(copy.card))
    else:
        piece = Piece(seat, area)
    if piece.in_play and not piece.known:
        raise BoardError(at, "a card in play is face up: give its number, or its figures")
    if copy.awakened and area != "leader":
        raise BoardError((*at, "awakened"), "only a Leader awakens")
    if not piece.in_play and (copy.rested or copy.used or copy.effects):
        raise BoardError(at, "rested, used and effects are for cards in play")
    piece.rested, piece.awakened = copy.rested, copy.awakened
    if copy.id is not None:
        _claim_id(state, copy.id, (*at, "id"))
        piece.id = copy.id
    if copy.used:
        piece.used = set(range(len(piece.side.skills)))
    piece.mods = [
        Mod(kind, value, each.source, each.after, each.after + each.turns - 1)
        for each in copy.effects
        for kind, value in each.changes
        if each.turns
    ]
    return piece


def _claim_id(state: State, id: str, at: Key) -> None:
    if fold(id) in state.ids:
        raise BoardError(at, f'two cards have the id "{id}"')
    if fold(id) in RESERVED or state.table.cards.find(id):
        raise BoardError(at, f'"{id}" already means something in an action. Choose another id')
    state.ids.add(fold(id))


def _judge_areas(state: State, seat: Seat) -> None:
    def foul(piece: Piece, place: str) -> None:
        message = f"{seat.name}'s {piece.key} is {KINDS[piece.card.kind]}, which cannot be in {place}"
        state.ledger.foul(rules.AREAS, seat.name, message)

    leader = seat.leader
    if leader and leader.card.kind != "leader" and "kind" in leader.card.model_fields_set:
        foul(leader, "the Leader Area")
    for name, area in seat.areas.items():
        for piece in area.cards:
            loose = name == "battle" and piece.kind == "extra" and not piece.stays
            if loose or piece.kind in ("leader", "list"):
                foul(piece, PLACES[name])
    if sum("field" in piece.card.keywords for piece in seat.in_play) > 1:
        state.ledger.foul(rules.FIELD, seat.name, f"{seat.name} has more than one Field")


def _check_words(state: State, board: FusionBoard) -> None:
    """A mistyped card is an error wherever it stands, and never a foul."""
    everywhere = [piece for seat in state.seats for area in seat.areas.values() for piece in area.cards]
    labels = [piece.key for piece in everywhere + state.in_play if piece.inline]
    words: list[tuple[Key, str]] = []
    for index, turn in enumerate(board.turn):
        if turn.charge is not None:
            words.append((("turn", index, "charge"), turn.charge))
        if turn.end:
            words += _words(state, turn.end, ("turn", index, "end"))
        for place, action in enumerate(turn.action):
            words += _words(state, action, ("turn", index, "action", place))
    fine = {*RESERVED, *state.ids, *map(fold, labels)}
    for at, expect in expect_tables(board).items():
        for key in ("battle", "rested"):
            for name, cards in (getattr(expect, key) or {}).items():
                words += [((*at, key, name, place), card) for place, card in enumerate(cards)]
    for key_path, word in words:
        if fold(word) not in fine:
            if not fitting(state.table.cards, word):
                error = no_such_card(state.table.cards, word, *WORDS, *labels, *sorted(state.ids))
                raise BoardError(key_path, explain(error))
            fine.add(fold(word))


def _words(state: State, choices: Choices, at: Key) -> Iterator[tuple[Key, str]]:
    for key in ("play", "use", "combo", "attack", "target"):
        if (word := getattr(choices, key, None)) is not None:
            yield (*at, key), word
    for key in ("choose", "order", "blocker"):
        yield from (((*at, key, index), word) for index, word in enumerate(getattr(choices, key, ())))
    if isinstance(choices, Move) and choices.id is not None:
        _claim_id(state, choices.id, (*at, "id"))
    if isinstance(choices, Action):
        for key, moves in (("offense", choices.offense), ("defense", choices.defense)):
            for index, move in enumerate(moves):
                yield from _words(state, move, (*at, key, index))
