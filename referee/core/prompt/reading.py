"""A line at the prompt, as a turn or else as what a card has done: as typed, or else put more plainly."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple, TypeVar

from referee.core.engine.position import AnyTable
from referee.core.errors import Missing
from referee.core.prompt.table_talk import passing_over, plainer
from referee.core.text.errors import Ambiguous, NextTurn, Refused, Repeated, Told
from referee.core.text.lines import split_command, split_player
from referee.core.text.reader import Reader
from referee.core.text.tokens import tokens
from referee.core.text.words import Data, Entry, Words

T = TypeVar("T")

_CHANGE = re.compile(
    r"(?i)\b(?:(?:take|heal|lose|gain|get|draw|discard|mill|drop|skip|wake|stop|die)s?|took|lost|drew|is|misses|goes)\b"
)
_REMARK = re.compile(r"(?i)(.*?\w)(?:,| -| (?=(?:with|for|by|using|via|after|off|thanks to)\b)) ?([^\d,]+)")
"""A change, and after it words with no figure, which are its reason."""
_FIGURE = re.compile(r"(?i)\b(?:one|two|three|four|five|twice|double|half|each|every|turns?|rounds?|game)\b")
_LOSS = re.compile(r"(?i)(?:so )?(.+?) (?:takes|took|loses|lost) (\w+)(?: (?:damage|dmg|life|health|hp))?\W*")
_LATEST_STEPS = 6
_PRONOUN = re.compile(r"(?i)\b(?:s?he|they)\b")
_TURN_NUMBER = re.compile(r"(?i)^(?:turn|t) ?\d+ ?[:,.-] *(?=\w)")


def first_that_reads(attempts: Iterator[Callable[[], T]]) -> T:
    """Where none does, the error is the first one's, unless a later one got as far as a question."""
    errors: list[Refused | Missing] = []
    for attempt in attempts:
        try:
            return attempt()
        except (Told, Repeated):
            raise
        except (Refused, Missing) as error:
            errors.append(error)
    questions = [each for each in errors if isinstance(each, Ambiguous)]
    # The plainest words leave the least in an unknown card's name.
    raise (*questions, *(each for each in errors[::-1] if isinstance(each, Missing)), *errors)[0]


class LineReader(NamedTuple):
    words: Words[Any, Any]
    table: AnyTable
    last: Data | None
    players: list[str]

    def read(self, line: str) -> Entry:
        command, rest = split_command(line)
        if command == "adjust":
            return first_that_reads(self._as_adjustment(rest))
        return first_that_reads(self._as_anything(line))

    def _as_anything(self, line: str) -> Iterator[Callable[[], Entry]]:
        yield partial(self._turn, line)
        idioms = self.words.idioms("turn")
        plain = plainer(_TURN_NUMBER.sub("", line), self.players, idioms)
        for each in dict.fromkeys((plainer(line, self.players, idioms), plain)):
            if each != line:
                yield partial(self._turn, each)
        if pronoun := _PRONOUN.search(plain):
            yield partial(self._named, plain, pronoun)
        if _CHANGE.search(
            f"{line} {plain}"
        ):  # What is no move may be what a card has done: `bo loses 2 life`.
            yield partial(self._if_adjustment, line)
        yield partial(passing_over, self._turn, plain)

    def _as_adjustment(self, line: str) -> Iterator[Callable[[], Entry]]:
        yield partial(self._adjustment, line)
        plain = plainer(line, self.players, self.words.idioms("adjust"))
        yield partial(self._adjustment, plain)
        if (
            (found := _REMARK.fullmatch(plain))
            and not _CHANGE.search(found[2])
            and not _FIGURE.search(found[2])
        ):
            yield partial(self._adjustment, f"{found[1]}, because {found[2]}")
        yield partial(passing_over, self._adjustment, plain)

    def _if_adjustment(self, line: str) -> Entry:
        if self._repeats_damage(line):
            raise Repeated('that is in the score already. If it is more, start the line with "adjust"')
        try:
            return first_that_reads(self._as_adjustment(line))
        except Missing as missing:
            raise Refused(missing.message) from None

    def _repeats_damage(self, line: str) -> bool:
        """`bo takes 7`, just after an attack that has dealt Bo 7."""
        if not (found := _LOSS.fullmatch(line)):
            return False
        amount, who = Reader(found[2]).number() or 1, {token.text for token in tokens(found[1])}
        for step in self.table.ledger.steps[-_LATEST_STEPS:]:
            loser = {token.text for token in tokens(step.target or step.actor)}
            if step.total == amount and who - {"the"} <= loser and "adjust" not in step.rule.id:
                return True
        return False

    def _turn(self, line: str) -> Entry:
        if not any(map(str.isalnum, line)):
            raise Refused(f"give a turn, as in: {self.words.examples['turn']}")
        try:
            return self.words.turn(line, self.table, deepcopy(self.last))
        except NextTurn as turn:
            if not turn.before:
                raise
            entry = self.read(turn.before)
            return entry._replace(rest=f"{entry.rest}; {turn.rest}" if entry.rest else turn.rest)

    def _named(self, line: str, pronoun: re.Match[str]) -> Entry:
        """`he` or `she` is whoever makes sense of the line."""
        entries = {}
        for name in self.players:
            with suppress(Refused, Missing):
                entries[name] = self._turn(line[: pronoun.start()] + name + line[pronoun.end() :])
        if not entries:
            raise Refused(f'name the player in place of "{pronoun[0]}"')
        first, *others = entries.values()
        if any(each != first for each in others):
            raise Ambiguous(pronoun[0], list(entries))
        return first

    def _adjustment(self, line: str) -> Entry:
        """The player's name may be left out where only one player has the card that is named."""
        try:
            player, text = split_player(line, self.players, self.words.examples["adjust"])
        except Refused:
            entries = []
            for player in self.players:
                with suppress(Refused, Missing):
                    entries.append(self.words.adjust(player, line, self.table, deepcopy(self.last)))
            if len(entries) != 1:
                raise
            return entries[0]
        return self.words.adjust(player, text, self.table, deepcopy(self.last))
