"""A line at the prompt, as a turn or else as what a card has done: as typed, or else put more plainly."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any, TypeVar

from referee.core.engine.position import AnyTable
from referee.core.errors import Missing
from referee.core.prompt.statements import (
    CHANGE,
    SOMEONE,
    as_change,
    blow_in,
    check_not_a_habit,
    check_not_counted,
    is_reason,
    is_result,
    is_statement,
)
from referee.core.prompt.table_talk import (
    SORRY,
    has_word,
    passing_over,
    plainer,
    player_called,
    players_in,
    says,
    says_any,
    with_whole_names,
    without_slips,
)
from referee.core.prompt.unknown_cards import OF_A_SENTENCE, unknown_card, with_names_joined
from referee.core.text.english import pronoun_of, words
from referee.core.text.errors import Ambiguous, Disputed, NextTurn, Refused, Repeated, Told
from referee.core.text.lines import split_command, split_player
from referee.core.text.words import Data, Entry, Words

T = TypeVar("T")

_MORE = words("more extra another additional also")
_REMARK = re.compile(r"(?i)(.*?\w)(?:,| -| (?=(?:with|for|by|using|via|after|off|thanks to)\b)) ?([^\d,]+)")
"""A change, and after it words with no figure, which are its reason."""
_PRONOUN = re.compile(r"(?i)\b(?:s?he|they)\b")
_NO_DEED = re.compile(r"(?i)\w+ ha[sd] (?!\w+e[dn]\b|(?:put|cast|hit|won|lost|to)\b|(?:an? )?\d)")
"""`bo has an imp`. Without its small word, it would be a move."""
_GETS = "get|gets|got|takes|took|draws|drew|picks"
_GETTING_BACK = (f"R? P {_GETS} !N|S A back X=R?", f"R? P {_GETS} back !N|S|at|to|up|on|in X=R")
_TURN_NUMBER = re.compile(r"(?i)^(?:turn|t) ?\d+ ?[:,. -] *(?=\w)")
_ALL = "they|we? everyone|everybody|both|all|each player|players?"
_SEVERAL = (
    f"{_ALL} ,? except|but|apart_from Q ,|:? R",
    f"{_ALL} :? R ,? except|but|apart_from Q",
    f"{_ALL} :? R",
    "P and Q both|each? :? R each?",
)
_SURELY_A_CHANGE = "P takes|gets|gains|loses|heals N damage|dmg|life|health|hp|from R?"
_CLAIM = "R ,? for|dealing|doing|deals|and_deals|which_deals|= N damage|dmg? W=,|;|.|and|$$ X=R?"
_JOINT = re.compile(r"(?i)(?:([;.])|,|(?= (?:and|so|then) )) +(?:(?:and|so|then) )*")
_MOST_JOINTS = 6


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


def remembering(read: Callable[..., T]) -> Callable[..., T]:
    """A reader that reads no words twice, even those that it refuses. Its results must not be changed."""

    @lru_cache(maxsize=32)
    def outcome(*words: str) -> T | Refused | Missing:
        try:
            return read(*words)
        except (Refused, Missing) as error:
            return error

    def again(*words: str) -> T:
        found = outcome(*words)
        if isinstance(found, Refused | Missing):
            raise found
        return found

    return again


class LineReader:
    def __init__(
        self, words: Words[Any, Any], table: AnyTable, last: Data | None, players: Iterable[str]
    ) -> None:
        self.words, self.table, self.last, self.players = words, table, last, tuple(players)
        # The ways of putting a line more plainly often come to the same words.
        self._turn, self._adjustment = remembering(self._read_turn), remembering(self._read_adjustment)

    def read(self, line: str) -> Entry:
        line, _, later = line.partition("\n")
        if later:
            try:
                entry = self.read(line)
            except Repeated:
                return self.read(later)
            return entry._replace(rest=f"{entry.rest}\n{later}".strip())
        command, rest = split_command(line)
        try:
            if command == "adjust":
                return first_that_reads(self._as_adjustment(rest))
            check_not_a_habit(line, self.players)
            if (owned := says("P 's A", line, self.players)) and self.table.cards.peek(owned["A"]):
                raise Disputed(f"that only names a card. Type a move, as in: {self.words.examples['turn']}")
            return first_that_reads(chain(self._as_anything(line), self._last_resorts(line)))
        except (Refused, Missing) as error:
            name = error.card_name if isinstance(error, Missing) and error.is_unknown_card else ""
            if has_word(name, OF_A_SENTENCE):
                example = self.words.examples["adjust" if command == "adjust" else "turn"]
                raise Refused(f'"{name.lower()}" is not understood. Type as in: {example}') from None
            asked = unknown_card(line, error, self._turn, self.words, self.table.cards, self.players)
            raise asked or error from None

    def _last_resorts(self, line: str) -> Iterator[Callable[[], Entry]]:
        known = (*self.players, *self.words.known_names(self.table))
        if (mended := without_slips(with_whole_names(line, self.players), known)) != line:
            yield partial(_refusing, self._whole, mended)
            line = mended
        if me := says("W=i R", line):
            yield partial(self._by_whom, me["W"], me["R"])
        bare, claims = line, []
        while claim := says(_CLAIM, bare):
            bare = f"{claim['R']} {claim['W']} {claim['X']}".strip()
            claims.append(f"{SOMEONE} takes {claim['N']}")
        if claims:
            yield partial(_refusing, partial(self._with_rest, rest="\n".join(claims)), bare)
        for joint in islice(_JOINT.finditer(line), _MOST_JOINTS):
            head, rest = line[: joint.start()], line[joint.end() :]
            if head and rest and self._can_follow(head, rest, is_sentence=bool(joint[1])):
                yield partial(_refusing, partial(self._with_rest, rest=rest), head)

    def _by_whom(self, me: str, deed: str) -> Entry:
        """`I concede`, from someone who has not said their name."""
        self._whole(f"{self.players[0]} {deed}")
        raise Ambiguous(me, self.players, start=0)

    def _can_follow(self, head: str, rest: str, is_sentence: bool) -> bool:
        """Whether the rest of a line means the same on a line of its own."""
        if not self.words.is_line_a_turn:
            return is_sentence or is_statement(rest) or is_result(rest)
        if blow_in(head, self.players):
            return True
        if is_sentence and is_statement(head) and not _JOINT.search(head):
            return True
        parts = filter(None, _JOINT.split(rest)[::2])
        return all(is_statement(each) or blow_in(each, self.players) for each in parts)

    def _whole(self, line: str) -> Entry:
        return first_that_reads(self._as_anything(line))

    def _with_rest(self, line: str, rest: str) -> Entry:
        entry = self._whole(line)
        return entry._replace(rest=f"{entry.rest}; {rest}" if entry.rest else rest)

    def _as_anything(self, line: str) -> Iterator[Callable[[], Entry]]:
        # A count may be put right at any time. A move that is put right must not be played as a new one.
        told = sorry["R"] if (sorry := says(f"{SORRY}|no_, {SORRY}|,|.|:|!* R", line)) else line
        said = plainer(told, self.players)
        if not has_word(line, _MORE):
            steps = self.table.ledger.steps
            if has_word(line, words("again")):  # What a card did once, it may do again.
                steps = [step for step in steps if step.phase != "adjust"]
            check_not_counted(said, steps, may_differ=bool(says("give|add|put R", told)))
        if change := as_change(said, self.words.counts(self.table), self.players):
            yield partial(self._adjustment, change)
        if blast := says("N damage|dmg? to|for everyone|everybody|all|both", said):
            yield partial(self._for_each, list(self.players), f"takes {blast['N']}")
        if says(_SURELY_A_CHANGE, said, self.players):
            yield partial(self._if_adjustment, told)
        yield partial(self._turn, line)
        if (joined := with_names_joined(line, self.table.cards)) != line:
            yield partial(self._whole, joined)
        idioms = self.words.idioms("turn")
        plain = plainer(_TURN_NUMBER.sub("", line), self.players, idioms)
        for each in dict.fromkeys((plainer(line, self.players, idioms), plain)):
            if each != line:
                yield partial(self._turn, each)
        if pronoun := _PRONOUN.search(plain):
            yield partial(self._named, plain, pronoun)
        if has_word(f"{line} {plain}", CHANGE) or says("P :? O? S", said, self.players):
            yield partial(self._if_adjustment, told)
        if not _NO_DEED.match(plain):
            yield partial(passing_over, self._turn, plain)
        if self.words.is_line_a_turn and (blow := blow_in(said, self.players)):
            yield partial(self._blow, *blow)

    def _as_adjustment(self, line: str) -> Iterator[Callable[[], Entry]]:
        if found := says_any(_SEVERAL, line, self.players):
            named = [player_called(found[gap], self.players) for gap in "PQ"]
            players = named if found["P"] else [name for name in self.players if name not in named]
            yield partial(self._for_each, players, found["R"])
        yield partial(self._adjustment, line)
        plain, counts = (
            plainer(line, self.players, self.words.idioms("adjust")),
            self.words.counts(self.table),
        )
        if change := as_change(plain.replace(":", ""), counts, self.players, needs_verb=True):
            yield partial(self._adjustment, change)
        yield partial(self._adjustment, plain)
        if (remark := _REMARK.fullmatch(plain)) and is_reason(remark[2], self.players):
            yield partial(self._adjustment, f"{remark[1]}, because {remark[2]}")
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

    def _for_each(self, players: list[str], change: str) -> Entry:
        """The others' parts are read later, each from the position that the last has left."""
        first, *others = players
        entry = first_that_reads(self._as_adjustment(f"{first}: {change}"))
        return entry._replace(rest="\n".join(f"adjust {name}: {change}" for name in others))

    def _read_turn(self, line: str) -> Entry:
        if not any(map(str.isalnum, line)):
            raise Refused(f"give a turn, as in: {self.words.examples['turn']}")
        if says_any(_GETTING_BACK, line, self.players):
            example = self.words.examples["adjust"]
            raise Refused(f"a card that comes back is not played. Say what changes, as in: {example}")
        try:
            return self.words.turn(line, self.table, deepcopy(self.last))
        except NextTurn as turn:
            if not turn.before or len(turn.rest) >= len(line):
                raise
            entry = self.read(turn.before)
            return entry._replace(rest=f"{entry.rest}; {turn.rest}" if entry.rest else turn.rest)

    def _named(self, line: str, pronoun: re.Match[str]) -> Entry:
        """`he` or `she` is whoever makes sense of the line. A name tells which only once the line has it."""
        before = line[: pronoun.start()]
        named = players_in(before, self.players)
        entries, other = {}, {"he": "she", "she": "he"}.get(pronoun[0].lower())
        for name in self.players:
            if name in named and pronoun_of(name.lower()) == other:
                continue
            meant = before + name + line[pronoun.end() :]
            is_pair = len(_PRONOUN.findall(line)) == 2  # `she rolls 4, he rolls 3`
            following = _PRONOUN.search(meant, len(before + name)) if is_pair else None
            with suppress(Refused, Missing):
                entries[name] = self._named(meant, following) if following else self._turn(meant)
        if not entries:
            raise Refused(f'name the player in place of "{pronoun[0]}"')
        if len(named) > 1 or says("P 's turn R?", before, self.players):
            entries = {name: entry for name, entry in entries.items() if name in named} or entries
        first, *others = entries.values()
        if any(each != first for each in others):
            raise Ambiguous(pronoun[0], list(entries))
        return first

    def _read_adjustment(self, line: str) -> Entry:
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
            return entries[0]._replace(is_adjustment=True)
        return self.words.adjust(player, text, self.table, deepcopy(self.last))._replace(is_adjustment=True)
