"""A change to a board's cards or house rules, and the turns that must be played again for it."""

from typing import Any

from referee.core.boards.board import Board
from referee.core.boards.expectation import expect_tables, failed_expectations
from referee.core.engine.ledger import Ledger
from referee.core.errors import Key
from referee.core.files.library import Entry
from referee.core.names import fold, toml_key
from referee.core.prompt.position import Position
from referee.core.text.errors import Refused


def revised(position: Position, head: Board) -> Position | None:
    """The same turns under the cards and rulings of `head`, played again from the first that they touch.

    None where a name has come to mean another card, so that the turns must be read again too.
    """
    old = position.board
    names = {name for entry in _changed_cards(old, head) for name in _names(entry)}
    if any(_meaning(old, name) not in (None, _meaning(head, name)) for name in names):
        return None
    cards = set(map(fold, names))
    rulings = {id for id in {*old.readings, *head.readings} if old.readings.get(id) != head.readings.get(id)}
    board = head._replace(
        spec=head.spec.model_copy(update={"turn": old.spec.turn, "expect": old.spec.expect})
    )
    kept = None
    for each in position.history():
        if each.asked_cards & cards or each.asked_rulings & rulings:
            break
        kept = each.under(board, kept)
    return Position.of(board, position.words, kept)


def check_expectations(before: Position, after: Position) -> None:
    """Refuses a change that makes an `expect` false."""
    if expect_tables(after.board.spec):
        old, new = _failures(before), _failures(after)
        for key in new.keys() - old.keys():
            raise Refused(f"that would undo what the board expects ({toml_key(*key)}: {new[key]})")


def _failures(position: Position) -> dict[Key, str]:
    whole, (start, *turns) = Ledger(), position.history()
    whole.outcome_at_start, whole.outcome = start.outcome, position.outcome
    whole.turns = [each.table.ledger.turns[-1] for each in turns]
    return dict(failed_expectations(position.board.spec, whole))


def _changed_cards(old: Board, new: Board) -> list[Entry[Any]]:
    """Both definitions of each card that differs. Only the board's own can."""
    changed: list[Entry[Any]] = []
    for key in {*old.spec.cards, *new.spec.cards}:
        was, now = old.cards.peek(key), new.cards.peek(key)
        if not (was and now and was.key == now.key and was.data == now.data):
            changed += filter(None, (was, now))
    return changed


def _names(entry: Entry[Any]) -> list[str]:
    return [entry.key, *entry.names, *entry.card.aliases]


def _meaning(board: Board, name: str) -> str | None:
    try:
        return board.game.find_card(board.cards, name)
    except ValueError:
        return None
