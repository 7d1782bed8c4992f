"""Typed text into mentions and words. At each place the longest reading wins."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.names import listed
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.reader import Reader, Vocabulary
from referee.core.text.roles import BLOWS
from referee.core.text.vocabulary import Fit, stem
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import KINDS, UNNAMED
from referee.games.karacterz.text.mentions import Item, Mention, Word, gathered, mentions_in
from referee.games.karacterz.text.roles import IDLE, NAMES, ROLES, SUBJECTS
from referee.games.karacterz.text.scanner import actions, totals
from referee.games.karacterz.text.scanner.named_cards import read_card
from referee.games.karacterz.text.scanner.places import place_cards
from referee.games.karacterz.text.scanner.plain_words import PlainWords
from referee.games.karacterz.text.scanner.restated import drop_restated
from referee.games.karacterz.text.vocabulary import BONUSES, NOTHING

_IN_A_NAME = (*IDLE, "attacks", "blocks", "in_force", "it", "someone")
"""The roles of words that may end a card's name, as in Shield Bash."""
_HELD = ("weapon", "shield", "armor")
_FIGURES: dict[bool, dict[str, Any]] = {
    True: {"kind": "attack", "type": "magic", "plus": 2},
    False: {"kind": "weapon", "hands": 1, "bonuses": {"physical": 4}},
}


