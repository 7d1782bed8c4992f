"""Which rulings decided a board: what each other reading would give, and in which turn."""

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from referee.core.boards.changes import Change, changes_between
from referee.core.engine.ledger import Foul, Ledger, Outcome, TurnRecord
from referee.core.errors import BoardError
from referee.core.rules import Readings, Ruling


class Alternative(NamedTuple):
    """What another reading would make of the board: an outcome, or what it `needs` to have one."""

    reading: str
    outcome: Outcome | None
    disputes: dict[int, list[Change]]
    """The figures in dispute after each turn that the ruling decides, with this reading's as `new`.

    The set-up is turn 0.
    """
    at_the_end: tuple[Change, ...] = ()
    foul: Foul | None = None
    """A foul that only this reading has."""
    needs: str = ""


class Decided(NamedTuple):
    """A ruling that changed this board's outcome."""

    ruling: Ruling
    reading: str
    alternatives: list[Alternative]

    @property
    def turn(self) -> int:
        """The first turn that it decided."""
        return min(turn for other in self.alternatives for turn in other.disputes)

    def in_turn(self, turn: int) -> "Decided":
        others = [other for other in self.alternatives if turn in other.disputes]
        return self._replace(
            alternatives=[
                other._replace(disputes={turn: other.disputes[turn]}, at_the_end=()) for other in others
            ]
        )


def deciding_rulings(
    readings: Readings, ledger: Ledger, replay: Callable[[Readings], Ledger]
) -> list[Decided]:
    """Play again under each other reading of the rulings that were asked about, one at a time."""
    found = []
    for ruling in list(readings.touched.values()):
        taken, alternatives = readings[ruling], []
        for reading in (each for each in ruling.readings if each != taken):
            try:
                other = replay(Readings({**readings.chosen, ruling.id: reading}))
            except BoardError as error:
                turn = int(error.key[1]) + 1 if error.key[:1] == ("turn",) and error.key[1:] else ledger.turn
                alternatives.append(Alternative(reading, None, {turn or 0: []}, needs=error.needs))
                continue
            if any(changes_between(ledger.outcome, other.outcome)):
                alternatives.append(_alternative(reading, ledger, other))
        if alternatives:
            found.append(Decided(ruling, taken, alternatives))
    return found


def _alternative(reading: str, ledger: Ledger, other: Ledger) -> Alternative:
    if other.outcome["fouls"] != ledger.outcome["fouls"]:
        foul = next((foul for foul in other.fouls if foul not in ledger.fouls), None)
        turn = min(each.turn or 0 for each in (*other.fouls, *ledger.fouls))
        return Alternative(
            reading, other.outcome, {turn: []}, foul=foul if ((foul and foul.turn) or 0) == turn else None
        )
    # An outcome lists its headline figures first, and the later ones mostly follow from them.
    differing = list(
        dict.fromkeys(str(each.key[0]) for each in changes_between(ledger.outcome, other.outcome))
    )
    keys = [key for key in differing if key in (differing[0], "winners")]
    disputes: dict[int, list[Change]] = {}
    for ours, theirs in zip(ledger.turns, other.turns, strict=False):
        changes = _changes(ours.outcome, theirs.outcome, keys)
        if changes and (not disputes or _totals_differ(ours, theirs)):
            disputes[ours.number] = changes
    at_the_end = _changes(ledger.outcome, other.outcome, keys)
    return Alternative(reading, other.outcome, disputes or {ledger.turn or 0: at_the_end}, tuple(at_the_end))


def _totals_differ(ours: TurnRecord, theirs: TurnRecord) -> bool:
    return any(
        not (one and other) or one.total != other.total
        for one, other in zip_longest(ours.steps, theirs.steps)
    )


def _changes(ours: Outcome, theirs: Outcome, keys: list[str]) -> list[Change]:
    return [change for key in keys for change in changes_between(ours.get(key), theirs.get(key), key)]
