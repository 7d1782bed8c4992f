"""One question of `calc`, asked of each attacker, target, play and reply."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import prod
from typing import Any, NamedTuple

from referee.core import limits
from referee.core.analysis.calc import Calculator
from referee.core.analysis.chances import chance_data
from referee.core.boards.changes import changes_between
from referee.core.boards.verdict import Verdict
from referee.core.errors import InputError
from referee.core.rules import Ruling
from referee.core.text.errors import Refused
from referee.core.text.words import Question, Read

MOST_ROWS = 2_000
_AGAINST = "vs?|versus|against|into"
# The plus of "each cost 4+" joins nothing.
_EACH = re.compile(
    rf"(?i)\b(?:each|every)\s+([^,;&]+?)(?=\s*(?:[,;&]|(?<!\d)(?<!\dk)\+|\+\S|\b(?:and|then|{_AGAINST}|if)\b|$))"
)
_NAMES_A_TARGET = re.compile(rf"(?i)\b(?:{_AGAINST})\b")


class Row(NamedTuple):
    attacker: str
    target: str
    play: str
    reply: str
    damage: Fraction | None = None
    """The mean, where there are dice. None for a row that has no answer."""
    why_not: str = ""
    chance: Fraction | None = None
    amounts: Counter[str] = Counter()  # noqa: RUF012
    """What each source gives to the damage. Empty where there are dice."""
    rulings: Sequence[Ruling] = ()
    """Those that decided it."""
    note: str = ""
    """What `calc` would say first: what was assumed, or passed over."""


class Comparison(NamedTuple):
    game: str
    rows: list[Row]
    question: str
    """What the chances are of."""

    @property
    def first(self) -> Row | None:
        """The row that the others are held against: the first with an answer."""
        return next((row for row in self.rows if row.damage is not None), None)

    def difference(self, row: Row) -> Fraction | None:
        first = self.first
        return None if row.damage is None or not first or first.damage is None else row.damage - first.damage

    def differing_lines(self, row: Row) -> dict[str, int]:
        """How much more each source gives than in the first row."""
        if not (self.first and row.amounts):
            return {}
        changes = changes_between(row.amounts, self.first.amounts)
        return {str(key[0]): more for key, ours, theirs in changes if (more := (ours or 0) - (theirs or 0))}

    def to_dict(self) -> dict[str, Any]:
        return {"format": limits.FORMAT, "game": self.game, "rows": [self._row(row) for row in self.rows]}

    def _row(self, row: Row) -> dict[str, Any]:
        return {
            "attacker": row.attacker,
            "target": row.target,
            "play": row.play,
            "reply": row.reply,
            "legal": row.damage is not None,
            "damage": _number(row.damage),
            "difference": _number(self.difference(row)),
            "lines": [
                {"source": source, "amount": amount} for source, amount in self.differing_lines(row).items()
            ],
            **chance_data(row.chance),
            "rulings": [ruling.id for ruling in row.rulings],
            "reason": row.why_not or None,
            "note": row.note or None,
        }


def compared(calculator: Calculator, question: Question, instead: Sequence[str]) -> Comparison:
    """Each attacker against each target and reply, with the question's play and each of `instead`."""
    attackers = [each for typed in question.attacker or [""] for each in _expanded(calculator, typed)]
    targets = [each for typed in question.target or [""] for each in _expanded(calculator, typed)]
    replies = [each for typed in question.reply or [""] for each in _expanded(calculator, typed)]
    others = [each for typed in instead for each in _expanded(calculator, typed)]
    plays: list[Sequence[str]] = []
    if question.plays or not instead:
        parts = [_expanded(calculator, typed) for typed in question.plays]
        _within_limit(prod(map(len, parts)))
        plays += product(*parts)
    _within_limit(len(attackers) * len(targets) * (len(plays) + len(others)) * len(replies))

    reads = []
    for attacker, target in product(attackers, targets):
        one = question._replace(attacker=[attacker] if attacker else [], target=[target] if target else [])
        # A word that is not understood is a slip in the call, and stops it before any row is ruled on.
        reads += [(attacker, target, *each) for each in _each_play(calculator, one, plays, others, replies)]
        _within_limit(len(reads))

    rows, errors = [], []
    asked: dict[str, None] = {}
    for attacker, target, reply, (play, data) in reads:
        row = Row(attacker, target, play, reply, note=data.get("title", ""))
        try:
            result = calculator.ruled(data).result
        except InputError as error:
            errors.append(error)
            rows.append(row._replace(why_not=str(error)))
            continue
        if not result.legal:
            rows.append(row._replace(why_not=result.summary))
        elif isinstance(result, Verdict):
            rows.append(_with_verdict(calculator, row, result))
        else:
            asked |= {} if result.chance is None else {result.question: None}
            mean = result.expected_damage
            if mean is None:
                mean = sum(
                    (each.chance * calculator.words.damage(each.outcome) for each in result.results),
                    Fraction(),
                )
            rulings = [swing.ruling for swing in result.rulings]
            rows.append(row._replace(damage=mean, chance=result.chance, rulings=rulings))
    if len(errors) == len(rows):
        raise errors[0]
    return Comparison(calculator.game.id, rows, ", or in other rows ".join(asked))


