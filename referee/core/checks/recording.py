"""Work out the expectations that would make a board pass, and write them into it."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, cast, get_args

from referee.core.boards.board import Board, scope_of
from referee.core.boards.expectation import asked, expect_tables, headline, missed_in
from referee.core.checks.batch import Done, Job
from referee.core.checks.checking import Checked, Held, UnlocatedFailure, hold
from referee.core.errors import InputError, Key, Problem
from referee.core.files.editing import Edit, Hunk, adding, edited, hunks, replacing
from referee.core.files.locate import as_written
from referee.core.files.reading import Document, refuse_too_large
from referee.core.files.validation import Problems
from referee.core.files.writing import write_file
from referee.core.names import fold
from referee.core.schema.common import Expect
from referee.core.schema.model import Model


class Recording(NamedTuple):
    """A board's new text, or else why it is `left` as it is."""

    old: str = ""
    new: str = ""
    hunks: tuple[Hunk, ...] = ()
    left: Checked | None = None


class Record(Job[Recording]):
    def board(self, document: Document) -> Done[Recording]:
        board = self.loader.load(document)
        held, libraries = hold(board), tuple(board.libraries)
        if held.status == "passed":
            return Done(document.name, "unchanged", libraries=libraries)
        if reasons := [each for each in held.failures if not _can_record(board, each)]:
            left = held._replace(failures=reasons).checked(board)
            return Done(document.name, "left", Recording(left=left), libraries=libraries)
        try:
            edits = _edits(board, held)
        except KeyError:
            raise _no_place(document) from None
        text = edited(document.text, edits)
        _prove(board, held, text)
        found = Recording(document.text, text, tuple(hunks(document.text, edits)))
        return Done(document.name, "recorded", found, libraries=libraries)


def save(file: str, recording: Recording) -> None:
    """Replace a board, unless someone has changed it since it was read. Raises InputError."""
    try:
        held = Path(file).read_bytes()
    except OSError as error:
        raise InputError([Problem(f"cannot read this file: {error.strerror}", file)]) from None
    if held.removeprefix(codecs.BOM_UTF8) == recording.new.encode():
        return  # The run has met it before, under another name.
    if held.removeprefix(codecs.BOM_UTF8) != recording.old.encode():
        raise InputError([Problem("this file changed during the run, so it was not replaced", file)])
    mark = "\ufeff" if held.startswith(codecs.BOM_UTF8) else ""
    write_file(Path(file), mark + recording.new, force=True, wait=False)


def _can_record(board: Board, failure: UnlocatedFailure) -> bool:
    """A foul that the board did not expect is never written in, and a figure that is gone cannot be."""
    key = failure.key
    if failure.actual is None or key[0] == "players" or (key[0] == "turn" and len(key) < 3):
        return False
    if key[-1] == "legal" and key[:-1] in expect_tables(board.spec):
        return bool(failure.actual)
    if key[-1] == "fouls" and key[:-1] in expect_tables(board.spec):
        return set(failure.actual) <= set(failure.expected)
    expect = expect_tables(board.spec).get(key[:-1]) if key[-1] == "chance" else None
    return not (expect and _risks_a_foul(board, expect))


def _risks_a_foul(board: Board, expect: Expect) -> bool:
    from referee.core.analysis.odds import odds

    return expect.legal is None and expect.fouls is None and bool(odds(board).fouls)


def _edits(board: Board, held: Held) -> list[Edit]:
    document = board.document
    if held.status == "no expectation":
        table = headline(board.game, held.ledger.outcome, bool(board.spec.turn))
        return adding(document, "expect", table if any(asked(table)) else {"legal": True})
    edits = []
    tables = expect_tables(board.spec)
    for at, missed in held.missed.items():
        for key, _, actual in missed:
            written = (*at, *_as_spelt(tables[at], _at(document, at), key[len(at) :]))
            edits += replacing(document, written, _at(document, written), actual)
    return edits


def _as_spelt(read: Any, table: Any, key: Key) -> Iterator[str]:
    """A key as the file has it, which may be in another of its model's spellings. Raises KeyError."""
    for part in map(str, key):
        spelt = read.spelt if isinstance(read, Model) else fold
        written = {spelt(each): each for each in table}[spelt(part)]
        yield written
        read, table = getattr(read, part) if isinstance(read, Model) else read[part], table[written]


def _no_place(document: Document) -> InputError:
    return InputError(
        [Problem("its `expect` is written in a way that cannot be updated. Edit it", document.name)]
    )


def _at(document: Document, key: Key) -> Any:
    value: Any = document.data
    for part in as_written(value, key):
        value = value[part]
    return value


def _prove(board: Board, held: Held, text: str) -> None:
    """Read the new text back: its changed tables must be valid, and must hold."""
    name = board.document.name
    refuse_too_large(name, text)
    refusal = _no_place(board.document)
    tables = {at: type(expect) for at, expect in expect_tables(board.spec).items() if held.missed.get(at)}
    try:
        document = Document(name, text)
    except InputError:
        raise refusal from None
    scope = scope_of(board.game, board.spec.players, board.cards)
    for at, model in (tables or {("expect",): _expect_model(board)}).items():
        expect = Problems().validate(model, _at(document, at), document, at, scope)
        if expect is None or (expect.chance is None and missed_in(held.ledger, expect, at)):
            raise refusal


def _expect_model(board: Board) -> type[Expect]:
    model: Any = type(board.spec).model_fields["expect"].annotation
    while inside := get_args(model):
        model = inside[0]
    return cast(type[Expect], model)
