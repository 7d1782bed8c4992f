"""Cutting a sifted question wherever it turns to someone else."""

from dataclasses import dataclass, field
from itertools import pairwise

from referee.core.text.english import PEOPLE, words
from referee.core.text.question.marking import GameWords, Word, in_words, small, word_at
from referee.core.text.question.small_words import (
    AIMS,
    ATTACKS,
    DEFENDS,
    DETERMINERS,
    GLUE,
    PRONOUNS,
    ROLES,
    WITHSTANDS,
)

_BREAKS = words(", ; . ? ! ( and then")
_PREPOSITIONS = words("at on to") | AIMS
_OBJECTS = words("it him them me us you")
_SWINGS = words("attack attacks attacked attacking atk swing swings swung swinging")


@dataclass(eq=False)
class Stretch:
    """Words that are all about one player."""

    option: str
    words: list[Word] = field(default_factory=list)
    who: list[str] = field(default_factory=list)
    """What it calls the player: "i", "he", "target" or a name."""
    pronouns: list[Word] = field(default_factory=list)
    is_unsure: bool = False
    """Whether it opens with a name that may be of the same player's card as the words before."""
    link: str = ""
    """What ties it to `subject`: "attacks", "withstands", "vs", or a preposition's "at"."""
    subject: "Stretch | None" = None
    """With no link, the stretch whose player it goes back to."""
    attacks: bool = False
    defends: bool = False
    player: str = ""

    @property
    def text(self) -> str:
        return in_words(self.words)

    @property
    def says_something(self) -> bool:
        return any(word.is_games for word in self.words)


