"""A mistyped card is an error wherever it stands on a board, and never a foul."""

from collections.abc import Iterator, Mapping

from referee.core.boards.expectation import expect_tables
from referee.core.errors import BoardError, Key
from referee.core.files.validation import explain
from referee.core.names import fold
from referee.games.fusion_world.engine.position import Table
from referee.games.fusion_world.schema.board import Action, Adjustment, Board, BoardMove, Choices
from referee.games.fusion_world.schema.naming import fitting, no_such_card
from referee.games.fusion_world.script.references import ANSWERS, NUMBERED, PLACE_WORDS, WORDS

_RESERVED = frozenset(map(fold, WORDS))
_LISTS = ("battle", "rested", "hand_cards", "deck_cards", "drop")


def claim_id(table: Table, ids: frozenset[str], id: str, at: Key) -> frozenset[str]:
    if fold(id) in ids:
        raise BoardError(at, f'two cards have the id "{id}"')
    if fold(id) in _RESERVED or table.cards.find(id):
        raise BoardError(at, f'"{id}" already means something in an action. Choose another id')
    return ids | {fold(id)}


def check_words(table: Table, board: Board, labels: list[str]) -> None:
    """`labels` are the names of the cards that the board gives by their figures."""
    words, ids = list(_board_words(board)), table.position.ids
    for at, word in words:
        if at[-1] == "id":
            ids = claim_id(table, ids, word, at)
    fine = {*_RESERVED, *ids, *map(fold, labels)}
    for at, word in words:
        is_pick = at[-2] == "choose" and (fold(word) in (*PLACE_WORDS, *ANSWERS) or word.isdecimal())
        if is_pick or fold(word) in fine or fitting(table.cards, word):
            continue
        numbered = NUMBERED.fullmatch(word)
        if not (numbered and (fold(numbered[1]) in fine or fitting(table.cards, numbered[1]))):
            raise BoardError(at, explain(no_such_card(table.cards, word, *WORDS, *labels, *sorted(ids))))


def _board_words(board: Board) -> Iterator[tuple[Key, str]]:
    for index, turn in enumerate(board.turn):
        if turn.charge is not None:
            yield ("turn", index, "charge"), turn.charge
        yield from _adjusted(turn.adjust, ("turn", index, "adjust"))
        if turn.end:
            yield from _words(turn.end, ("turn", index, "end"))
        for place, action in enumerate(turn.action):
            yield from _words(action, ("turn", index, "action", place))
    for at, expect in expect_tables(board).items():
        for key in _LISTS:
            for name, cards in (getattr(expect, key) or {}).items():
                yield from (((*at, key, name, place), card) for place, card in enumerate(cards))


def _words(given: Choices, at: Key) -> Iterator[tuple[Key, str]]:
    values = vars(given)
    for key in ("play", "use", "combo", "attack", "target", "id"):
        if (word := values.get(key)) is not None:
            yield (*at, key), word
    for key in ("choose", "order", "blocker"):
        yield from (((*at, key, index), word) for index, word in enumerate(values.get(key, ())))
    if isinstance(given, BoardMove) and given.adjust:
        yield from _adjusted(given.adjust, (*at, "adjust"))
    if isinstance(given, Action):
        for key, moves in (("offense", given.offense), ("defense", given.defense)):
            for index, move in enumerate(moves):
                yield from _words(move, (*at, key, index))


def _adjusted(given: Mapping[str, Adjustment], at: Key) -> Iterator[tuple[Key, str]]:
    for player, change in given.items():
        yield (*at, player, "card"), change.card
        for verb in ("ko", "rest", "ready"):
            yield from (((*at, player, verb, n), word) for n, word in enumerate(getattr(change, verb)))
