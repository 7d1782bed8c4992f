"""Sifting a question: what it says of the table stays, and the talk around that goes.

No number goes unless it was said before, is denied or is a guess at the answer. A word that claims an effect
is refused. Any other word that is not known is a name, or is listed in `passed_over`, which heads the answer.
"""

from collections import Counter
from itertools import dropwhile, pairwise, takewhile

from referee.core.text.english import EFFECTS, PEOPLE, SUMS, is_claim, is_idle, words
from referee.core.text.errors import Refused
from referee.core.text.question.clauses import ASKS, COMMA, HELPERS, JOINS, Clause, clauses
from referee.core.text.question.denials import affirmed, counted_once, without_what_is_undone
from referee.core.text.question.doubts import CHANGES, MULTIPLIERS, NOT_NOW, ONLY_ASKED, STRENGTHS
from referee.core.text.question.marking import GameWords, Word, in_words, small, word_at
from referee.core.text.question.small_words import (
    AIMS,
    ATTACKS,
    DETERMINERS,
    FIGHT,
    GLUE,
    HAVING,
    OPINIONS,
    PRONOUNS,
)

_LONGEST = 200
_GUESSES = words("is it that lose loses take takes deal deals do end ends drop drops leave leaves left on")
_KEPT = GLUE | FIGHT | {*PRONOUNS, "it", "who", "that", "which", "plus", "side", "both", "guy"}
_GRAMMAR = _KEPT | JOINS | ASKS | HELPERS | OPINIONS | SUMS | DETERMINERS
_SUBJECTS = words("i he she it they")
_RESULTS = words("lose loses lost losing lives hurt")
_TAGS = words("right correct yes yeah")
_BEFORE_FIGURES = words("is has with of at on in that who which a an the : ( , =")


