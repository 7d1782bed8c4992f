"""A question as what it says of the attacker and of the target."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from referee.core.text.english import PEOPLE, pronoun_of, words
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.question.marking import CardAt, GameWords, Word, marked, small, word_at
from referee.core.text.question.sifting import Sieve
from referee.core.text.question.small_words import ATTACKS, CHANCES, DEFENDS, PRONOUNS, WITHSTANDS
from referee.core.text.question.stretches import Stretch
from referee.core.text.question.subjects import stretches
from referee.core.text.words import ATTACKER, TARGET, Question

OTHER = {ATTACKER: TARGET, TARGET: ATTACKER}
_TURNS = 6
"""How far into a question the second player is looked for."""
_STOPS = (".", ";", "?")
_THIRD = words("he she they")
_ROLES = {"attacker": ATTACKER, "target": TARGET}


class Said(NamedTuple):
    stretches: list[Stretch]
    asked: list[list[Word]]
    passed_over: list[str]
    notes: list[str]
    """What was taken for granted."""

    def words(self, *players: str) -> list[Word]:
        """Those of all the stretches, or of these players'."""
        return [
            word for each in self.stretches if each.player in players or not players for word in each.words
        ]

    @property
    def has_target(self) -> bool:
        return any(word.is_games for word in self.words(TARGET))

    def has(self, *meanings: object) -> bool:
        return any(word.meaning in meanings for word in self.words())

    def asks(self, *texts: str) -> bool:
        return any(word.text in texts for clause in self.asked for word in clause)

    @property
    def is_asked_by_attacker(self) -> bool:
        """`do I hit?`, `can I kill him?`"""
        return any(a.text == "i" and b.text in ATTACKS for clause in self.asked for a, b in pairwise(clause))

    def asks_chance_of(self, *texts: str) -> bool:
        """Whether a chance is asked of one of these, as against of its opposite."""
        for clause in self.asked:
            line = {word.text for word in clause}
            if line & CHANCES and (line & {*texts} or "no" in line):
                return bool(line & {*texts}) != ("no" in line)
        return False


def said(question: Question, game: GameWords, card_at: CardAt) -> Said:
    """The stretches of all that was typed, in order, with no `player` yet."""
    is_sentence = not question.attacker and any(" " not in play for play in question.plays)
    texts = [
        *((text, "--attacker") for text in question.attacker),
        *((text, "--target") for text in question.target),
        *((text, "--with") for text in question.extras.get("--with", ())),
        *([((" " if is_sentence else ", ").join(question.plays), "")] if question.plays else []),
        *((text, "--reply") for text in question.reply),
    ]
    sieve, found = Sieve(game), []
    for text, option in texts:
        line = sieve.sift(marked(text, option, game, card_at), option)
        sieve.passed_over += [word.typed for word in line if _is_a_plain_name(word)]
        for stretch in stretches(line, option, game, bool(question.target)):
            stretch.is_play = option == "--reply" or (not option and bool(question.attacker))
            found.append(stretch)
    return Said(found, sieve.asked, sieve.passed_over, [])


def _is_a_plain_name(word: Word) -> bool:
    """Such a word is listed in the answer's heading, whether or not a card comes to bear it."""
    return word.kind == "name" and not (word.has_capital or word.is_possessive or word.text in PEOPLE)


def sides(question: Question, game: GameWords, card_at: CardAt) -> Said:
    """The same, with each stretch given to the attacker or to the target."""
    found = said(question, game, card_at)
    shared = [each for each in found.stretches if each.who == ["both"] and each.says_something]
    own = found._replace(stretches=[each for each in found.stretches if each not in shared])
    is_fixed = bool(question.attacker or question.target)
    castings = (
        _Casting(own, game, is_fixed, turn) for turn in (None, *([] if is_fixed else own.stretches[:_TURNS]))
    )
    casting = next((each for each in castings if each.is_sound), None) or _Casting(own, game, is_fixed, None)
    if casting.doubt:
        raise casting.doubt
    if not is_fixed and casting.attacker() == TARGET:
        for each in own.stretches:
            each.player = each.player if each.option else OTHER[each.player]
        casting.known = {who: OTHER[player] for who, player in casting.known.items()}
    for each in own.stretches:
        each.words = [casting.owner(word, each) if word.kind == "owner" else word for word in each.words]
    for each in shared:
        place = found.stretches.index(each)
        found.stretches[place : place + 1] = [replace(each, player=player) for player in OTHER]
    return found


