"""Exact chances for a board that leaves rolls out, from the futures that its game's rules give."""

from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from referee.core import limits
from referee.core.analysis.chances import chance_data, decimal, worded
from referee.core.analysis.futures import Future, futures
from referee.core.analysis.results import Result, damage_of, results_of
from referee.core.boards.board import Board
from referee.core.boards.expectation import asked, mismatches
from referee.core.boards.figures import as_key, in_words
from referee.core.boards.verdict import Verdict
from referee.core.engine.dice import Dice, explore
from referee.core.engine.ledger import Foul, Ledger, NotChecked
from referee.core.engine.position import AnyTable
from referee.core.engine.spread import Spread
from referee.core.errors import BoardError, Key
from referee.core.names import listed
from referee.core.rules import Readings, Ruling
from referee.core.schema.common import Expect

if TYPE_CHECKING:
    from referee.core.text.words import Words


class OtherOdds(NamedTuple):
    """The odds under another reading, or what the board `needs` to have them."""

    reading: str
    odds: "Odds | None"
    needs: str = ""


class Swing(NamedTuple):
    """A ruling that changes the chance of `[expect]`, or with no `[expect]`, of any result."""

    ruling: Ruling
    reading: str
    alternatives: list[OtherOdds]


class Odds:
    """The chances of a board. All but `chance` is worked out when first asked for."""

    def __init__(self, board: Board, at: Key = ("expect",), words: "Words[Any, Any] | None" = None) -> None:
        """Raises `BoardError`. `at` is where the file has the board's `expect`. `words` made a typed one."""
        self.board, self._words, self.is_typed = board, words, words is not None
        self._word = in_words if words else as_key
        self._readings = Readings(board.readings)
        self._remarks = Ledger()
        self._futures = list(futures(board.game, board.spec, board.cards, self._readings, self._remarks))
        expect = board.spec.expect
        self.chance = None if expect is None else _chance(expect, self._futures, at)
        """The chance that `[expect]` holds. None where the board has none."""

    @cached_property
    def results(self) -> list[Result]:
        results = results_of(self._futures, self._word)
        return [each._replace(text=self._told(each.outcome) or each.text) for each in results]

    def _told(self, outcome: dict[str, Any]) -> str:
        is_told = self._words is not None and outcome.get("legal", True)
        return self._words.result(outcome, self.board.spec.written()) if self._words and is_told else ""

    @cached_property
    def damage(self) -> dict[int, Fraction]:
        return damage_of(self._futures)

    def bands(self, most: int) -> list[tuple[int, int, Fraction]]:
        """The damage in at most so many ranges: the lowest amount of each, its highest, and its chance."""
        if len(self.damage) <= most:
            return [(amount, amount, chance) for amount, chance in self.damage.items()]
        low, high = min(self.damage), max(self.damage)
        size = (high - low) // most + 1
        chances = dict.fromkeys(range(low, high + 1, size), Fraction())
        for amount, chance in self.damage.items():
            chances[amount - (amount - low) % size] += chance
        return [(start, min(start + size - 1, high), chance) for start, chance in chances.items()]

    @cached_property
    def expected_damage(self) -> Fraction | None:
        if not self.damage:
            return None
        return sum((amount * chance for amount, chance in self.damage.items()), Fraction())

    @property
    def legal(self) -> bool:
        """False where every way that the dice can fall ends in a foul."""
        return any(future.outcome["legal"] for future in self._futures)

    @cached_property
    def rulings(self) -> list[Swing]:
        swings = (self._swing(ruling) for ruling in self._readings.touched.values())
        return [swing for swing in swings if swing.alternatives]

    @property
    def first(self) -> Verdict:
        """The verdict on the first future."""
        return self.board.verdict(self._first[0], [])

    @property
    def not_checked(self) -> list[NotChecked]:
        """The rules that go unchecked in any future."""
        return self._remarks.not_checked

    @property
    def fouls(self) -> list[Foul]:
        """The fouls that some roll leads to."""
        return sorted(dict.fromkeys(self._remarks.fouls), key=lambda foul: foul.turn or 0)

    @property
    def exercised(self) -> set[int]:
        """The cards and powers that take part in any future, as `Ledger.exercise` notes them."""
        return self._remarks.exercised

    @property
    def asked(self) -> dict[str, Ruling]:
        """The rulings that any future asks about, by id."""
        return self._readings.touched

    @property
    def question(self) -> str:
        """`[expect]` in a few words."""
        expect = self.board.spec.expect
        if expect and (told := self._told(expect.written())):
            return told
        facts = (self._word(key, value) for key, value in asked(expect or Expect.model_construct()))
        text = listed(facts) or self._word(("legal",), True)
        return f'"{text}"' if self.is_typed else text

    @property
    def summary(self) -> str:
        _, certain = self._first
        text = "" if self.chance is None else f"The chance of {self.question} is {worded(self.chance)}."
        if certain or not self.legal:
            lead = "Nothing is left to chance" if certain else "No roll avoids a foul"
            return f"{lead}. {self.first.summary} {text}".strip()
        if self._words:
            outcomes = [(each.outcome, each.chance) for each in self.results]
            foreword = self._words.foreword(self._first[0], outcomes, self.damage, self.board.spec.written())
            text = f"{foreword} {text}".strip()
        if not text:
            first = self.results[0]
            text = f"{'Likeliest' if first.chance < 1 else 'Certain'}: {first.text}, {worded(first.chance)}."
        if self.expected_damage:
            text += f" Expected damage {rounded(self.expected_damage)}."
        return text

    def to_dict(self) -> dict[str, Any]:
        """The odds as JSON data."""
        return {
            "format": limits.FORMAT,
            "game": self.board.game.id,
            "title": self.board.spec.title,
            "summary": self.summary,
            **self._figures(),
            "damage": [{"amount": amount, **chance_data(each)} for amount, each in self.damage.items()],
            "rulings": [
                {
                    "id": swing.ruling.id,
                    "reading": swing.reading,
                    "alternatives": [
                        {"reading": other.reading}
                        | (other.odds._figures() if other.odds else {"needs": other.needs})
                        for other in swing.alternatives
                    ],
                }
                for swing in self.rulings
            ],
            "fouls": [foul.to_dict() for foul in self.fouls],
            "not_checked": [each.to_dict() for each in self.not_checked],
        }

    def _figures(self) -> dict[str, Any]:
        return {
            **chance_data(self.chance),
            "results": [
                {"text": result.text, **chance_data(result.chance), "outcome": result.outcome}
                for result in self.results
            ],
            "expected_damage": None if self.expected_damage is None else str(self.expected_damage),
        }

    def _play(self, dice: Dice) -> AnyTable:
        return self.board.play(dice=dice)

    @cached_property
    def _first(self) -> tuple[AnyTable, bool]:
        """The first future, and whether it is the only one."""
        with self.board.located():
            played, ways, out_of = next(explore(self._play))
        return played, ways == out_of and not isinstance(played.ledger.outcome.get("damage"), Spread)

    def _swing(self, ruling: Ruling) -> Swing:
        alternatives = []
        for reading, reread in self.board.under_other_readings(ruling):
            try:
                other = Odds(reread, words=self._words)
            except BoardError as error:
                alternatives.append(OtherOdds(reading, None, error.needs))
                continue
            if other._answer() != self._answer():
                alternatives.append(OtherOdds(reading, other))
        return Swing(ruling, self.board.reading(ruling), alternatives)

    def _answer(self) -> object:
        return (self.results, self.damage) if self.chance is None else self.chance