class Sieve:
    """Sifts the texts of one question, in turn."""

    def __init__(self, game: GameWords) -> None:
        self.game, self.option = game, ""
        self.asked: list[list[Word]] = []
        """The clauses that ask something, or give an opinion."""
        self.passed_over: list[str] = []
        self._said: list[Word] = []
        self._names: set[str] = set()

    def sift(self, line: list[Word], option: str) -> list[Word]:
        self.option = option
        nouns = Counter(word.text for before, word in pairwise(line) if before.text in DETERMINERS)
        self._names |= {text for text, count in nouns.items() if count > 1}
        self._names |= {word.text.removesuffix("s") for word in line if word.is_possessive}
        found = without_what_is_undone(clauses(line))
        to_come = Counter(word.meaning for clause in found for word in clause.words)
        has_sign = any(word.is_signed for word in line)
        kept: list[Word] = []
        for place, clause in enumerate(found):
            to_come.subtract(word.meaning for word in clause.words)
            kept += [small(clause.join) if clause.join in ("and", "then") else COMMA] if clause.join else []
            if not clause.asks:
                self._check_statement(clause.words, has_sign)
            if self.game.results and clause.asks_only_of(self.game.results):
                self.asked.append(clause.words)
            elif self._asks_with_facts(clause, to_come) if clause.wonders else self._states(clause):
                goes_on = place + 1 < len(found) and (clause.stop is None or clause.stop.text == ",")
                stated = affirmed(counted_once(clause.words, self._said), self.game)
                sifted = self._sifted(stated, found[place + 1].words if goes_on else [], clause.asks)
                kept += sifted
                self._said += sifted
                self._names |= {word.text for word in sifted if word.kind == "name"}
            kept += (
                [clause.stop] if clause.stop and word_at(kept, len(kept) - 1).text != clause.stop.text else []
            )
            if self._turns_to_asker(clause, kept, found[place + 1 :]):
                kept.append(small("my"))
        if len(kept) > _LONGEST:
            raise Refused(
                f"that is too much for one question: the limit is {_LONGEST} words that count", option
            )
        return kept

    def _turns_to_asker(self, clause: Clause, kept: list[Word], later: list[Clause]) -> bool:
        """In `she has 3 hp, can I kill her? speed 4, 3 damage`, only the question says whose the Speed is."""
        if not (clause.asks and later and word_at(later[0].words, 0).is_games):
            return False
        spoken_of = {PRONOUNS[word.text] for word in kept if word.text in PRONOUNS}
        is_new = bool(spoken_of) and "i" not in spoken_of and any(word.text == "i" for word in clause.words)
        is_armed = any(word.meaning in self.game.offence for word in kept)
        goes_on = takewhile(lambda word: word.text not in PRONOUNS, (w for each in later for w in each.words))
        return is_new and not is_armed and any(word.meaning in self.game.offence for word in goes_on)

    def _check_statement(self, line: list[Word], has_sign: bool) -> None:
        """Refuses what is told of the table with no figure, as in `he has armor`, or with two."""
        has_card = any(word.kind in ("card", "noun") for word in line)
        is_of_a_player = len(line) < 5 and word_at(line, 0).text in _SUBJECTS and bool(self._said)
        is_aside = (
            word_at(line, 0).text in PRONOUNS and not any(word.is_games for word in line) and bool(self._said)
        )
        for place, word in enumerate(line):
            before, after = word_at(line, place - 1), word_at(line, place + 1)
            lead = word_at(line, place - 2) if before.text in ("a", "an", "some") else before
            if word.text == "no":
                if before.kind == "topic" or after.text in ("count", "apply"):
                    raise Refused(f'"{in_words(line)}" is not clear. {NOT_NOW}', self.option)
                return
            if word.text == "or" and before.is_amount and after.is_amount:
                raise Refused(f'give one figure, and not "{in_words([before, word, after])}"', self.option)
            is_near_amount = any(each.is_amount for each in line[max(place - 2, 0) : place + 4])
            is_vague = word.text in CHANGES and not (has_sign or (is_near_amount and lead.text != "with"))
            if word.text in ("skill", "skills", "ability", "effect"):
                is_vague = is_vague and not has_card
            is_last = after.kind == "mark" or after.text in AIMS
            is_bare = word.kind == "topic" and lead.text in HAVING and is_last and word.text not in ATTACKS
            is_bare |= word.kind == "topic" and word.text in STRENGTHS and is_aside
            if is_bare or (word.kind == "word" and is_vague and not after.is_amount):
                raise Refused(
                    f'"{word.typed}" has no figure. Leave it out, or {self.game.advice}', self.option
                )
            is_odd = is_of_a_player and _is_unknown(word) and not any(each.is_games for each in line)
            if word.kind == "word" and word.text in MULTIPLIERS and after.text not in ("check", "checking"):
                raise self._no_rule(word)
            if (
                is_odd
                and word.text not in _RESULTS
                and not (word.has_capital or word.text in PEOPLE or FIGHT & {w.text for w in line})
            ):
                raise self._no_rule(word)

    def _states(self, clause: Clause) -> bool:
        """Whether a statement may be about the table."""
        line = clause.words
        if any(word.is_games or word.text in (*FIGHT, ":", "including") for word in line):
            return True
        if len(line) > 2 and not any(self._is_had(line, n) or w.text in EFFECTS for n, w in enumerate(line)):
            self._pass_over(*line)
            return False
        return any((_is_unknown(word) and word.text not in PEOPLE) or word.text == "guy" for word in line)

    def _asks_with_facts(self, clause: Clause, to_come: Counter[object]) -> bool:
        """Notes a question, and says whether it also tells something that no other clause does."""
        asks, opinion = clause.asks, clause.opinion
        self.asked += [list(clause.words)] if clause.words else []
        line = clause.words if opinion is None else clause.words[opinion + 1 :]
        told = {word.meaning for word in self._said} | {*(+to_come)}
        amounts = [n for n, word in enumerate(line) if word.is_amount]
        is_new = any(w.kind in ("fact", "verb", "card") and not (asks and w.meaning in told) for w in line)
        is_checked = word_at(line, len(line) - 1).text in _TAGS  # `so 5 damage, right?`
        is_checked &= all(word.kind != "figure" or word.meaning == "damage" for word in line)
        if amounts and (asks or is_checked) and not is_new and any(word.is_amount for word in self._said):
            if all(self._points_back(line, place, opinion is not None) for place in amounts):
                return False
            if _is_a_guess(line, amounts):
                self.passed_over.append(in_words(line).strip())
                return False
        if (amounts or is_new) and clause.asks_if_so and any(word.text in FIGHT for word in self._said):
            asked = in_words(dropwhile(lambda word: not word.is_games, line))
            raise Refused(f'"{asked}" {ONLY_ASKED}', self.option)
        clause.words = line
        for place, word in enumerate(line):
            start = place + 1 + (word_at(line, place + 1).text == "at")
            has_determiner = word_at(line, start).text in DETERMINERS
            thing = word_at(line, start + has_determiner)
            is_thing = thing.kind == "noun" or (has_determiner and _is_unknown(thing))
            is_of_the_result = line[0].text in ASKS and thing.meaning in told
            is_new |= is_thing and word.text in ATTACKS and not is_of_the_result
            is_new |= is_thing and word.text == "has" and not asks
            is_new |= (
                _is_unknown(word) and is_claim(word.text) and word_at(line, place - 1).text in ("with", "my")
            )
        if not (amounts or is_new):
            self._pass_over_question(line)
        return bool(amounts) or is_new

    def _pass_over_question(self, line: list[Word]) -> None:
        """An effect that is asked about is listed. One that the question takes for granted is refused."""
        for place, word in enumerate(line):
            is_effect = word.kind == "word" and (word.text in MULTIPLIERS or word.text in EFFECTS)
            if is_effect and any(each.text in HAVING for each in line[max(place - 2, 0) : place]):
                raise self._no_rule(word)
            if word.text in MULTIPLIERS and is_effect:
                self.passed_over.append(word.typed)
            elif word.text not in _RESULTS:
                self._pass_over(word)

    def _points_back(self, line: list[Word], place: int, is_opinion: bool) -> bool:
        """Whether an amount was said before, as in `does the 10k combo count`."""
        before, amount = (
            {word.text for word in line[max(place - 2, 0) : place]} - {"a", "an"},
            line[place].text,
        )
        is_said = any(
            w.text == amount or (w.kind == "dice" and w.text.endswith(amount) and line[place].is_signed)
            for w in self._said
        )
        return is_said and (is_opinion or not before.isdisjoint(DETERMINERS))

    def _sifted(self, clause: list[Word], after: list[Word], asks: bool) -> list[Word]:
        line, has_amount = [*clause, COMMA, *after], any(word.is_amount for word in clause)
        kept: list[Word] = []
        for place, word in enumerate(clause):
            if word.kind == "word" and has_amount and word.text in SUMS:
                raise self._no_rule(word)
            if word.kind == "word" and word.is_possessive and word_at(line, place + 1).kind == "noun":
                word.kind = "name"
            elif _is_unknown(word):
                self._settle(line, place, asks)
            if word.kind not in ("word", "topic") or word.text in _KEPT:
                kept.append(word)
            elif word.text in ("get", "gets", "got") and any(
                each.text == "by" for each in line[place : place + 4]
            ):
                kept.append(small("is"))
            elif word.text in HAVING:
                kept.append(small("with"))
            elif not word_at(line, place + 1).is_games:  # `on the table` goes whole.
                while kept and kept[-1].text in ("a", "an", "the", "on", "in", "at", "to", "of", "from"):
                    kept.pop()
        return kept

    def _settle(self, line: list[Word], place: int, asks: bool) -> None:
        """Takes an unknown word as a name, or passes over it, or refuses it."""
        word, start, end = line[place], place, place
        while _is_unknown(word_at(line, end + 1)):
            end += 1
        while start and (line[start - 1].kind == "name" or _is_unknown(line[start - 1])):
            start -= 1
        before, after = word_at(line, start - 1), word_at(line, end + 1)
        is_title = end > start and all(each.has_capital for each in line[start : end + 1])
        is_ended = word.text.endswith(("s", "ed", "ing"))
        has_effect = after.is_games and any(each.is_signed for each in line[end + 1 : end + 3])
        if word.text in ("lose", "loses", "lost") and not any(w.is_games for w in line[place : place + 3]):
            return
        if word.text in EFFECTS and not (is_title or (has_effect and not word.text.endswith("s"))):
            raise self._no_rule(word)
        if after.text in ("damage", "dmg") and not (after.is_games or word.text.endswith(("s", "ed", "ing"))):
            raise self._no_rule(word)  # `frost damage`
        leads = after.text in (*DETERMINERS, "to", "by") or (
            after.is_amount and before.text not in DETERMINERS
        )
        if word.is_possessive or word.text in PEOPLE or word.text in self._names:
            word.kind = "name"
        elif leads and place == end and is_ended and not word.has_capital:  # A verb.
            if after.kind == "number" and word_at(line, end + 2).kind == "figure" and before.text != "is":
                raise self._no_rule(word)
            self._pass_over(word)
        elif place == end and is_claim(word.text) and not (has_effect or is_title):
            is_of_a_card = (
                before.is_games or before.text in (*HAVING, "is", "and") or (start == 0 and not asks)
            )
            if after.is_games or (is_of_a_card and (after.kind == "mark" or after.text in (*FIGHT, "with"))):
                raise self._no_rule(word)
            self._pass_over(word)
        elif _is_named(line, start, end) or (self.option == "--target" and not any(w.is_games for w in line)):
            word.kind = "name"
        elif self._is_had(line, start) and not asks:
            raise self._no_rule(line[end])
        else:
            self._pass_over(word)

    def _is_had(self, line: list[Word], place: int) -> bool:
        """Whether an unknown word is something that a card has, as in `with vigilance`, or stands alone."""
        before = word_at(line, place - 1 - (word_at(line, place - 1).text in ("a", "an")))
        is_alone = before.text == "." and word_at(line, place + 1).text == "," and bool(self._said)
        return _is_unknown(line[place]) and (before.text in HAVING or is_alone)

    def _pass_over(self, *line: Word) -> None:
        self.passed_over += [word.typed for word in line if _is_unknown(word) and word.text not in PEOPLE]

    def _no_rule(self, word: Word) -> Refused:
        return Refused(
            f'"{word.typed}" is no rule that is known. Leave it out, or {self.game.advice}', self.option
        )