def cut(found: Said, starts_another: Callable[[list[Word], list[Word]], str]) -> None:
    """Cuts the first stretch that holds both players with no word for either, as in `attack 9, defence 4`.

    `starts_another` is given the words before a clause and its own, and says whose it is, if it is another's.
    """
    for place, stretch in enumerate(found.stretches):
        line = stretch.words
        starts = [n for ends in (_STOPS, (",", "and")) for n, word in enumerate(line) if word.text in ends]
        for start in starts if stretch.player == ATTACKER and not stretch.option else ():
            ends = _STOPS if line[start].text in _STOPS else (",", *_STOPS)
            end = next((n for n in range(start + 1, len(line)) if line[n].text in ends), len(line))
            if player := starts_another(line[:start], line[start + 1 : end]):
                stretch.words, stretch.player = line[:start], OTHER[player]
                found.stretches.insert(place + 1, Stretch("", line[start:], player=player))
                return


class _Casting:
    """Whose each stretch is, if the first to be spoken of is the attacker.

    A stretch that could be either's stays with the one before, except for `turn`.
    """

    def __init__(self, found: Said, game: GameWords, is_fixed: bool, turn: Stretch | None) -> None:
        self.said, self.game, self.is_fixed, self.turn = found, game, is_fixed, turn
        self.known: dict[str, str] = {}
        self.done: list[Stretch] = []
        self.doubt: Refused | None = None
        self.has_turned = self.is_at_odds = False
        for each in found.stretches:
            each.is_guessed = False
            each.player = self._player(each)
            self._learn(each)
            self.done.append(each)
        both = {each.player for each in self.done if each.says_something} == OTHER.keys()
        self.is_sound = both and not self.is_at_odds and (turn is None or self.has_turned)

    def _learn(self, stretch: Stretch) -> None:
        for who in stretch.who:
            is_moved = self.known.get(who, stretch.player) != stretch.player
            self.is_at_odds |= is_moved and bool(stretch.link) and who not in _THIRD
            if not (stretch.is_unsure and who == "i"):
                self.known[who] = stretch.player
        for word in stretch.words:
            if word.kind in ("name", "card"):
                self.known.setdefault(word.text, stretch.player)

    def _player(self, stretch: Stretch) -> str:
        if stretch.subject:
            stretch.subject.player = stretch.subject.player or ATTACKER
            owner = next((self.known[who] for who in stretch.who if who in self.known), None)
            if owner and stretch.link and not (stretch.subject.pronouns or stretch.subject.says_something):
                stretch.subject.player = OTHER[owner]  # `how much hits my castle`
            return OTHER[stretch.subject.player] if stretch.link else stretch.subject.player
        is_first = not self.done or self.done[-1].option != stretch.option
        own = TARGET if stretch.option in ("--target", "--reply") else ATTACKER
        current = own if is_first else self.done[-1].player
        if role := next((_ROLES[who] for who in stretch.who if who in _ROLES), None):
            is_new = "i" in stretch.who and "i" not in self.known and not self.is_fixed
            if is_new and self.known.keys() & {*_THIRD, "opponent"} and {*self.known.values()} == {current}:
                return OTHER[current]
            return self._in_role(role, current, is_first)
        if not stretch.who or (is_first and (stretch.option in ("--attacker", "--target") or not self.done)):
            return current
        who = next((who for who in stretch.who if who in self.known), stretch.who[0])
        if who == "it":  # The other one, if there is one and the words are such as a target has.
            is_hit = any(word.meaning in self.game.defence for word in stretch.words)
            others = (each.player for each in self.done if each.who and self.known.get("i") != each.player)
            return next(others, current) if is_hit and self.known.get("i") == current else current
        if stretch.option == "--reply" and who in PRONOUNS.values() and (is_first or who != "i"):
            return own
        if stretch.option in ("--attacker", "--target") and who in ("he", "she"):
            return current
        if who in self.known:
            return self.known[who]
        if self.is_fixed:
            is_other = who in ("they", "opponent") or (who in _THIRD and self.known.get("i") == ATTACKER)
            return TARGET if is_other and stretch.option in ("", "--attacker") else current
        return self._newcomer(stretch, who, current)

    def _in_role(self, role: str, current: str, is_first: bool) -> str:
        if self.is_fixed:
            return role
        if attacker := next(self._shown_attackers(self.done), None):
            return attacker if role == ATTACKER else OTHER[attacker]
        if any(each.link for each in self.done):
            return role
        if any(each.player != current for each in self.done):
            return OTHER[role] if self._leaning(ATTACKER) == TARGET != self._leaning(TARGET) else role
        is_new = role == TARGET or self._leaning(current) == TARGET
        return OTHER[current] if is_new and not is_first else current

    def _newcomer(self, stretch: Stretch, who: str, current: str) -> str:
        """Whom a word means when it is first used."""
        people = {
            player: [w for w in self.known if self.known[w] == player and self._is_who(w)] for player in OTHER
        }
        me = self.known.get("i")
        if not any(each.player != current for each in self.done):
            return self._second(stretch, who, current, people[current])
        if stretch.is_unsure:
            return self.done[-1].player
        if me:
            return OTHER[me]
        fitting = {player for name, player in self.known.items() if pronoun_of(name) == who}
        if len(fitting) == 1:
            return fitting.pop()
        if who == "opponent":
            return TARGET
        if stretch.pronouns and stretch.pronouns[0].kind == "name" and not stretch.pronouns[0].has_capital:
            self.doubt = Ambiguous(stretch.pronouns[0].typed, ["attacker's", "defender's"], stretch.option)
        spoken_of = [player for player in OTHER if set(people[player]) - _ROLES.keys()]
        if len(spoken_of) == 1:
            is_same = (
                who in _THIRD and not _THIRD & {*people[spoken_of[0]]} and "opponent" in people[spoken_of[0]]
            )
            return (
                spoken_of[0]
                if is_same or (who in _THIRD and spoken_of[0] == current)
                else OTHER[spoken_of[0]]
            )
        attacker = next(self._shown_attackers(self.done), ATTACKER)
        if defender := self._defender():
            return OTHER[attacker] if (who == defender) or (defender != "i" != who) else attacker
        if who == "i":
            is_alone = not any(set(each.who) - {"i"} for each in self.said.stretches[len(self.done) :])
            is_alone &= not any(
                each.link and word_at(each.words, 0).text in ("a", "an") for each in self.done
            )
            stretch.is_guessed = is_alone and not self.said.asks(*ATTACKS, "win", "ko", "lethal")
            return attacker
        if spoken_of and who in _THIRD and stretch.words and stretch.words[0].kind == "verb":
            self.doubt = Ambiguous(who, ["attacker", "defender"], stretch.option)
        return current if spoken_of else OTHER[attacker]

    def _second(self, stretch: Stretch, who: str, current: str, people: list[str]) -> str:
        """While only one player has been spoken of."""
        so_far = [word for each in self.done for word in each.words]
        if not any(word.is_games for word in so_far) and not any(each.attacks for each in self.done):
            return current if not people or stretch.is_unsure else OTHER[current]
        is_defensive, is_third = self._leaning(current) == TARGET, bool(set(people) - {"i", "attacker"})
        if who == "i":
            is_sure = is_defensive or (bool(people) and not stretch.is_unsure)
        elif who not in (*_THIRD, "opponent"):
            is_sure = not stretch.is_unsure
        elif is_third:  # The same player again, unless one is `he` and the other `she`.
            is_sure = {"he", "she"} <= {who, *people} or (who == "opponent" and not _THIRD & {*people})
        else:
            has_card = "i" not in people or any(word.kind in ("name", "noun", "card") for word in so_far)
            is_sure = not (who in ("he", "she") and has_card and self.game.offence)
            is_sure |= self._leaning(current) == ATTACKER and self.said.is_asked_by_attacker
        if self.game.is_of_characters and not (is_sure or any(each.link for each in self.said.stretches)):
            telling = {word.meaning for word in so_far if word.kind == "figure"} - {"roll"}
            telling |= set() if is_defensive or who == "i" else self.game.defence
            return OTHER[current] if any(word.meaning in telling for word in stretch.words) else current
        self.has_turned |= stretch is self.turn and not is_sure
        return OTHER[current] if is_sure or stretch is self.turn else current

    def _is_who(self, word: str) -> bool:
        return word != "it" and any(word in each.who and not each.is_unsure for each in self.done)

    def _defender(self) -> str:
        """Who, by its own word, blocks or asks whether it will survive."""
        for each in self.said.stretches:
            first = next((word for word in each.words if word.text not in ("to", "is")), None)
            if each.who and (each.defends or (first and first.meaning in self.game.answers)):
                return each.who[0]
        for clause in self.said.asked if self.game.answers else ():
            if any(word.meaning in self.game.answers or word.text in (DEFENDS, "defend") for word in clause):
                return next((PRONOUNS[word.text] for word in clause if word.text in PRONOUNS), "")
        return ""

    def _leaning(self, player: str) -> str | None:
        """The role that a player's figures point to."""
        meanings = {word.meaning for each in self.done if each.player == player for word in each.words}
        roles = [
            role
            for role, own in ((ATTACKER, self.game.offence), (TARGET, self.game.defence))
            if meanings & own
        ]
        return roles[0] if len(roles) == 1 else None

    def _shown_attackers(self, stretches: list[Stretch]) -> Iterator[str]:
        for each in stretches:
            if each.link in ("attacks", WITHSTANDS):
                yield each.player if each.link == WITHSTANDS else OTHER[each.player]
            elif each.attacks or "attacker" in each.who:
                yield each.player
            elif each.defends or "target" in each.who:
                yield OTHER[each.player]

    def attacker(self) -> str:
        """The surest sign first: a verb or a role, then the figures, then the order."""
        if shown := next(self._shown_attackers(self.done), None):
            return shown
        if not self.said.has_target:
            is_theirs = (
                "i" not in self.known and self.said.asks("i", "my") and self._leaning(ATTACKER) == TARGET
            )
            return TARGET if is_theirs and _THIRD & self.known.keys() else ATTACKER
        if defender := self.known.get(self._defender()):
            return OTHER[defender]
        if self._leaning(ATTACKER) == TARGET != self._leaning(TARGET):
            return TARGET
        if any(each.link for each in self.done) or self._leaning(TARGET) == TARGET:
            return ATTACKER
        if self.known.get("i") == TARGET:
            self.said.notes.append('No word says who attacks, so "I" is taken to')
        return self.known.get("i", ATTACKER)

    def owner(self, word: Word, stretch: Stretch) -> Word:
        """Whose card an effect is used on, as the one who uses it would put it."""
        if word.text in _ROLES:
            return small(word.typed)
        is_of_another = bool(stretch.who) and "i" not in stretch.who
        is_own = is_of_another if word.text in _THIRD else word.text == "i" and not is_of_another
        player = self.known.get(word.text) or (stretch.player if is_own else OTHER[stretch.player])
        if word.text == "i" and stretch.option and not is_of_another:
            player = stretch.player
        return small("own" if player == stretch.player else "enemy", "owner")
