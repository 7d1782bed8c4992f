"""Cutting a question into clauses, and telling those that ask from those that state."""

from dataclasses import dataclass
from itertools import pairwise

from referee.core.text.english import FIRST_NAMES, phrases, words
from referee.core.text.errors import Refused
from referee.core.text.question.marking import Word, small, word_at
from referee.core.text.question.small_words import (
    CHANCES,
    DETERMINERS,
    FIGHT,
    HAVING,
    INCLUDING,
    OPINIONS,
    PRONOUNS,
)
from referee.core.text.roles import MODALS, WORDS

_LONGEST = 80
COMMA = small(",", "mark")
STOPS = words(", ; . ? !")
JOINS = words("and then so whether once") | {*phrases(WORDS["but"], WORDS["because"], WORDS["if"])}
ASKS = words("what how why where chance chances odds probability")
HELPERS = words("do does did is who which any") | {*MODALS}
_SUBJECTS = DETERMINERS | {*PRONOUNS, "it", "there", "anything", "anyone"}
_PERSONS = words("i he she they we")
_ASKED_OF = _PERSONS | words("it that this")
_NEEDS_OR_DOES = words("need has do deal leave end count")
_WINS = words("wins win won winning takes dies")


@dataclass
class Clause:
    words: list[Word]
    join: str = ""
    """The word that ties it to the clause before."""
    stop: Word | None = None

    @property
    def opinion(self) -> int | None:
        """Where the verb of `he says` stands. In `the boss says 6` it gives no opinion."""
        for place, word in enumerate(self.words):
            if word.is_games or word.text in OPINIONS:
                return None if word.is_games else place
        return None

    @property
    def asks(self) -> bool:
        """Whether it is put as a question or an opinion."""
        return self.opinion is not None or _opens_question(self.words, 0)

    @property
    def wonders(self) -> bool:
        """Whether it asks, or may be the end of a question."""
        return self.asks or self.join == "so" or (self.stop is not None and self.stop.text == "?")

    @property
    def is_unfinished(self) -> bool:
        """Whether it asks, and has given no figure yet: `how much damage`."""
        return self.asks and not any(word.is_amount for word in self.words)

    def asks_only_of(self, results: frozenset[object]) -> bool:
        """`will he be knocked out`, but not `can he block knocked out` or `does it matter that he is`."""
        line = self.words
        told = [word for word in line if word.is_games or word.is_amount]
        if len(told) != 1 or told[0].meaning not in results or self.has("about", *HAVING):
            return False
        for place, (before, word) in enumerate(pairwise([COMMA, *line])):
            is_deed = word.text in FIGHT and before.text not in DETERMINERS
            is_to_come = place == 2 and line[0].text in MODALS  # `will he be`
            if is_deed or (word.text == "is" and before.text in PRONOUNS and not is_to_come):
                return False
        is_alone = len(line) == 1 and self.wonders and not self.join
        return self.asks or is_alone or self.has(*CHANCES)

    @property
    def asks_if_so(self) -> bool:
        """Whether what it names is only asked about: `is that a crit`, `does he need a 10k combo`."""
        first = next((place for place, word in enumerate(self.words) if word.is_games), 0)
        lead = [word.text for word in self.words[:first] if word.text not in ("a", "an")]
        match lead:
            case ["is", subject]:
                is_figure = subject == "the" and self.words[-1].is_amount
                return subject in _ASKED_OF or (is_figure and FIGHT.isdisjoint(w.text for w in self.words))
            case ["do" | "does" | "did", subject, verb, *_]:
                return subject in _ASKED_OF and verb in _NEEDS_OR_DOES and FIGHT.isdisjoint(lead)
        return False

    def has(self, *texts: str) -> bool:
        return any(word.text in texts for word in self.words)


def clauses(line: list[Word]) -> list[Clause]:
    found = [Clause([])]
    for place, word in enumerate(line):
        clause = found[-1]
        is_preface = word.text == ":" and len(clause.words) > 2 and not any(w.is_games for w in clause.words)
        if word.text in STOPS or is_preface:
            clause.stop = small(".", "mark") if is_preface else word
            found.append(Clause([]))
        elif word.text == "and" and clause.has(INCLUDING) and word_at(line, place + 1).text not in PRONOUNS:
            clause.words.append(word)
        elif word.kind == "word" and (word.text in JOINS or _is_a_time(line, place)):
            found += [Clause([])] if clause.words or clause.join else []
            found[-1].join = word.text
        elif clause.words and _breaks_in(line, place, clause):
            clause.stop = COMMA
            found.append(Clause([word]))
        elif len(clause.words) < _LONGEST:
            clause.words.append(word)
        else:
            raise Refused(f"put a comma or a full stop after at most {_LONGEST} words")
    return [clause for clause in found if clause.words or clause.join or clause.stop]


def _is_a_time(line: list[Word], place: int) -> bool:
    """`after he combos`."""
    return line[place].text in ("after", "before") and word_at(line, place + 1).text in _PERSONS


def _is_complete(clause: Clause) -> bool:
    """Whether a statement has just given something, so that a subject after it is another clause's."""
    return clause.words[-1].is_games and not clause.asks


def _breaks_in(line: list[Word], place: int, clause: Clause) -> bool:
    """Whether a question, an opinion or a new subject starts here with no comma before it."""
    word, after = line[place], word_at(line, place + 1)
    if word.kind != "word":
        return False
    is_name = (word.has_capital or word.text in FIRST_NAMES) and after.text in ("has", "is")
    is_both = word.text == "both" and (after.kind == "verb" or clause.has("both"))
    is_person = word.text in _PERSONS or is_name or is_both
    if (word.text in PRONOUNS and after.text in OPINIONS) or (is_person and _is_complete(clause)):
        return True
    if word.text in PRONOUNS and after.text in CHANCES:
        return not clause.asks
    if word.text in CHANCES and clause.words[-1].text in PRONOUNS:
        return False
    if word.text in (*ASKS, "who", "which"):
        return _opens_question(line, place) and not clause.is_unfinished
    is_subject = after.text in ("i", "it", "he", "she", "they", "we", "that", "this")
    is_subject = is_subject or (word.text != "is" and after.text in ("my", "his", "her", "their", "the"))
    return word.text in HELPERS and word.text != "any" and is_subject and not clause.is_unfinished


def _opens_question(line: list[Word], place: int) -> bool:
    word, after = word_at(line, place), word_at(line, place + 1)
    if word.text in ASKS:
        return True
    if word.text in ("who", "which"):
        return any(each.text in _WINS for each in line[place : place + 3])
    if word.text in PRONOUNS and after.text in CHANCES:
        return True
    is_done = word.text in ("does", "do", "did", "will", "would") and not after.is_amount
    return word.text in HELPERS and (after.text in _SUBJECTS or is_done)