def odds(board: Board) -> Odds:
    """The exact chance of each result of a board, and of its `[expect]`."""
    return _located(board, ("expect",))


def chance(board: Board, turn: int | None = None) -> Fraction:
    """The chance that `[expect]` holds, or that the `expect` of `turn` (counted from 1) holds after it.

    Where there is no such table, it is the chance of no foul.
    """
    spec = board.spec
    at: Key = ("expect",)
    if turn == 0:
        at = ("expect_at_start",)
        spec = spec.model_copy(update={"turn": [], "expect": spec.expect_at_start})
    elif turn is not None:
        at = ("turn", turn - 1, "expect")
        spec = spec.model_copy(update={"turn": spec.turn[:turn], "expect": spec.turn[turn - 1].expect})
    if spec.expect is None:
        spec = spec.model_copy(update={"expect": Expect.model_construct()})
    found = _located(board._replace(spec=spec), at).chance
    assert found is not None
    return found


def rounded(mean: Fraction) -> str:
    return str(mean) if mean.denominator == 1 else decimal(mean, 2)


def _located(board: Board, at: Key) -> Odds:
    try:
        return Odds(board, at)
    except BoardError:
        # Entered only now, since it would be a twentieth of the time for one die.
        with board.located():
            raise


def _chance(expect: Expect, futures: list[Future], at: Key) -> Fraction:
    amount = vars(expect).get("damage")
    shares, misnamed = [], []
    for outcome, ways, out_of in futures:
        if amount is not None and isinstance(spread := outcome.get("damage"), Spread):
            outcome = outcome | {"damage": amount}
            ways, out_of = ways * spread.ways.get(amount, 0), out_of * spread.out_of
        try:
            if not mismatches(expect, outcome, at):
                shares.append(Fraction(ways, out_of))
        except BoardError as error:  # A card may come into play in only some futures.
            misnamed.append(error)
    if len(misnamed) == len(futures):
        raise misnamed[0]
    return sum(shares[1:], shares[0]) if shares else Fraction()
