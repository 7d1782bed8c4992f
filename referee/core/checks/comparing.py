"""How an erratum or a house rule changes a board: its outcome, old against new, and the lines responsible."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.core.boards.board import Board
from referee.core.boards.changes import Change, changes_between
from referee.core.boards.expectation import expect_tables, missed_in, turn_of
from referee.core.boards.loader import Loader
from referee.core.checks.batch import Batch, Done, Job
from referee.core.engine.ledger import Foul, Ledger, Line, Step
from referee.core.errors import InputError, Missing
from referee.core.files.reading import Document

_STEPS_SHOWN = 12


class StepChange(NamedTuple):
    """A step that differs, or that only one side has."""

    turn: int
    """0 for the set-up."""
    actor: str
    title: str
    target: str
    label: str
    old: int | None
    new: int | None
    lines: list[tuple[str, int | None, int | None]]
    """Each source whose counted amount differs, with the old amount and the new."""
    notes: list[tuple[str, bool]]
    """Each note that only one side has, and whether that is the new one."""


class Difference(NamedTuple):
    title: str
    old: str
    """The summary, or why there is none."""
    new: str
    changes: list[Change]
    steps: list[StepChange]
    more_steps: int = 0
    fouls: tuple[Foul, ...] = ()
    """Those that only the new side has."""


class _Ending(NamedTuple):
    summary: str
    figures: dict[str, Any]
    board: Board | None = None
    ledger: Ledger | None = None
    """None where dice are left unrolled, or there is no verdict."""
    error: InputError | None = None


class Diff(Job[Difference]):
    """Plays each board without the loader's `--cards` and `--ruling`, and with them."""

    def __init__(self, loader: Loader) -> None:
        super().__init__(loader)
        self.plain = Loader(loader.games, mixed=True)
        self.errata = {str(path) for path in loader.cards}

    def board(self, document: Document) -> Done[Difference]:
        old, new = _ending(self.plain, document), _ending(self.loader, document)
        if new.error and (old.error or any(each.file != document.name for each in new.error.problems)):
            raise new.error
        board = new.board or old.board
        assert board
        done = Done[Difference](
            document.name, "same", libraries=tuple(board.libraries), cards=self._met(board)
        )
        changes = [] if old.error or new.error else _changes(old, new)
        if not (changes or old.error or new.error):
            return done
        steps: list[StepChange] = []
        fouls: tuple[Foul, ...] = ()
        if old.ledger and new.ledger:
            steps = list(_steps(old.ledger, new.ledger))
            fouls = tuple(foul for foul in new.ledger.fouls if foul not in old.ledger.fouls)
        more = max(0, len(steps) - _STEPS_SHOWN)
        found = Difference(
            board.spec.title, old.summary, new.summary, changes, steps[:_STEPS_SHOWN], more, fouls
        )
        return done._replace(status="changed", result=found)

    def _met(self, board: Board) -> frozenset[tuple[str, str]]:
        entries = (each for entry in board.cards.looked_up() for each in entry.lineage if each.is_users)
        return frozenset(
            (each.document.name, each.key) for each in entries if each.document.name in self.errata
        )


def unused_cards(batch: Batch[Difference]) -> list[str]:
    """The cards of `--cards` that no board uses. A mistyped name must not pass for a harmless erratum."""
    loader = batch.job.loader
    entries = (
        entry for path in loader.cards for entry in loader.read_library(path, None).shelf.entries.values()
    )
    return (
        []
        if batch.counts["error"]
        else [e.key for e in entries if (e.document.name, e.key) not in batch.cards]
    )


def _ending(loader: Loader, document: Document) -> _Ending:
    board = None
    try:
        board = loader.load(document)
        with board.located():
            try:
                ledger = board.play().ledger
            except Missing as error:
                if error.kind != "roll":
                    raise
                return _by_chance(board)
    except InputError as error:
        first = error.problems[0]
        return _Ending(
            f"No verdict. {first._replace(file='', line=None)}".partition("\n")[0], {}, board, error=error
        )
    return _Ending(ledger.summary, ledger.outcome, board, ledger)