def _each_play(
    calculator: Calculator,
    question: Question,
    plays: Sequence[Sequence[str]],
    others: Sequence[str],
    replies: Sequence[str],
) -> Iterator[tuple[str, Read]]:
    """Each play with each reply, for one attacker and one target."""

    def asked(play: Sequence[str], reply: str) -> Question:
        return question._replace(plays=play, reply=[reply] if reply else [])

    firsts: dict[str, list[Read]] = {reply: [] for reply in replies}
    for play, reply in product(plays, replies):
        firsts[reply].append(Read(" ".join(play), calculator.read(asked(play, reply))))
        yield reply, firsts[reply][-1]
    for typed, reply in product(others, replies):
        other = Read(typed, calculator.read(asked([typed], reply)))
        for read in _in_place(calculator, asked((), reply), other, firsts[reply]):
            yield reply, read


def _in_place(calculator: Calculator, options: Question, other: Read, replaced: list[Read]) -> list[Read]:
    """The play that an `--or` replaces may be a sentence, and its fighters must not be lost with it."""
    words, given = calculator.words, cache(partial(calculator.read, options))
    reads: list[Read] = []
    with calculator.explained(other.board, "--or"):
        for first in replaced:
            board = words.in_place(other, first, given)
            is_lost = words.has_target(first.board) and not words.has_target(board)
            if is_lost and not _NAMES_A_TARGET.search(other.typed):
                raise Refused(
                    f'"{other.typed}" replaces the words for the target too. Give the target with -t'
                )
            reads.append(Read(f"{other.typed} (for {first.typed})", board))
    if all(each.board == reads[0].board for each in reads):
        return [other._replace(board=reads[0].board) if reads else other]
    return reads


def _with_verdict(calculator: Calculator, row: Row, verdict: Verdict) -> Row:
    amounts: Counter[str] = Counter()
    steps = [step for turn in verdict.turns for step in turn.steps]
    for step in filter(calculator.words.makes_damage, steps):
        for line in step.lines:
            if line.counted:
                amounts[line.source] += line.amount
    damage = Fraction(calculator.words.dealt(verdict.outcome, steps))
    return row._replace(damage=damage, amounts=amounts, rulings=[each.ruling for each in verdict.rulings])


def _expanded(calculator: Calculator, typed: str) -> list[str]:
    """The words, once for each card that an `each KIND` in them stands for."""
    parts = _EACH.split(typed)
    with calculator.explained({}):
        choices = [
            calculator.words.each(part, calculator.cards) if n % 2 else [part] for n, part in enumerate(parts)
        ]
    _within_limit(prod(map(len, choices)))
    return ["".join(each) for each in product(*choices)]


def _within_limit(rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"that makes {rows:,} rows: the limit is {MOST_ROWS:,}")


def _number(value: Fraction | None) -> int | float | None:
    if value is None:
        return None
    return int(value) if value.denominator == 1 else float(value)
