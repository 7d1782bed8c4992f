"""A line at the prompt, as a turn or else as what a card has done: as typed, or else put more plainly."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

from referee.core.engine.position import AnyTable
from referee.core.errors import Missing
from referee.core.prompt.statements import (
    IS_STATEMENT,
    SOMEONE,
    as_change,
    blow_in,
    check_not_counted,
)
from referee.core.prompt.table_talk import passing_over, plainer, without_slips
from referee.core.text.errors import Ambiguous, Disputed, NextTurn, Refused, Repeated, Told
from referee.core.text.lines import split_command, split_player
from referee.core.text.words import Data, Entry, Words

T = TypeVar("T")

_CHANGE = re.compile(
    r"(?i)\b(?:(?:take|heal|lose|gain|get|draw|discard|mill|drop|skip|wake|stop|die)s?|took|lost|drew|is|misses|goes)\b"
)
_REMARK = re.compile(r"(?i)(.*?\w)(?:,| -| (?=(?:with|for|by|using|via|after|off|thanks to)\b)) ?([^\d,]+)")
"""A change, and after it words with no figure, which are its reason."""
_NO_REASON = re.compile(
    r"(?i)\b(?:one|two|three|four|five|twice|double|half|each|every|turns?|rounds?|game"
    r"|full|attacks|blocks|plays|casts|uses|fights|hits|combos|swings|rolls)\b"
)
"""Words that tell of a figure or a move, which would be lost in a reason."""
_PRONOUN = re.compile(r"(?i)\b(?:s?he|they)\b")
_TURN_NUMBER = re.compile(r"(?i)^(?:turn|t) ?\d+ ?[:,.-] *(?=\w)")
_EVERYONE = re.compile(r"(?i)(?:everyone|everybody|(?:they |we )?(?:both|all)|each)(?: players?)?:? (.+)")
_JOINT = re.compile(r"(?i)(?:([;.])|,|(?= (?:and|so|then) )) +(?:(?:and|so|then) )*")
_MOST_JOINTS = 6
_IS_MORE = re.compile(r"(?i)\b(?:more|extra|another|additional|also)\b")
_CLAIM = re.compile(
    r"(?i),? (?:for|dealing|doing|(?:and |which )?deals|=) (\d+)(?: damage| dmg)?(?=$|[,;.]| and )"
)


def first_that_reads(attempts: Iterator[Callable[[], T]]) -> T:
    """Where none does, the error is the first one's, unless a later one got as far as a question."""
    errors: list[Refused | Missing] = []
    for attempt in attempts:
        try:
            return attempt()
        except (Told, Repeated, Disputed):
            raise
        except (Refused, Missing) as error:
            errors.append(error)
    questions = [each for each in errors if isinstance(each, Ambiguous)]
    # The plainest words leave the least in an unknown card's name.
    raise (*questions, *(each for each in errors[::-1] if isinstance(each, Missing)), *errors)[0]


def _refusing(read: Callable[[str], T], line: str) -> T:
    """A last resort asks about no unknown card, since the line as it was typed has the better name for it."""
    try:
        return read(line)
    except Told:
        raise
    except Missing as missing:
        raise Refused(missing.message) from None