class Scanner(PlainWords):
    """With `plays`, an unknown card is likely an attack."""

    def __init__(
        self, reader: Reader, cards: Library[Card], plays: bool, own: Vocabulary[Mention] | None = None
    ) -> None:
        super().__init__(reader, cards, own)
        self.plays = plays
        self.defined: Vocabulary[Mention] = Vocabulary()
        """The cards whose figures the line has given so far."""

    def mentions(self) -> list[Mention]:
        """For a line with no table talk. The last is of the kind "end"."""
        from referee.games.karacterz.text.scanner.doubts import check_phrases, with_doubts
        from referee.games.karacterz.text.scanner.references import spell_out

        items = self.items()
        check_phrases(self.reader.text, items)
        return placed(spell_out([item for item in with_doubts(items) if item.role not in IDLE]))

    def plain_list(self, *joiners: str) -> list[Item]:
        """The items, if they are only mentions with one of `joiners`, or else a comma, between each two."""
        items = self.items()
        is_joined = len(items) % 2 and all(item.typed in (joiners or (",", "and")) for item in items[1::2])
        return items if is_joined and all(isinstance(item, Mention) for item in items[::2]) else []

    def items(self) -> list[Item]:
        """Nothing is refused yet: a word that has no meaning carries its error."""
        reader = self.reader
        found: list[Item] = []
        name_start = None
        while not reader.done:
            start = reader.at
            item = self._next(name_start)
            if isinstance(item, Word) and item.role == "attacks" and self._ends_a_name(found, start):
                item = Word("unknown", error=partial(self._unknown, start, name_start, self.plays))
            if item.role == "unknown":
                item = self._spoken_of_again(found, start) or item
            item.typed = reader.typed(start)
            if isinstance(item, Word):
                self._follow(item, found, start)
                found += _uncontracted(item)
            else:
                item.is_definite = start > 0 and reader.tokens[start - 1].text in ("the", "that", "this")
                # `prodigy +4 magic stats`
                found += [Word("+"), item] if item.card and reader.tokens[start].signed else [item]
            # In `fireball storm`, the unknown card's name began a word ago.
            is_card = isinstance(item, Mention) and item.is_action and item.card is not None
            name_start = start if is_card or item.typed.lower() in ("power", "shield") else None
        return found

    def _spoken_of_again(self, found: list[Item], start: int) -> Mention | None:
        """`the barrage`, once the line has named one card that ends so."""
        ending = f" {self.reader.tokens[start].text}"
        cards = {each.name: each for each in mentions_in(found) if each.name.lower().endswith(ending)}
        if len(cards) != 1 or self.reader.tokens[start - 1].text not in ("the", "that", "this"):
            return None
        card = cards.popitem()[1]
        return replace(card, amount=1, choices=dict(card.choices))

    def _ends_a_name(self, found: list[Item], start: int) -> bool:
        """`then power strike` is a card, and `then strike with fireball` is not."""
        roles = [item.role for item in found if item.role not in IDLE]
        is_noun = bool(roles) and roles[-1] in ("plays", "uses", "then", "with", "it", "bare", "the", "+")
        is_noun = is_noun or (
            bool(found) and found[-1].role in IDLE and not {*SUBJECTS, *NAMES} & {*roles[-1:]}
        )
        is_verb = self.reader.sees("him", "her", "them", "me", "back") or (
            roles[-1:] != ["bare"] and self.reader.sees("with") and found[-1:] and found[-1].role == "then"
        )
        return self.reader.tokens[start].text in (*BLOWS, "hammer") and is_noun and not is_verb

    def _follow(self, word: Word, found: list[Item], start: int) -> None:
        """Keeps track of what an unknown word would be."""
        last = found[-1] if found else Word(";")
        if word.role == "unknown" and self.own.names and last.role in (";", "at", "to", "against"):
            word.error = partial(self._unknown_player, start)
        # In `ann attacks bo with cleave`, what follows is still the play.
        is_means = isinstance(last, Mention) and last.kind == "player"
        describes = word.role in ("with", "in", "using", "has", "is", "against") and not is_means
        self.plays = word.role in ("plays", "then") or (self.plays and not describes)

    def _next(self, name_start: int | None) -> Item:
        reader, start = self.reader, self.reader.at
        if reader.tokens[start].text == ",":
            reader.at += 1
            return Word(",")
        if self._sees_new_name() and (card := self._definition(start)):
            return card
        exact = all(match.fit <= Fit.RESPELLED for match in reader.matches(self.names))
        grammar = [self._defined, self._dual_wielding, self._action, self._total, self._nothing, self._word]
        ways = [self._card, *grammar] if exact else [*grammar, self._card]
        is_own = reader.sees("?") or any(match.fit <= Fit.RESPELLED for match in reader.matches(self.own))
        ways.insert(0 if is_own else len(ways) - (not exact), self._own)
        best: tuple[int, Item | Refused | None] = (start, None)
        for way in ways:
            try:
                item: Item | Refused | None = way()
            except Refused as refusal:
                item = refusal
            if item is not None and reader.at > best[0]:
                best = (reader.at, item)
            reader.at = start
        reader.at, item = best
        is_doubtful = isinstance(item, Ambiguous) or (isinstance(item, Mention) and item.card and not exact)
        is_name = (
            reader.typed(start, start + 2).istitle() and reader.at == start + 1 and self._sees_idle_word()
        )
        is_other = is_doubtful and (is_name or self._sees_unknown_word() or self._is_adjective(item, start))
        if item is None or is_other:
            reader.at = start
            return self._unread(name_start)
        if isinstance(item, Refused):
            return self._unclear(item, start)
        if isinstance(item, Word) and item.role in _IN_A_NAME and reader.typed(start).istitle():
            return self._definition(start) or item  # `Quick Jab (agility +2)`
        return item

    def _sees_new_name(self) -> bool:
        """`a card called Shield Bash` and `Backstab, agility attack +3`, whatever else the words mean."""
        reader, previous = self.reader, self.reader.peek(-1)
        if previous and previous.text in ("called", "named"):
            return len(reader.matches(self.names)) != 1
        phrase = ROLES.match(reader.tokens, reader.at)
        return phrase is not None and phrase.meaning == "betrays"

    def _dual_wielding(self) -> Item | None:
        """As an item of a list, it is the Mastery. Elsewhere it may only tell of two weapons."""
        reader, previous = self.reader, self.reader.peek(-1)
        if not reader.skip("dual wielding"):
            return None
        end = reader.at
        try:
            has_weapons = self._sees_two_weapons()
        except Refused:
            has_weapons = False
        if has_weapons:
            reader.at = end
            return Word("in")
        reader.at = end
        is_item = previous is not None and previous.text in (",", "+", "&", "and", "with")
        is_item = is_item and (reader.done or reader.sees(",", ".", ";", ")", "and", "vs", "against"))
        if is_item and (mastery := read_card(Reader("dual wield"), self.cards)):
            return mastery
        raise reader.refusal('name both weapons, and "dual wield mastery" if that card is equipped')

    def _sees_two_weapons(self) -> bool:
        for _ in range(2):
            self.reader.skip("and", "&", "+")
            self.reader.skip("a", "my")
            if not self.reader.matches(self.names) or not self._card():
                return False
        return True

    def _card(self) -> Mention | None:
        if self.reader.matches(self.defined):
            return None
        found = read_card(self.reader, self.cards)
        entry = self.cards.peek(found.name) if found and found.is_action and self.own.names else None
        is_copied_in = entry and entry.is_users  # At the prompt, its figures may be given again.
        if found and found.card and (found.card.unknown or is_copied_in) and found.amount == 1:
            return self._with_figures(found.name) or found
        return found

    def _defined(self) -> Mention | None:
        found = self.reader.take(self.defined)
        return replace(found) if found else None

    def _action(self) -> Mention | None:
        reader = self.reader
        try:
            return actions.read(reader, self.names)
        except Ambiguous as error:
            attack, end = actions.attack_among(error.candidates), reader.at
            # Only an attack is aimed: `half magic at bo`.
            is_aimed = reader.skip("at", "on", "->", "@") and reader.matches(self.own)
            reader.at = end
            if attack and is_aimed:
                return Mention("attack", attack)
            raise

    def _total(self) -> Mention | None:
        return totals.read(self.reader, self.names)

    def _own(self) -> Mention | None:
        reader = self.reader
        if self._sees_unnamed_card() and reader.skip("?"):
            return Mention("combat", UNNAMED)
        found = reader.take(self.own)
        return replace(found, choices=dict(found.choices)) if found else None

    def _sees_unnamed_card(self) -> bool:
        """`ann ?` and `hand dodge + ?`. Any other question mark only ends a question."""
        previous, token = self.reader.peek(-1), self.reader.peek()
        if previous is None or token is None:
            return False
        is_apart = previous.end < token.start and (bool(self.own.names) or previous.text == "?")
        is_listed = self.own.names or any(each.text in ("hand", "deck") for each in self.reader.tokens)
        return bool(is_listed) and (is_apart or previous.text in ("+", ",", ":", "and", "hand", "deck"))

    def _nothing(self) -> Mention | None:
        found = self.reader.take(NOTHING)
        if found == "exhausted":
            return Mention("total", "hand", 0)
        if found == "acted":
            return Mention("total", found)
        if found == "first strike":
            return Mention("word", found)
        return Mention("nothing", found.removeprefix("nothing")) if found else None

    def _is_adjective(self, item: object, start: int) -> bool:
        """A `battle staff` is not a Battle Mage and a staff."""
        reader = self.reader
        if not isinstance(item, Mention) or item.card is None:
            return False
        if item.card.kind in _HELD or reader.at > start + 1:
            return False
        found = [
            each for each in reader.matches(self.names) if each.length > 1 or not reader.matches(BONUSES)
        ]
        following = [self.cards[match.name.meaning].kind for match in found]
        return item.name.lower().startswith(reader.tokens[start].text) and any(k in _HELD for k in following)

    def _unclear(self, refusal: Refused, start: int) -> Word:
        """`armor` and `a magic attack` name nothing, but may speak of what is named elsewhere."""
        end, self.reader.at = self.reader.at, start
        text = self.reader.tokens[start].text if end == start + 1 else ""
        about = text if text in KINDS else stem(text)
        about = about if about in KINDS else actions.bare_action(self.reader, end)
        self.reader.at = end
        return Word("bare" if about else "unclear", about=about, error=lambda: refusal)

    def _unread(self, name_start: int | None) -> Item:
        reader, start = self.reader, self.reader.at
        token = reader.tokens[start]
        if token.kind != "word":
            reader.at += 1
            role = "number" if token.kind == "number" else "unclear"
            return Word(role, about=str(token.value), error=partial(self._stray, start))
        if name_start is None and (card := self._definition(start)):
            return card
        bonus = reader.matches(BONUSES)
        reader.at += bonus[0].length if bonus else 1
        if bonus and bonus[0].fit <= Fit.SHORTENED and not self._sees_unknown_word():
            message = f'"{reader.typed(start)}" needs a number, as in "{bonus[0].name.label} 2"'
            return Word("bare", about=bonus[0].name.meaning, error=partial(reader.refusal, message))
        reader.at = start + 1
        return Word("unknown", error=partial(self._unknown, start, name_start, self.plays))

    def _definition(self, start: int) -> Mention | None:
        """A card that no library has, with its figures beside its name."""
        reader, here = self.reader, self.reader.at
        reader.at = self._name_end(start)
        if card := self._with_figures(reader.typed(start)):
            return card
        reader.at = here
        return None

    def _with_figures(self, name: str) -> Mention | None:
        token, before = self.reader.peek(), self.reader.peek(-len(name.split()) - 1)
        is_play = self.plays and (before is None or before.text.startswith(("play", "cast", "then")))
        if not (self.reader.sees(*_BEFORE_FIGURES) or (is_play and token and token.signed)):
            return None
        from referee.games.karacterz.text.scanner.inline_figures import read_figures

        is_listed = before is not None and before.text in (",", "and", "+", "&")
        card = read_figures(self.reader, name, is_introduced=self.plays and not is_listed)
        if card:
            self.defined.add(name, replace(card))
        return card

    def _name_end(self, start: int) -> int:
        reader, here = self.reader, self.reader.at
        for end in range(start + 1, len(reader.tokens) + 1):
            reader.at = end
            if reader.done or reader.tokens[end].kind != "word" or reader.matches(self.own):
                break
            word = self._word()
            reader.at = end
            if (word and word.role not in _IN_A_NAME and word.about != "weapon") or reader.sees(
                "its", "thats"
            ):
                break
            if totals.read_figure(reader) or actions.starts_here(reader):
                break
        reader.at = here
        return end

    def _unknown(self, start: int, name_start: int | None, plays: bool) -> Missing:
        first = start if name_start is None else name_start
        typed = self.reader.typed(first, self._name_end(start))[:80]
        totals_near = [] if " " in typed else BONUSES.near(typed)
        short = self.reader.typed(first, first + 1)
        if by_initials := _with_initials(short.lower(), self.names):
            typed = short
        labels = by_initials or self.names.near(typed) or totals_near
        near = [f'"{label}"' for label in labels]
        suggestion = f" Did you mean {listed(near, 'or')}?" if near else ""
        message = f'unknown card "{typed}".{suggestion}'
        return Missing(("cards", typed), message, "figures", example=_FIGURES[plays], near=labels)

    def _stray(self, start: int) -> Refused | Missing:
        reader = self.reader
        token, typed = reader.tokens[start], reader.typed(start, start + 1)
        reader.at = start + 1
        if self._sees_unknown_word():
            return self._unknown(start + 1, None, plays=False)
        reader.at = max(start - 2, 0)
        for _ in range(0 if token.signed else start - reader.at):
            if any(reader.at + match.length == start and match.whole for match in reader.matches(self.names)):
                several = f"{abs(token.value)}x {reader.typed(reader.at, start)}"
                return reader.refusal(f'say what "{typed}" is. For several of a card, write "{several}"')
            reader.at += 1
        return reader.refusal(
            f'say what "{typed}" is: a total, as in "magic {abs(token.value)}", '
            f'or a number of cards, as in "{abs(token.value)}x magic stat"'
        )


