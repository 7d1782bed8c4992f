"""The words of a line that are no card or total, each with its role."""

import unicodedata
from functools import partial

from referee.core.files.library import Library
from referee.core.names import listed
from referee.core.text.errors import Refused
from referee.core.text.lexicon import Phrase
from referee.core.text.reader import Reader, Vocabulary
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.text.mentions import Mention, Word
from referee.games.karacterz.text.roles import IDLE, MARKS, NAMES, ROLES
from referee.games.karacterz.text.scanner import actions, totals
from referee.games.karacterz.text.vocabulary import BONUSES, NOTHING, card_names

_GAMES = ("karacterz", "characterz", "game", "card", "first", "board")
_ABOUT = {"blad": "weapon", "prot": "defend", "defe": "defend", "pile": "damage", "dama": "damage"}
_ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3}


class PlainWords:
    """`own` has further mentions, such as players."""

    def __init__(self, reader: Reader, cards: Library[Card], own: Vocabulary[Mention] | None) -> None:
        self.reader, self.cards = reader, cards
        self.names = card_names(cards)
        self.own = own or Vocabulary()

    def _word(self) -> Word | None:
        reader = self.reader
        token = reader.tokens[reader.at]
        if token.kind == "mark":
            reader.at += 1
            is_picture = unicodedata.category(token.text[0]) in ("So", "Sk", "Mn")
            role = MARKS.get(token.text, "" if is_picture else None)
            role = "over" if token.text == "~" and reader.sees("~") else role
            return None if role is None else Word(role)
        phrase = ROLES.match(reader.tokens, reader.at)
        if token.text == "targets" and not reader.typed(reader.at, reader.at + 1).isalpha():
            phrase = Phrase(1, "target")
        if phrase is None and token.text.endswith("s"):  # `Ann's`
            phrase = ROLES.match([token._replace(text=token.text[:-1])], 0)
            phrase = phrase if phrase and phrase.meaning in NAMES else None
        if phrase is None and not reader.matches(self.names, self.own, BONUSES):
            phrase = ROLES.mistyped(token.text)
            phrase = None if phrase and phrase.meaning in (*IDLE, *NAMES) else phrase  # Sacred is not scared.
        if token.text in ("will", "wills") and self._is_will():
            phrase = Phrase(1, "man's name")
        if phrase is None or (self.own.names and phrase.meaning in NAMES):
            return None
        start = reader.at
        reader.at += phrase.length
        if phrase.meaning == "enhances":
            return Word("enhances", about=totals.enhance_amount(reader))
        if phrase.meaning in NAMES:
            return Word(phrase.meaning, error=partial(self._name_or_card, start))
        if phrase.meaning == "turn":
            number = _ORDINALS.get(token.text) or reader.number()
            return Word("turn", about=str(number)) if number else Word("")
        if phrase.meaning == "bare":
            advice = f'say what "{reader.typed(start)}" is: a card, or a total such as "defend 2"'
            return Word(
                "bare", about=_ABOUT.get(token.text[:4], "bonus"), error=partial(reader.refusal, advice)
            )
        if phrase.meaning in IDLE and self._could_be_a_card(start, phrase.meaning):
            reader.at = start
            return None
        return Word(phrase.meaning)

    def _is_will(self) -> bool:
        """Whether `will` is a man's name."""
        reader = self.reader
        previous, following = reader.peek(-1), reader.peek(1)
        is_subject = (
            following is not None and following.text.endswith("s") and following.text not in ("his", "this")
        )
        is_title = reader.typed(reader.at, reader.at + 1)[:2] == "Wi"
        is_inside = previous is not None and previous.text not in (".", "?", "!", ",", ":")
        return reader.sees("wills") or (is_title and (is_inside or is_subject))

    def _could_be_a_card(self, start: int, role: str) -> bool:
        """A plain word may be a card's name all the same: `he has Second Thoughts`, `he plays revenge`."""
        reader = self.reader
        before = [token.text for token in reader.tokens[max(start - 3, 0) : start]]
        before = before[:-1] if before[-1:] in (["a"], ["an"], ["the"]) else before
        verb = ROLES.match([reader.tokens[start]._replace(text=before[-1])], 0) if before else None
        if verb is None or reader.tokens[start].text in _GAMES or reader.matches(self.names):
            return False
        if reader.typed(start).istitle():
            return verb.meaning in ("has", "with", "in", "against", "plays", "uses", "activates", "and")
        return role == "noun" and verb.meaning in ("plays", "activates") and before[-1].endswith("s")

    def _sees_idle_word(self) -> bool:
        phrase = ROLES.match(self.reader.tokens, self.reader.at)
        return phrase is not None and phrase.meaning in IDLE

    def _sees_unknown_word(self) -> bool:
        reader, token = self.reader, self.reader.peek()
        if token is None or token.kind != "word":
            return False
        start, is_known = reader.at, self._word() or actions.starts_here(reader)
        reader.at = start
        return not (is_known or reader.matches(self.names, self.own, BONUSES, NOTHING))

    def _name_or_card(self, start: int) -> Refused:
        reader = self.reader
        reader.at = start
        cards = [f'"{match.name.label}"' for match in reader.matches(self.names)]
        advice = f"Write {listed(cards, 'or')}, or else" if cards else "Write"
        return reader.refusal(f'"{reader.typed(start, start + 1)}" could be a player. {advice} "I" or "they"')

    def _unknown_player(self, start: int) -> Refused:
        players = [name.label for name in self.own.names if name.meaning.kind == "player"]
        typed = self.reader.typed(start, start + 1)[:80]
        return self.reader.refusal(f'"{typed}" is no player. Name {listed(players, "or")}')
