"""Hold one board to its expectations."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, cast

from referee.core.boards.board import Board
from referee.core.boards.expectation import Mismatch, expect_tables, in_words, missed_in, turn_of
from referee.core.boards.loader import Loader
from referee.core.checks.batch import Batch, Done, Job
from referee.core.engine.ledger import Foul, Ledger, Step
from referee.core.engine.position import AnyTable
from referee.core.errors import Key, Problem
from referee.core.files.reading import Document
from referee.core.schema.common import Expect

if TYPE_CHECKING:
    from referee.core.checks.coverage import Exercised

Status = Literal["passed", "failed", "error", "no expectation", "library", "skipped"]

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
    exercised: "Exercised | None" = None

    @classmethod
    def of(cls, done: "Done[Checked]") -> "Checked":
        return done.result or cls(done.file, cast(Status, done.status), errors=done.errors)

    @property
    def problems(self) -> list[Problem]:
        return [*self.errors, *(failure.problem for failure in self.failures)]


class UnlocatedFailure(NamedTuple):
    """A failure before its line has been sought."""

    key: Key
    message: str
    expected: Any = True
    actual: Any = False


class Held(NamedTuple):
    """A board, played and held to its expectations."""

    status: Status
    failures: list[UnlocatedFailure]
    missed: dict[Key, list[Mismatch]]
    """By table."""
    ledger: Ledger
    table: AnyTable | None
    """The last, unless a `chance` left the board unplayed, or played in part."""

    def checked(self, board: Board) -> Checked:
        document, title = board.document, board.spec.title
        if not self.failures:
            return Checked(document.name, self.status, title)
        failures = [Failure(document.problem(key, text), *values) for key, text, *values in self.failures]
        certain = {at: [m for m in found if m.key[-1] != "chance"] for at, found in self.missed.items()}
        steps = _behind(certain, self.ledger)
        return Checked(document.name, "failed", title, failures, (), self.ledger.fouls, steps)


class Check(Job[Checked]):
    def __init__(self, loader: Loader, coverage: bool = False) -> None:
        super().__init__(loader)
        self.coverage = coverage

    def board(self, document: Document) -> Done[Checked]:
        board = self.loader.load(document)
        held = hold(board)
        checked = held.checked(board)
        if self.coverage:
            from referee.core.checks.coverage import exercised_by

            checked = checked._replace(exercised=exercised_by(board, held.table, self.loader))
        return Done(document.name, checked.status, checked, libraries=tuple(board.libraries))

    def why_nothing_was_done(self, batch: Batch[Checked]) -> str:
        if batch.counts["passed"] or batch.counts["failed"]:
            return ""
        if batch.boards:
            return "nothing was checked: no board has an [expect] table with a key in it"
        if batch.has_folder or not batch.files:
            return (
                "nothing was checked: no board was found. To validate only card libraries, name their files"
            )
        return ""


def check(board: Board) -> Checked:
    return hold(board).checked(board)


def hold(board: Board) -> Held:
    """Compare `[expect]`, and each turn's `expect`, with what the rules make of the board."""
    spec = board.spec
    tables = expect_tables(spec)
    certain = [at for at, expect in tables.items() if expect.chance is None]

    ledger, table = Ledger(), None
    with board.located():
        if len(certain) == len(tables):
            table = board.play()
            ledger = table.ledger
        elif certain:
            # Later turns may leave dice unrolled, so play only as far as is asked.
            asked = spec.model_copy(update={"turn": spec.turn[: turn_of(certain[-1])]})
            ledger = board._replace(spec=asked).play().ledger
        missed = {
            at: missed_in(ledger, expect, at) if expect.chance is None else _missed_chance(board, expect, at)
            for at, expect in tables.items()
        }
    failures = [
        UnlocatedFailure(m.key, in_words(m, ledger), *m[1:]) for found in missed.values() for m in found
    ]
    if ("expect",) not in tables and ledger.fouls:
        failures += _unnamed_foul(ledger.fouls[0], tables)
    elif ("expect",) not in tables and len(certain) < len(tables):
        failures += _possible_foul(board, tables)
    status: Status = "failed" if failures else "passed" if tables else "no expectation"
    return Held(status, failures, missed, ledger, table)


def _missed_chance(board: Board, expect: Expect, at: Key) -> list[Mismatch]:
    from fractions import Fraction

    from referee.core.analysis.odds import chance

    wanted = Fraction("".join(str(expect.chance).split()))
    actual = chance(board, turn_of(at))
    return [] if actual == wanted else [Mismatch((*at, "chance"), str(wanted), str(actual))]


def _unnamed_foul(foul: Foul, tables: dict[Key, Expect]) -> list[UnlocatedFailure]:
    """A foul fails a board unless the `expect` of the foul's own turn has had its say."""
    at: Key = ("turn", foul.turn - 1) if foul.turn else ("players", foul.player)
    if ((*at, "expect") if foul.turn else ("expect_at_start",)) in tables:
        return []
    return [UnlocatedFailure(at, f"a foul that no `expect` names: {foul.rule.id}")]


def _possible_foul(board: Board, tables: dict[Key, Expect]) -> list[UnlocatedFailure]:
    """`_unnamed_foul`, where dice are left unrolled."""
    from referee.core.analysis.odds import chance

    if any(expect.legal is False or expect.fouls for expect in tables.values()):
        return []
    if (risk := 1 - chance(board)) == 0:
        return []
    return [UnlocatedFailure(("turn",), f"a foul that no `expect` names has the chance {risk}")]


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