def _by_chance(board: Board) -> _Ending:
    from referee.core.analysis.odds import odds

    found = odds(board)
    figures = {
        "chance": None if found.chance is None else str(found.chance),
        "expected_damage": None if found.expected_damage is None else str(found.expected_damage),
        "results": {result.text: str(result.chance) for result in found.results},
        **_in_common([result.outcome for result in found.results]),
        "chance_of_damage": {str(amount): str(chance) for amount, chance in found.damage.items()},
    }
    return _Ending(found.summary, figures, board)


def _in_common(outcomes: list[Any]) -> Any:
    """What every result has. Their texts tell only what sets them apart."""
    first = outcomes[0]
    if all(isinstance(each, dict) for each in outcomes):
        return {key: _in_common([each.get(key) for each in outcomes]) for key in first}
    return first if all(each == first for each in outcomes) else None


def _changes(old: _Ending, new: _Ending) -> list[Change]:
    changes = list(changes_between(old.figures, new.figures))
    if (old.ledger is None) != (new.ledger is None):  # Only one side comes to a roll, and so has odds.
        return [each for each in changes if None not in (each.old, each.new)] or changes
    return changes or _on_the_way(old, new)


def _on_the_way(old: _Ending, new: _Ending) -> list[Change]:
    """A board that ends alike has still changed where an earlier `expect` would now fail, or hold."""
    if not (old.board and new.board and old.ledger and new.ledger):
        return []
    changes = []
    for at, expect in expect_tables(new.board.spec).items():
        if turn_of(at) is not None:
            with new.board.located():
                was, now = ({m.key: m for m in missed_in(e, expect, at)} for e in (old.ledger, new.ledger))
            for key, each in (was | now).items():
                values = [side[key].actual if key in side else each.expected for side in (was, now)]
                changes += [Change(key, *values)] if values[0] != values[1] else []
    return changes


def _steps(old: Ledger, new: Ledger) -> Iterator[StepChange]:
    """Turns that only one side played are left out: a foul or the end of the game accounts for them."""
    sides = [[each.setup, *(turn.steps for turn in each.turns)] for each in (old, new)]
    for turn, (before, after) in enumerate(zip(*sides, strict=False)):
        was, now = _by_heading(before), _by_heading(after)
        for heading in now | was:
            one, other = was.get(heading), now.get(heading)
            if one and other and one.lines == other.lines and one.notes == other.notes:
                continue
            lines = _lines(one.lines, other.lines) if one and other else []
            old_notes, new_notes = (
                [note.text for note in step.notes] if step else [] for step in (one, other)
            )
            notes = [(text, False) for text in old_notes if text not in new_notes]
            notes += [(text, True) for text in new_notes if text not in old_notes]
            if lines or notes or not (one and other):
                step = other or was[heading]
                totals = (one.total if one else None, other.total if other else None)
                label = step.label if step.lines else ""
                yield StepChange(turn, step.actor, step.title, step.target, label, *totals, lines, notes)


def _by_heading(steps: list[Step]) -> dict[tuple[object, ...], Step]:
    seen: Counter[tuple[str, ...]] = Counter()
    found: dict[tuple[object, ...], Step] = {}
    for step in steps:
        heading = (step.actor, step.title, step.target, step.label)
        seen[heading] += 1
        found[*heading, seen[heading]] = step
    return found


def _lines(old: list[Line], new: list[Line]) -> list[tuple[str, int | None, int | None]]:
    return [(str(key[0]), was, now) for key, was, now in changes_between(_amounts(old), _amounts(new))]


def _amounts(lines: list[Line]) -> dict[str, int]:
    amounts: dict[str, int] = {}
    for line in lines:
        if line.counted:
            name = (
                f"{line.source} ({line.group})" if line.group and line.source else line.source or line.group
            )
            amounts[name] = amounts.get(name, 0) + line.amount
    return amounts