class _Cutter:
    def __init__(self, line: list[Word], option: str, game: GameWords, has_target: bool) -> None:
        self.line, self.game, self.at = line, game, 0
        self.stretches = [Stretch(option)]
        self.is_linked = has_target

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

    @property
    def here(self) -> Stretch:
        return self.stretches[-1]

    def word(self, ahead: int = 0) -> Word:
        return word_at(self.line, self.at + ahead)

    def _open(self, link: str = "", subject: Stretch | None = None) -> None:
        self.stretches.append(Stretch(self.here.option, link=link, subject=subject))

    def _clause(self, start: int) -> list[Word]:
        """The words from `start` to the next comma or stop."""
        end = start
        while word_at(self.line, end).text not in ",;.?!":
            end += 1
        return self.line[start:end]

    def _since_break(self) -> list[Word]:
        said = self.here.words
        return said[max((n + 1 for n, word in enumerate(said) if word.text in _BREAKS), default=0) :]

    def _link(self) -> bool:
        """Takes the word between an attacker and a target, or one that says who attacks."""
        word = self.word()
        if word.kind not in ("word", "topic", "mark"):
            return False
        if word.text in (DEFENDS, "defend", "defending"):
            self.here.defends, self.at = True, self.at + 1
        elif word.text in ATTACKS:
            self._attack()
        elif word.text in AIMS or word.text == WITHSTANDS:
            self._aim(WITHSTANDS if word.text == WITHSTANDS else "vs", self.at + 1)
        elif word.text == "by" and self.word(-1).text == "is" and not self.is_linked:  # `is flattened by`
            self._aim(WITHSTANDS, self.at + 1)
        elif word.text in _PREPOSITIONS and self._is_aimed():
            self._aim("at", self.at + 1)
        else:
            return False
        return True

    def _attack(self) -> None:
        verb, is_noun = self.word(), self.word(-1).text in DETERMINERS - {"opponent", "that"}
        start = self.at + 1 + (self.word(1).text in _PREPOSITIONS)
        first, rest = word_at(self.line, start), self._clause(start)
        has_object = first.text in DETERMINERS | _OBJECTS or first.text in ROLES or first.kind == "name"
        if first.is_games and first.kind != "verb" and not first.is_signed:
            # In `I swing 30k at his leader` the figure is the attacker's own.
            texts = {word.text for word in rest}
            is_own = not self.here.says_something and ("with" not in texts or bool(texts & AIMS))
            has_object = start > self.at + 1 or first.kind == "noun" or not (is_own and verb.text in _SWINGS)
        elif has_object and not self.here.says_something and start == self.at + 1:
            has_object = verb.text not in _SWINGS or not self._is_aimed_later(start)
        answers = any(w.kind == "verb" and w.meaning in self.game.answers for w in self._since_break()[-3:])
        if answers and has_object and not is_noun:  # `his counter hits my scout`
            self._aim(WITHSTANDS, start)
            return
        if not self._since_break() and self.here.words and self.here.link:
            self._open(subject=self.here.subject)  # `..., hit the archer`
        elif not self._since_break() and self.here.words and not verb.text.endswith("s"):
            self._open()
            self.here.who, self.here.is_unsure = ["i"], verb.text.endswith(("ing", "ed", "ung"))
        self.here.attacks = True
        if has_object and not (is_noun and start == self.at + 1):
            self._aim("attacks", start)
        else:
            self.here.words.append(small("attacks"))
            self.at += 1

    def _is_aimed_later(self, start: int) -> bool:
        pairs = pairwise(self._clause(start))
        return any(a.text in AIMS or (a.text == "at" and b.text in DETERMINERS) for a, b in pairs)

    def _is_aimed(self) -> bool:
        """Whether `at`, `on` or `to` leads to the target."""
        here, after, next_ = self.here, self.word(1), self.word(2)
        later = {word.text for word in self.line[self.at :]}
        if self.is_linked or self._is_pick() or later & AIMS or not (here.says_something or here.attacks):
            return False
        if after.text in ("my", "our", "me") and not (here.attacks or set(here.who) - {"i"}):
            return False
        if after.kind == "number":
            if next_.kind == "figure":  # `2 damage on 3 health`
                return self.word(-1).meaning in self.game.offence and next_.meaning in self.game.defence
            return here.attacks and self.word().text == "at"
        is_thing = after.kind in ("noun", "name") or after.text in ROLES or after.text in _OBJECTS
        return is_thing or after.text in DETERMINERS or (after.kind == "card" and here.attacks)

    def _is_pick(self) -> bool:
        """Whether the card to come is what an effect is used on."""
        clause = self._since_break()
        is_effect = any(word.meaning == "use" for word in clause) or any(w.is_signed for w in clause[-3:])
        return self.game.has_picks and (is_effect or (self.is_linked and not self.here.attacks))

    def _aim(self, link: str, start: int) -> None:
        subject, self.at = self.here, start
        if link in ("vs", "at") and subject.attacks and word_at(self.line, start - 1).text != "vs":
            link = "attacks"
        if self.word().text in (",", ".", "?") or (subject.option == "--target" and not subject.words):
            return
        self._open(link, subject)
        self.is_linked = True
        first = self.word()
        if first.text in _OBJECTS or (first.text == "her" and self.word(1).text in ("with", "for", *_BREAKS)):
            self.here.who += [PRONOUNS[first.text]] if first.text in PRONOUNS else []
            self.at += 1
            self._open(subject=subject)

    def _goes_back(self) -> bool:
        """After the target, `with a 20k` and `and combos` may be the attacker's again."""
        here, word, after = self.here, self.word(), self.word(1)
        subject = here.subject
        if subject and not here.link and word.text == "," and self._goes_on_about_the_target():
            self._open(subject=self.stretches[-2])
            return False
        if subject is None or here.link not in ("attacks", WITHSTANDS) or (not here.words and not here.who):
            return False
        is_one_clause = not any(each.text in (".", "?", "who", "which", "that", "has") for each in here.words)
        if word.text in (".", "?") and self.game.is_of_characters and here.link == "attacks":
            first = next(
                (each for each in self._clause(self.at + 1) if each.is_games and not each.is_amount), None
            )
            goes_back = self.word(1).is_games and first is not None and first.meaning not in self.game.defence
        elif word.text == "with" and not any(each.says_something for each in self._of_subject(subject)):
            goes_back = self._is_instrument()
        elif (
            word.text == "for"
            and after.kind == "number"
            and here.link == "attacks"
            and self.word(-1).kind != "verb"
        ):
            self._open(subject=subject)
            return False
        elif word.text in ("and", ",") and after.kind == "verb" and after.meaning not in self.game.answers:
            is_mine = "i" in subject.who and not after.text.endswith("s")
            goes_back = is_one_clause and (word.text == "and" or is_mine)
        else:
            return False
        if goes_back:
            self._open(subject=subject)
            self.here.words += [small("attacks"), word] if word.text == "with" else []
            self.at += 1
        return goes_back

    def _goes_on_about_the_target(self) -> bool:
        """`I hit his castle with 7, 3 defence`."""
        target = self.stretches[-2]
        first = next(
            (word for word in self._clause(self.at + 1) if word.is_games and not word.is_amount), None
        )
        has_figures = any(word.meaning in (first and first.meaning, "/") for word in target.words)
        is_unnamed = self.word(1).is_games and not self.here.who
        return (
            target.link == "attacks"
            and is_unnamed
            and not has_figures
            and bool(first and first.meaning in self.game.defence)
        )

    def _of_subject(self, subject: Stretch) -> list[Stretch]:
        """The stretches so far that are surely of the subject's player."""
        return [each for each in self.stretches if each is subject or set(each.who) & set(subject.who)]

    def _is_instrument(self) -> bool:
        """Whether this `with` gives what attacks, and not what the target has."""
        clause = self._clause(self.at + 1)
        again = next((n for n, word in enumerate(clause) if word.text == "with"), None)
        first = next((word for word in clause if word.kind in ("figure", "fact", "verb")), None)
        if first and clause.index(first) < 3 and first.meaning in self.game.defence:
            return False
        is_last = again is None or any(word.kind == "verb" or word.text == "and" for word in clause[:again])
        return is_last or bool(first and first.meaning in self.game.offence and clause.index(first) < again)  # type: ignore[operator]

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
        elif who and clause and (after.text == "side" or (who in ROLES.values() and self._ends_a_noun())):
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

    def _ends_a_noun(self) -> bool:
        """Whether a role is the noun of the figures before it, as in `a 3 hp target`."""
        is_first = len(self._since_break()) == len(self.here.words) and not self.here.link
        return not is_first or self.word().text == "attacker" or not self._clause(self.at + 1)

    def _subject(self) -> bool:
        """A name that opens a clause, and does or has something."""
        end = 1
        while self.word(end).kind == "name":
            end += 1
        name, verb, rest = self.word(end - 1), self.word(end), self._clause(self.at + end)
        acts = (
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
        if not is_same and (is_named or any(w.is_games or w.text in _BREAKS for w in before.words[:place])):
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
        is_idle = word.text in GLUE - {"and", "then", "no"} and (not kept or kept[-1].text in _BREAKS - {"("})
        if not (
            is_idle
            or (word.kind == "word" and word.text in ("it", "guy", "who", "which", "that", "side", "both"))
        ):
            kept.append(word)
    return kept[::-1]


def stretches(line: list[Word], option: str, game: GameWords, has_target: bool) -> list[Stretch]:
    """`has_target` says that an option of its own gives the target."""
    return _Cutter(line, option, game, has_target).cut()
