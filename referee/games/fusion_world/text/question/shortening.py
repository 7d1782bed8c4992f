"""A stretch of a question, put into the short words that the prompt takes."""

from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.question.marking import Word, in_words, small, word_at
from referee.core.text.question.players import Said
from referee.core.text.question.stretches import Stretch
from referee.core.text.reader import Reader
from referee.core.text.words import ATTACKER, TARGET
from referee.games.fusion_world.schema.naming import Cards
from referee.games.fusion_world.text.figures import LEAST_POWER
from referee.games.fusion_world.text.mentions import unknown_word

EXAMPLE = 'For example: "FS01-08 vs FS04-01, combo FS04-09", or "20k double strike vs 15k leader +10k combo"'

IN_ATTACK = ("critical", "double-strike")
OWNERS = ("own", "enemy")
_SHORT_POWERS = range(5, 101, 5)
"""Numbers that are powers in thousands, where they count nothing else."""


class Shortener:
    """Keeps what those words cannot say."""

    def __init__(self, said: Said, cards: Cards) -> None:
        self.cards, self._stretches = cards, said.stretches
        self.names: list[str] = []
        """Words that stand for no card."""
        self.gained: list[str] = []
        """The attacker's keywords that were typed after the target."""
        self.declines = self.blocks = False
        self._asked = {word: clause[0].text for clause in said.asked for word in clause}
        """The words of what is asked, each with its clause's first."""

    def shortened(self, stretch: Stretch) -> str:
        line = stretch.words
        kept: list[Word] = []
        for place, word in enumerate(line):
            before, after = word_at(line, place - 1), word_at(line, place + 1)
            rest = [each for each in line[place + 1 :] if each.is_games or each.kind in ("mark", "name")]
            is_late = stretch.link and stretch.player == TARGET and any(each.is_games for each in kept)
            if word.kind == "name":
                self._name(word, before, stretch)
            elif word.meaning in IN_ATTACK and is_late and not _is_the_targets(kept, line[place + 1 :]):
                self.gained.append(word.meaning)
            elif "block" in (word.meaning, after.meaning) and "no" in (before.text, word.text):
                self.declines = True
            elif word.kind == "card" and word.text in stretch.who and self._is_subject(place, stretch):
                continue
            elif word.kind == "verb" and _verb(word, rest) == "give" and self._harms(place, stretch):
                kept += [small("give"), small("target" if stretch.player == ATTACKER else "attacker")]
            elif word.kind == "verb" and word.meaning != "awaken":
                if self._asked.get(word) in ("how", "what") and not after.is_games:
                    continue
                if _has_object(word, before, rest):
                    kept.append(small(_verb(word, rest)))
                elif word.meaning == "block":
                    self.blocks |= word not in self._asked and not any(each.is_games for each in kept)
                elif word.meaning == "combo" and word not in self._asked:
                    raise Refused('say what the combo is, as in "combo 10k" or "combo FS01-10"')
            elif word.meaning == "worth" and before.kind != "card" and before.meaning != "super-combo":
                kept += [] if before.kind == "verb" or before.is_amount or not before.is_games else [word]
                kept += [small("with")] if before.text == "attacks" else []
            elif word.text in ("card", "cards") and before.is_amount and before.value >= LEAST_POWER:
                continue
            elif word.is_final and word.value >= LEAST_POWER and any(each.is_games for each in kept):
                kept += [small("total"), word]
            elif word.kind == "number" and _is_short_power(word, before, after):
                kept.append(small(f"{word.text}k" if word.text[-1].isdigit() else f"{word.typed} thousand"))
            elif word.text == "is" and before.kind == "noun" and after.value >= LEAST_POWER:
                continue
            elif word.kind == "owner" and after.is_signed:  # `gives my guy -5k`
                is_attackers = (word.text == "own") == (stretch.player == ATTACKER)
                if word.text in OWNERS and word_at(kept, len(kept) - 1).text != "give":
                    self._check_giver(after, stretch)
                    kept.append(small("give"))
                kept.append(small("attacker" if is_attackers else "target") if word.text in OWNERS else word)
            elif word.meaning != "extra" and not (word.text in ("at", "on", "to") and after.is_amount):
                kept.append(word)
        return in_words(kept)

    def _harms(self, place: int, stretch: Stretch) -> bool:
        """Whether a player gives a loss to "it", which is then the other's card in the battle."""
        line = stretch.words
        is_players = (stretch.who or stretch.subject) and not (stretch.link or stretch.option)
        goes_on = stretch.subject and (word_at(line, place - 1).text == "and" or line[place].text == "give")
        is_first = not any(word.is_games for word in line[:place])
        if not (is_players and (is_first or goes_on) and word_at(line, place + 1).value < 0):
            return False
        self._check_giver(line[place + 1], stretch)
        return True

    def _check_giver(self, amount: Word, stretch: Stretch) -> None:
        """A pronoun names a card only once the words have said which side its speaker is on."""
        if not (
            stretch.subject or any(each.attacks and each.who for each in self._stretches if each.pronouns)
        ):
            ways = [f"give {role} {amount.typed}" for role in ("attacker", "target")]
            raise Ambiguous(amount.typed, ways, stretch.option)

    def _is_subject(self, place: int, stretch: Stretch) -> bool:
        """Whether a card's name only says who acts, as in `20k vs Frieza. Frieza combos 20k`."""
        verb, after = word_at(stretch.words, place + 1), word_at(stretch.words, place + 2)
        acts = not stretch.link and verb.kind == "verb" and (after.is_games or after.text in ("with", "a"))
        own = (each for each in self._stretches if each.player == stretch.player and each is not stretch)
        return acts and any(each.says_something for each in own)

    def _name(self, word: Word, before: Word, stretch: Stretch) -> None:
        """A name that is no card's is a player's, or stands for a card whose figures are given."""
        if word.text not in stretch.who:
            reader = Reader(word.typed, stretch.option)
            if before.kind == "verb" or not any(
                each.is_amount or each.kind != "name" for each in stretch.words
            ):
                raise unknown_word(reader, self.cards, EXAMPLE)
            self.names.append(word.typed)


def _is_the_targets(before: list[Word], after: list[Word]) -> bool:
    """Of a keyword: `15k that has critical`, or `15k critical leader`."""
    described = next((word for word in after if word.meaning not in IN_ATTACK), small("."))
    return described.kind in ("noun", "card") or any(word.text == "has" for word in before[-2:])


def _verb(word: Word, rest: list[Word]) -> str:
    is_gift = word.text.startswith(("giv", "gav"))
    return "give" if is_gift else str(word.meaning)


def _has_object(verb: Word, before: Word, rest: list[Word]) -> bool:
    """Whether a verb is more than talk: `he uses his blocker` and `a 10k combo card` have none to spare."""
    after = word_at(rest, 0)
    if verb.meaning == "use":
        is_gift = _verb(verb, rest) == "give" and not after.is_amount
        is_combo = word_at(rest, 1).meaning == "combo" and not word_at(rest, 2).is_games
        return (after.kind in ("card", "name") and not is_combo) or after.meaning == "leader" or is_gift
    return (after.kind != "mark" and after.kind != "name") or before.is_amount or before.kind == "card"


def _is_short_power(word: Word, before: Word, after: Word) -> bool:
    counts = any(each.kind == "figure" and each.meaning not in ("power", "total") for each in (before, after))
    return not (counts or after.is_amount) and abs(word.value) in _SHORT_POWERS