class LineReader(NamedTuple):
    words: Words[Any, Any]
    table: AnyTable
    last: Data | None
    players: list[str]

    def read(self, line: str) -> Entry:
        line, _, later = line.partition("\n")
        if later:
            try:
                entry = self.read(line)
            except Repeated:
                return self.read(later)
            return entry._replace(rest=f"{entry.rest}\n{later}".strip())
        command, rest = split_command(line)
        if command == "adjust":
            return first_that_reads(self._as_adjustment(rest))
        return first_that_reads(chain(self._as_anything(line), self._last_resorts(line)))

    def _last_resorts(self, line: str) -> Iterator[Callable[[], Entry]]:
        known = (*self.players, *self.words.known_names(self.table))
        if (mended := without_slips(line, known)) != line:
            yield partial(_refusing, self._whole, mended)
        if claimed := _CLAIM.findall(line):
            claims = "\n".join(f"{SOMEONE} takes {amount}" for amount in claimed)
            yield partial(_refusing, partial(self._with_rest, rest=claims), _CLAIM.sub("", line))
        for joint in islice(_JOINT.finditer(line), _MOST_JOINTS):
            head, rest = line[: joint.start()], line[joint.end() :]
            if head and rest and self._can_follow(head, rest, is_sentence=bool(joint[1])):
                yield partial(_refusing, partial(self._with_rest, rest=rest), head)

    def _can_follow(self, head: str, rest: str, is_sentence: bool) -> bool:
        """Whether the rest of a line means the same on a line of its own."""
        if not self.words.is_line_a_turn:
            return is_sentence or bool(IS_STATEMENT.match(rest))
        if blow_in(head, self.players):
            return True
        if is_sentence and IS_STATEMENT.match(head) and not _JOINT.search(head):
            return True
        parts = filter(None, _JOINT.split(rest)[::2])
        return all(IS_STATEMENT.match(each) or blow_in(each, self.players) for each in parts)

    def _whole(self, line: str) -> Entry:
        return first_that_reads(self._as_anything(line))

    def _with_rest(self, line: str, rest: str) -> Entry:
        entry = self._whole(line)
        return entry._replace(rest=f"{entry.rest}; {rest}" if entry.rest else rest)

    def _as_anything(self, line: str) -> Iterator[Callable[[], Entry]]:
        said = plainer(line, self.players, {})
        if not _IS_MORE.search(line):
            check_not_counted(said, self.table.ledger.steps)
        if change := as_change(said, self.words.counts(self.table), self.players):
            yield partial(self._adjustment, change)
        yield partial(self._turn, line)
        idioms = self.words.idioms("turn")
        plain = plainer(_TURN_NUMBER.sub("", line), self.players, idioms)
        for each in dict.fromkeys((plainer(line, self.players, idioms), plain)):
            if each != line:
                yield partial(self._turn, each)
        if pronoun := _PRONOUN.search(plain):
            yield partial(self._named, plain, pronoun)
        if _CHANGE.search(f"{line} {plain}"):  # What is no move may be what a card has done.
            yield partial(self._if_adjustment, line)
        yield partial(passing_over, self._turn, plain)
        if self.words.is_line_a_turn and (blow := blow_in(said, self.players)):
            yield partial(self._blow, *blow)

    def _as_adjustment(self, line: str) -> Iterator[Callable[[], Entry]]:
        if found := _EVERYONE.fullmatch(line):
            yield partial(self._for_each, found[1])
        yield partial(self._adjustment, line)
        counts = self.words.counts(self.table)
        if change := as_change(line.replace(":", ""), counts, self.players, needs_verb=True):
            yield partial(self._adjustment, change)
        plain = plainer(line, self.players, self.words.idioms("adjust"))
        yield partial(self._adjustment, plain)
        if (
            (found := _REMARK.fullmatch(plain))
            and not _CHANGE.search(found[2])
            and not _NO_REASON.search(found[2])
        ):
            yield partial(self._adjustment, f"{found[1]}, because {found[2]}")
        yield partial(passing_over, self._adjustment, plain)

    def _if_adjustment(self, line: str) -> Entry:
        try:
            return first_that_reads(self._as_adjustment(line))
        except Missing as missing:
            raise Refused(missing.message) from None

    def _blow(self, attacker: str, target: str, amount: str) -> Entry:
        """An attack that the players have worked out for themselves."""
        check_not_counted(f"{target} takes {amount}", self.table.ledger.steps, may_differ=True)
        return self._adjustment(f"{target}: damage +{amount}, because of an attack by {attacker}")

    def _for_each(self, change: str) -> Entry:
        """The others' parts are read later, each from the position that the last has left."""
        first, *others = self.players
        entry = first_that_reads(self._as_adjustment(f"{first}: {change}"))
        return entry._replace(rest="\n".join(f"adjust {name}: {change}" for name in others))

    def _turn(self, line: str) -> Entry:
        if not any(map(str.isalnum, line)):
            raise Refused(f"give a turn, as in: {self.words.examples['turn']}")
        try:
            return self.words.turn(line, self.table, deepcopy(self.last))
        except NextTurn as turn:
            if not turn.before or len(turn.rest) >= len(line):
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
