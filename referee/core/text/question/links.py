"""Cutting a question at the words between an attacker and a target: `vs`, `hits`, `is attacked by`."""

from itertools import pairwise

from referee.core.text.english import words
from referee.core.text.question.marking import Word, small, word_at
from referee.core.text.question.small_words import (
    AIMS,
    ATTACKS,
    DEFENDS,
    DETERMINERS,
    FIGHT,
    PRONOUNS,
    ROLES,
    WITHSTANDS,
)
from referee.core.text.question.stretches import BREAKS, Cursor, Stretch

_PREPOSITIONS = words("at on to") | AIMS
_OBJECTS = words("it him them me us you")
_SWINGS = words("attack attacks attacked attacking atk swing swings swung swinging")


class Links(Cursor):
    def _link(self) -> bool:
        """Takes the word between an attacker and a target, or one that says who attacks."""
        word = self.word()
        if word.text == "blocks" and self._blocks_the_attacker():
            self.here.words.append(word)
            self._aim(WITHSTANDS, self.at + 1)
            return True
        if word.kind not in ("word", "topic", "mark"):
            return False
        is_first = len(self.stretches) == 1 and not (self.here.option or self.here.who or self.here.words)
        if is_first and word.text in (WITHSTANDS, "defending", "attacking", "swinging"):
            self.here.who = ["i"]
        if word.text in (DEFENDS, "defend", "defending"):
            self.here.defends, self.at = True, self.at + 1
        elif word.text in ATTACKS:
            self._attack()
        elif word.text in AIMS and self._is_of_the_target():
            self.here.words.append(small("then"))  # `through his champion into the castle`
            self.at += 1
        elif word.text in AIMS or word.text == WITHSTANDS:
            self._aim(WITHSTANDS if word.text == WITHSTANDS else "vs", self.at + 1)
        elif word.text == "by" and self.word(-1).text == "is" and not self.is_linked:  # `is flattened by`
            self._aim(WITHSTANDS, self.at + 1)
        elif word.text in _PREPOSITIONS and self._is_aimed():
            self._aim("at", self.at + 1)
        else:
            return False
        return True

    def _is_of_the_target(self) -> bool:
        """Whether the clause that named the target is still going on."""
        here = self.here
        leads_on = here.link == "attacks" or (here.link == "vs" and self.word().text in ("into", "->"))
        is_one_clause = all(word.text not in BREAKS - {"and", "then"} for word in here.words)
        return leads_on and here.says_something and is_one_clause

    def _blocks_the_attacker(self) -> bool:
        """`Zarbon blocks Gohan`, in a line with no other word for the fight."""
        is_between = self.word(-1).is_games and (self.word(1).kind == "card" or self.word(1).is_amount)
        return is_between and not self.is_linked and FIGHT.isdisjoint(word.text for word in self.line)

    def _attack(self) -> None:
        verb, is_noun = self.word(), self.word(-1).text in DETERMINERS - {"opponent", "that"}
        start = self.at + 1 + (self.word(1).text in _PREPOSITIONS)
        first, rest = word_at(self.line, start), self._clause(start)
        has_object = first.text in DETERMINERS | _OBJECTS or first.text in ROLES or first.kind == "name"
        if first.is_games and first.kind != "verb" and not first.is_signed:
            # In `I swing 30k at his leader` the figure is the attacker's own.
            texts = {word.text for word in rest}
            is_bare = verb.text.startswith("sw") and all(
                each.kind == "noun" for each in self.here.words if each.is_games
            )
            is_bare = is_bare and all(each.kind != "noun" for each in rest[:2])
            is_own = (is_bare or not self.here.says_something) and ("with" not in texts or bool(texts & AIMS))
            is_own |= word_at(rest, 1).meaning == "damage"  # `speed 4 attack 3 damage`
            has_object = start > self.at + 1 or first.kind == "noun" or not (is_own and verb.text in _SWINGS)
        elif has_object and not self.here.says_something and start == self.at + 1:
            has_object = verb.text not in _SWINGS or not self._is_aimed_later(start)
        answers = any(w.kind == "verb" and w.meaning in self.game.answers for w in self._since_break()[-3:])
        if answers and has_object and not is_noun:  # `his counter hits my scout`
            self._aim(WITHSTANDS, start)
            return
        if self._is_of_the_attack(first) and self.here.words and self.here.link:
            self._open(subject=self.here.subject)
        elif not self._since_break() and self.here.words and not verb.text.endswith("s"):
            self._open()
            self.here.who, self.here.is_unsure = ["i"], verb.text.endswith(("ing", "ed", "ung"))
        self.here.attacks = True
        if has_object and not (is_noun and start == self.at + 1):
            self._aim("attacks", start)
        else:
            self.here.words.append(small("attacks"))
            self.at += 1

    def _is_of_the_attack(self, target: Word) -> bool:
        """Whether a verb's subject is the attack: `..., hit the archer`, `the excess hits the castle`."""
        clause = self._since_break()
        is_it = all(word.kind == "marker" or word.text in ("it", "that", "the") for word in clause)
        return not clause or (is_it and not self.game.is_of_characters and target.text not in ("me", "my"))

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
        if next_.kind == "dice" or PRONOUNS.get(after.text) in here.who:  # `he puts 5k on his leader`
            return here.attacks
        if after.kind == "number":
            if next_.kind == "figure":  # `2 damage on 3 health`
                return self.word(-1).meaning in self.game.offence and next_.meaning in self.game.defence
            return self.word().text == "at" and (
                here.attacks or (next_.kind == "noun" and self.game.has_picks)
            )
        is_thing = after.kind in ("noun", "name") or after.text in ROLES or after.text in _OBJECTS
        is_card = after.kind == "card" or (after.kind == "fact" and next_.kind in ("noun", "card"))
        is_only_link = here.last.kind == "card" and later.isdisjoint(ATTACKS)  # `FS01-08 on FS02-01`
        return is_thing or after.text in DETERMINERS or (is_card and (here.attacks or is_only_link))

    def _aim(self, link: str, start: int) -> None:
        subject, self.at = self.here, start
        if link in ("vs", "at") and subject.attacks and word_at(self.line, start - 1).text != "vs":
            link = "attacks"
        if self.word().text in (",", ".", "?") or (subject.option == "--target" and not subject.words):
            return
        self._open(link, subject)
        self.is_linked = True
        first = self.word()
        if first.text in _OBJECTS or (first.text == "her" and self.word(1).text in ("with", "for", *BREAKS)):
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
        elif word.text == "with" and here.link == WITHSTANDS and subject.last.meaning == "block":
            goes_back = self.word(1).is_games or self.word(2).is_games  # `she blocks my Broly with Dodoria`
            if goes_back:
                self._open(subject=subject)
                self.here.words.append(subject.words.pop())
                self.at += 1
            return goes_back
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
        elif word.text == "and" and after.is_signed and _is_gained(after):  # `attacks a 25k and gets +5k`
            goes_back = is_one_clause and here.link == "attacks"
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
        figure = first.meaning if first and first.kind == "figure" else "/"
        has_figures = any(word.meaning in (figure, "/") for word in target.words)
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
            return self.here.link == WITHSTANDS
        is_last = again is None or any(word.kind == "verb" or word.text == "and" for word in clause[:again])
        return is_last or (first in clause[:again] and bool(first and first.meaning in self.game.offence))


def _is_gained(amount: Word) -> bool:
    """Whether `and gets` stood before it, with no subject of its own."""
    verb = amount.follows
    return bool(
        verb and verb.text in ("get", "gets", "gains") and verb.follows and verb.follows.text == "and"
    )
