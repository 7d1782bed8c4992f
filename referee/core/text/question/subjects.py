"""Cutting a question wherever it turns to someone else: `my`, `he`, `the defender`, a name."""

from referee.core.text.english import PEOPLE
from referee.core.text.question.links import Links
from referee.core.text.question.marking import GameWords, Word, small, word_at
from referee.core.text.question.small_words import (
    ATTACKS,
    DEFENDS,
    GLUE,
    PRONOUNS,
    ROLES,
    WITHSTANDS,
)
from referee.core.text.question.stretches import BREAKS, Stretch


class _Subjects(Links):
    def cut(self) -> list[Stretch]:
        while self.at < len(self.line):
            if self.here.who == ["both"] and self.word().text in ".?;":
                self._open()
            if not (self._link() or self._goes_back() or self._who()):
                self.here.words.append(self.line[self.at])
                self.at += 1
        for stretch in self.stretches:
            stretch.words = _tidied(stretch.words)
        return self.stretches

    def _who(self) -> bool:
        """Takes a word that says whose the next words are."""
        word, after, clause = self.word(), self.word(1), self._since_break()
        if word.text in ("my", "our", "his", "her") and after.text.removesuffix("s") in PEOPLE:
            self.at += 1
            return True
        who = PRONOUNS.get(word.text) or ROLES.get(word.text) if word.kind == "word" else None
        if word.text == "it" and self.game.is_of_characters and after.text in ("has", "is") and not clause:
            who = "it"
        if word.is_possessive and (word.kind == "name" or (word.kind == "card" and after.text == "side")):
            who = word.text.removesuffix("s")
        last = word_at(clause, len(clause) - 1)
        is_led = last.text in ("on", "to", "at") or last.meaning in ("use", "pick")
        if who and is_led and (last.kind != "word" or self._is_pick()):
            self.here.words.append(Word("owner", who, word.typed, who))
            self.at += 1
            return True
        if (
            word.text == "both"
            and word.kind == "word"
            and not any(each.is_amount or each.kind == "verb" for each in clause)
        ):
            self._open()
            self.here.who, self.here.words = ["both"], [each for each in clause if each.kind == "noun"]
            del self.stretches[-2].words[len(self.stretches[-2].words) - len(clause) :]
        elif who and clause and (after.text == "side" or self._ends_a_noun(who)):
            self._open_at(len(self.here.words) - len(clause), who)
        elif who:
            self._open_at(len(self.here.words), who)
            self.here.pronouns.append(word)
            if (
                word.kind == "name"
                and (after.text in ("a", "an") or after.is_amount)
                and not word.has_capital
            ):
                self.here.words.append(small(who, "name"))  # `the troll's a 9`
        elif word.kind in ("name", "card") and not any(each.text != "the" for each in clause):
            return self._subject()
        else:
            return False
        self.at += 1
        return True

    def _ends_a_noun(self, who: str) -> bool:
        """Whether a role is the noun of the figures before it, as in `a 3 hp target` and `bleeding enemy`."""
        if who in ("target", "opponent") and self._describes_a_target():
            return True
        if who not in ROLES.values():
            return False
        if self.word(-1).kind == "noun" and self.here.link:  # `vs 15k leader attacker combos`
            return self.word().text != "attacker"
        is_first = len(self._since_break()) == len(self.here.words) and not self.here.link
        return not is_first or self.word().text == "attacker" or not self._clause(self.at + 1)

    def _describes_a_target(self) -> bool:
        """Whether the clause so far is only states, or figures such as a target has."""
        clause, states = self._since_break(), ("fact",) if self.game.is_of_characters else ()
        told = [word for word in clause if word.is_games and not word.is_amount]
        is_anothers = self.here.link or (self.here.who and len(clause) == len(self.here.words))
        if is_anothers or not told or any(word.text in ("is", "has") for word in clause):
            return False
        return all(word.kind in states or word.meaning in self.game.defence for word in told)

    def _subject(self) -> bool:
        """A name that opens a clause, and does or has something."""
        end = 1
        while self.word(end).kind == "name":
            end += 1
        name, verb, rest = self.word(end - 1), self.word(end), self._clause(self.at + end)
        acts = verb.text in (DEFENDS, "defending") or (
            verb.kind == "verb" or verb.meaning == "roll" or (verb.text in ATTACKS and verb.kind != "figure")
        )
        is_object = bool(self.here.link) and not self.here.says_something
        if name.is_possessive or not (acts or verb.text in ("has", "is", ":", WITHSTANDS) or is_object):
            return False
        if any(word.is_signed for word in rest[:3]) and not acts:
            return False
        self._open_at(len(self.here.words), name.text)
        is_person = name.kind == "name" and (name.has_capital or name.text in PEOPLE)
        self.here.is_unsure = len(self.here.who) == 1 and not (is_person and verb.text != "is")
        has_another = any(word.kind in ("name", "noun", "card") for word in rest[:6])
        if not (name.text in PEOPLE or (is_person and verb.text == "has" and has_another)):
            self.here.words += self.line[self.at : self.at + end]
        self.at += end
        return True

    def _open_at(self, place: int, who: str) -> None:
        """Gives the words from `place` on to someone, in a stretch of their own if others come before."""
        before = self.here
        is_same = who in before.who and not before.link and not before.is_unsure
        is_named = bool(before.who) and who not in ROLES.values() and before.words[:place] != []
        is_named = is_named or before.who == ["both"]
        if not is_same and (is_named or any(w.is_games or w.text in BREAKS for w in before.words[:place])):
            self._open()
            self.here.words, before.words = before.words[place:], before.words[:place]
        elif (not is_same and before.subject and not before.link and who in PRONOUNS.values()) or (
            not is_same and before.attacks and who in PRONOUNS.values() and before.who
        ):
            self._open()
        self.here.who += [] if who in self.here.who else [who]


def _tidied(line: list[Word]) -> list[Word]:
    """Without the small words that no longer lead to anything."""
    kept: list[Word] = []
    for word in reversed(line):
        is_idle = word.text in GLUE - {"and", "then", "no"} and (not kept or kept[-1].text in BREAKS - {"("})
        if not (
            is_idle
            or (word.kind == "word" and word.text in ("it", "guy", "who", "which", "that", "side", "both"))
        ):
            kept.append(word)
    return kept[::-1]


def stretches(line: list[Word], option: str, game: GameWords, has_target: bool) -> list[Stretch]:
    """`has_target` says that an option of its own gives the target."""
    return _Subjects(line, option, game, has_target).cut()