def _is_unknown(word: Word) -> bool:
    if word.kind != "word" or word.text in _GRAMMAR or word.is_amount:
        return False
    return word.text in EFFECTS or word.text in PEOPLE or not is_idle(word.text)


def _is_named(line: list[Word], start: int, end: int) -> bool:
    """Whether unknown words have figures, or fight, or do something."""
    before, after, lead = word_at(line, start - 1), end + 1, start - 1
    while (word := word_at(line, after)).text in _BEFORE_FIGURES or (
        word.kind == "word" and is_idle(word.text) and word.text not in _KEPT
    ):
        after += 1
    while word_at(line, lead).text in (*DETERMINERS, "at", "on", "with"):
        lead -= 1
    has_figures = word.is_games or word.text in (*FIGHT, "no") or before.is_games or before.text == ")"
    is_aimed_at = word_at(line, lead).is_games and word_at(line, lead + 1).text == "at"
    return has_figures or is_aimed_at or word_at(line, lead).text in FIGHT


def _is_a_guess(line: list[Word], amounts: list[int]) -> bool:
    """`is it 9 or 10`, `do they lose 2 life`, or what follows `he says`: `it is 9`."""
    texts, first = [word.text for word in line], amounts[0]
    joins = ("or", "no", "in", *([] if any(word.kind == "noun" for word in line) else ["/"]))
    is_choice = len(amounts) == 2 and texts[amounts[1] - 1] in joins
    is_told = len(amounts) == 1 and (first == 0 or texts[first - 1] in _GUESSES)
    is_plain = all(line[place].kind == "number" for place in amounts) and FIGHT.isdisjoint(texts)
    return is_plain and (is_choice or is_told) and not any(word.kind == "figure" for word in line[:first])