_BEFORE_FIGURES = (
    *("(", ",", ":", "-", "=", ".", "its", "it", "is", "which", "that", "thats", "a", "an", "gives", "says"),
    *("magic", "agility", "physical", "phys", "agi"),
)


def _with_initials(letters: str, cards: Vocabulary[str]) -> list[str]:
    """The cards that `ps` or `fb` may stand for. They are only suggested: an unknown card may fit too."""
    if len(letters) != 2 or not set(letters).isdisjoint("aeiou"):
        return []
    labels = sorted({name.label for name in cards.names if name.label.lower().startswith(letters[0])})
    found = [each for each in labels if re.fullmatch(rf"(?i)\w+[ -]{re.escape(letters[1])}.*", each)]
    return found or [each for each in labels if each.isalpha() and letters[1] in each[1:]]


def placed(items: list[Item]) -> list[Mention]:
    """The mentions, each where it lies, and none of them twice."""
    found = gathered(items)
    drop_restated(found)
    place_cards(found)
    return found


def _uncontracted(word: Word) -> list[Word]:
    """`I'm` is `I am`."""
    if word.text == "we're":
        return [Word("I", word.typed[: len("we")]), Word("is")]
    if word.text.replace("'", "") in ("im", "hes", "shes", "youre", "theyre", "whos", "thats", "whats"):
        return [word, Word("is")]
    return [word, Word("is")] if word.text == "it's" else [word]
