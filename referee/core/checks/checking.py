"""Hold one board to its expectations."""

import re
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from referee.core.boards.board import Board
from referee.core.boards.expectation import Mismatch, expect_tables, in_words, missed_in, turn_of
from referee.core.boards.loader import Loader
from referee.core.engine.ledger import Foul, Ledger, Step
from referee.core.errors import InputError, Key, Problem
from referee.core.files.reading import Document, display_name
from referee.core.schema.common import Expect, is_library

Status = Literal["passed", "failed", "error", "no expectation", "library"]

_STEPS_FOR_ONE = 6
_STEPS_IN_ALL = 12


class Failure(NamedTuple):
    """An expectation that does not hold."""

    problem: Problem
    expected: Any
    actual: Any


class Checked(NamedTuple):
    """What became of one file. Only a failure carries a breakdown, so a batch's results stay small."""

    file: str
    status: Status
    title: str = ""
    failures: Sequence[Failure] = ()
    errors: Sequence[Problem] = ()
    fouls: Sequence[Foul] = ()
    steps: Sequence[tuple[int, Step]] = ()
    """The part of the breakdown behind the failures. Each step has its turn, 0 for the set-up."""

    @property
    def problems(self) -> list[Problem]:
        return [*self.errors, *(failure.problem for failure in self.failures)]


def check_file(loader: Loader, path: str) -> Checked:
    """Check a board, or validate a card library. Bad input is a result, so that a batch goes on."""
    try:
        document = Document.read(path)
        if is_library(document.data):
            loader.library(document)
            return Checked(document.name, "library")
        return check(loader.load(document))
    except InputError as error:
        return Checked(display_name(path), "error", errors=error.problems)


def check(board: Board) -> Checked:
    """Compare `[expect]`, and each turn's `expect`, with what the rules make of the board."""
    spec, file = board.spec, board.document.name
    tables = expect_tables(spec)
    certain = {at: expect for at, expect in tables.items() if expect.chance is None}

    failures: list[Failure] = []
    ledger = Ledger()
    with board.located():
        if len(certain) == len(tables):
            ledger = board.play().ledger
        elif certain:
            # Later turns may leave dice unrolled, so play only as far as is asked.
            asked = spec.model_copy(update={"turn": spec.turn[: turn_of(list(certain)[-1])]})
            ledger = board._replace(spec=asked).play().ledger
        missed = {at: missed_in(ledger, expect, at) for at, expect in certain.items()}
        for at, expect in tables.items():
            found = missed[at] if at in missed else _missed_chance(board, expect, at)
            failures += [_failure(board, ledger, each) for each in found]
    if not tables:
        return Checked(file, "no expectation", spec.title, fouls=ledger.fouls)
    if not spec.expect and ledger.fouls:
        failures += _unnamed_foul(board, ledger.fouls[0], tables)
    elif not spec.expect and len(certain) < len(tables):
        failures += _possible_foul(board, tables)
    if not failures:
        return Checked(file, "passed", spec.title)
    return Checked(file, "failed", spec.title, failures, (), ledger.fouls, _behind(missed, ledger))


def _missed_chance(board: Board, expect: Expect, at: Key) -> list[Mismatch]:
    from fractions import Fraction

    from referee.core.analysis.odds import chance

    wanted = Fraction("".join(str(expect.chance).split()))
    actual = chance(board, turn_of(at))
    return [] if actual == wanted else [Mismatch((*at, "chance"), str(wanted), str(actual))]


def _failure(board: Board, ledger: Ledger, mismatch: Mismatch) -> Failure:
    problem = board.document.problem(mismatch.key, in_words(mismatch, ledger))
    return Failure(problem, mismatch.expected, mismatch.actual)


def _unnamed_foul(board: Board, foul: Foul, tables: dict[Key, Expect]) -> list[Failure]:
    """A foul fails a board unless the `expect` of the foul's own turn has had its say."""
    at: Key = ("turn", foul.turn - 1) if foul.turn else ("players", foul.player)
    if (*at, "expect") in tables:
        return []
    return [
        Failure(board.document.problem(at, f"a foul that no `expect` names: {foul.rule.id}"), True, False)
    ]


def _possible_foul(board: Board, tables: dict[Key, Expect]) -> list[Failure]:
    """`_unnamed_foul`, where dice are left unrolled."""
    from referee.core.analysis.odds import chance

    if any(expect.legal is False or expect.fouls for expect in tables.values()):
        return []
    if (risk := 1 - chance(board)) == 0:
        return []
    problem = board.document.problem(("turn",), f"a foul that no `expect` names has the chance {risk}")
    return [Failure(problem, True, False)]


def _behind(missed: dict[Key, list[Mismatch]], ledger: Ledger) -> list[tuple[int, Step]]:
    """For each table that failed: its last steps, since the table before, that touch the names in it."""
    turns = [ledger.setup, *(turn.steps for turn in ledger.turns)]
    shown: dict[tuple[int, Step], None] = {}
    first = 0
    for at, found in missed.items():
        turn = turn_of(at)
        last = len(turns) - 1 if turn is None else min(turn, len(turns) - 1)
        keys = [each.key[len(at) :] for each in found]
        # A foul's own message explains it better than any step.
        keys = [key for key in keys if key and not (ledger.fouls and key[0] in ("legal", "fouls"))]
        if keys:
            names = {part for key in keys for part in key[1:] if isinstance(part, str)}
            steps = [(number, step) for number in range(min(first, last), last + 1) for step in turns[number]]
            named = [each for each in steps if _mentions(each[1], names)] or steps
            summed = [each for each in named if each[1].lines]
            chosen = summed if summed and len(named) > _STEPS_FOR_ONE else named
            shown |= dict.fromkeys(chosen[-_STEPS_FOR_ONE:])
        first = last + 1
    return list(shown)[:_STEPS_IN_ALL]


def _mentions(step: Step, names: set[str]) -> bool:
    """A target may be a thing of a player's, such as "Bo's castle"."""
    heading = f"{step.actor}\n{step.title}\n{step.target}"
    return any(name in heading and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", heading) for name in names)
