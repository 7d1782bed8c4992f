"""Typed words into mentions. At each place the longest reading wins, so a card's name beats the grammar."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.names import listed
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.reader import Reader, Vocabulary
from referee.core.text.vocabulary import Fit
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.terms import COMBAT_KINDS, KINDS, UNNAMED
from referee.games.karacterz.text import actions, inline_figures, totals
from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.named_cards import read_card
from referee.games.karacterz.text.passives import mark_passives
from referee.games.karacterz.text.places import place_cards
from referee.games.karacterz.text.restated import drop_restated
from referee.games.karacterz.text.vocabulary import (
    BONUSES,
    DENIED,
    GRAMMAR,
    MARKS,
    NOTHING,
    ROLES,
    card_names,
)

_LABELS = tuple(kind + end for kind in (*KINDS, "armour") if kind not in COMBAT_KINDS for end in (":", " is"))
"""As in `class: samurai, weapon: katana` and `my armor is padded`."""
_WITH_VERB = ("im", "hes", "shes", "youre", "theyre")
_HELD = ("weapon", "shield", "armor")
_FIGURES: dict[bool, dict[str, Any]] = {
    True: {"kind": "attack", "type": "magic", "plus": 2},
    False: {"kind": "weapon", "hands": 1, "bonuses": {"physical": 4}},
}


class Scanner:
    """`own` has further mentions, such as players. With `plays`, an unknown card is likely an attack."""

    def __init__(
        self,
        reader: Reader,
        cards: Library[Card],
        plays: bool,
        own: Vocabulary[Mention] | None = None,
        people: Mapping[int, str] | None = None,
    ) -> None:
        self.reader, self.cards, self.plays = reader, cards, plays
        self.names = card_names(cards)
        self.own = own or Vocabulary()
        self.people = people or {}
        """The roles of the tokens that stand for players in `calc`."""

    def mentions(self) -> list[Mention]:
        """The last is of the kind "end", and holds any small words that nothing followed."""
        reader = self.reader
        found: list[Mention] = []
        before: list[str] = []
        name_start = None
        while not reader.done:
            start = reader.at
            try:
                item = self._next(name_start)
            except Missing:
                if self.own.names and (before[-1] in (";", "at", "to", "against") if before else not found):
                    raise self._unknown_player(start) from None
                raise
            if isinstance(item, str):
                before += [item] if item else []
                before += ["has"] if reader.tokens[start].text in _WITH_VERB else []
                name_start = None
                # In `ann attacks bo with cleave`, what follows is still the play.
                describes = item in ("with", "has", "against") and not (found and found[-1].kind == "player")
                self.plays = item in ("plays", "then") or (self.plays and not describes)
                continue
            if item.card and reader.tokens[start].signed:
                before.append("+")  # `prodigy +4 magic stats`
            item.before, item.typed, before = before, reader.typed(start), []
            found.append(item)
            # In `fireball storm`, the unknown card's name began a word ago.
            name_start = start if item.is_action and item.card else None
        found.append(Mention("end", before=before))
        mark_passives(found)
        drop_restated(found)
        place_cards(found)
        return found

    def _next(self, name_start: int | None) -> Mention | str:
        reader, start = self.reader, self.reader.at
        if start in self.people:
            reader.at += 1
            return self.people[start]
        exact = all(match.fit <= Fit.RESPELLED for match in reader.matches(self.names))
        grammar = [self._dual_wielding, self._action, self._total, self._nothing, self._role]
        ways = [self._card, *grammar] if exact else [*grammar, self._card]
        is_own = reader.sees("?") or any(match.fit <= Fit.RESPELLED for match in reader.matches(self.own))
        ways.insert(0 if is_own else len(ways) - (not exact), self._own)
        best: tuple[int, Mention | str | Refused | None] = (start, None)
        for way in ways:
            try:
                item: Mention | str | Refused | None = way()
            except Refused as refusal:
                item = refusal
            if item is not None and reader.at > best[0]:
                best = (reader.at, item)
            reader.at = start
        reader.at, item = best
        is_doubtful = isinstance(item, Ambiguous) or (isinstance(item, Mention) and item.card and not exact)
        if item is None or (is_doubtful and (self._sees_unknown_word() or self._is_adjective(item, start))):
            reader.at = start
            error = self._unknown(name_start)
            is_named = isinstance(error, Missing) and name_start is None
            is_named = is_named and reader.tokens[start].kind == "word"
            if is_named and (card := inline_figures.read(reader, reader.typed(start), self.names)):
                return card
            raise error
        if isinstance(item, Refused):
            raise item
        return item

    def _dual_wielding(self) -> Mention | None:
        """As an item of a list, it is the Mastery. Elsewhere it may only tell of two weapons."""
        reader, previous = self.reader, self.reader.peek(-1)
        if not reader.skip("dual wielding"):
            return None
        is_item = previous is not None and previous.text in (",", "+", "&", "and", "with")
        is_item = is_item and (reader.done or reader.sees(",", ".", ";", ")", "and", "vs", "against"))
        if is_item and (mastery := read_card(Reader("dual wield"), self.cards)):
            return mastery
        raise reader.refusal('name both weapons, and "dual wield mastery" if that card is equipped')

    def _card(self) -> Mention | None:
        found = read_card(self.reader, self.cards)
        if found and found.card and found.card.unknown and found.amount == 1:
            return inline_figures.read(self.reader, found.name, self.names) or found
        return found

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
        return is_apart or previous.text in ("+", ",", ":", "and", "hand", "deck")

    def _nothing(self) -> Mention | None:
        reader, start = self.reader, self.reader.at
        found = reader.take(NOTHING)
        if found == "not":
            reader.skip("a", "an", "the", "any")
            if reader.skip("activated", "activating it", "activate it", "using it", "use it"):
                return Mention("nothing")
            is_card = any(match.length > 1 for match in reader.matches(self.names))
            if not (self._action() or (not is_card and reader.take(DENIED)) or self._card()):
                raise reader.refusal(f'leave out "{reader.typed(start)}" and what it denies')
            if reader.sees("or", "nor") or (reader.sees("and") and reader.tokens[start].text == "without"):
                raise reader.refusal(f'leave out "{reader.typed(start)}" and all else that is not there')
        if found == "exhausted":
            return Mention("total", "hand", 0)
        if found == "first strike":
            return Mention("word", found)
        return Mention("nothing") if found else None

    def _role(self) -> str | None:
        if self.reader.skip("a", "**", *_LABELS):
            return ""
        mark = self.reader.skip(*MARKS)
        return MARKS[mark] if mark else self.reader.take(ROLES)

    def _is_adjective(self, item: object, start: int) -> bool:
        """A `battle staff` is not a Battle Mage and a staff."""
        reader = self.reader
        if (
            not isinstance(item, Mention)
            or item.card is None
            or item.card.kind in _HELD
            or reader.at > start + 1
        ):
            return False
        found = [
            each for each in reader.matches(self.names) if each.length > 1 or not reader.matches(BONUSES)
        ]
        following = [self.cards[match.name.meaning].kind for match in found]
        return item.name.lower().startswith(reader.tokens[start].text) and any(k in _HELD for k in following)

    def _sees_unknown_word(self) -> bool:
        token = self.reader.peek()
        is_known = self.reader.at in self.people or self.reader.matches(self.names, self.own, *GRAMMAR)
        return token is not None and token.kind == "word" and not is_known

    def _unknown(self, name_start: int | None) -> Refused | Missing:
        reader, start = self.reader, self.reader.at
        token = reader.tokens[start]
        if token.kind in ("number", "times") and (following := reader.peek(1)) and following.kind == "word":
            reader.at += 1
            if self._sees_unknown_word():
                start, token, name_start = start + 1, following, None
        if token.kind != "word":
            return self._stray(start)
        reader.at = start + 1
        while (
            (token := reader.peek() or token).kind == "word" and not reader.done and not self._ends_a_name()
        ):
            reader.at += 1
        typed = reader.typed(start if name_start is None else name_start)[:80]
        if reader.at == start + 1:
            reader.at = start
            bonus = reader.matches(BONUSES)
            reader.at += 1
            if bonus and name_start is None:
                return reader.refusal(f'"{typed}" needs a number, as in "{bonus[0].name.label} 2"')
        totals_near = [] if " " in typed else BONUSES.near(typed)
        near = [f'"{label}"' for label in self.names.near(typed) or totals_near]
        suggestion = f" Did you mean {listed(near, 'or')}?" if near else ""
        message = f'unknown card "{typed}".{suggestion}'
        return Missing(("cards", typed), message, "figures", example=_FIGURES[self.plays])

    def _unknown_player(self, start: int) -> Refused:
        players = [name.label for name in self.own.names if name.meaning.kind == "player"]
        typed = self.reader.typed(start, start + 1)[:80]
        return self.reader.refusal(f'"{typed}" is no player. Name {listed(players, "or")}')

    def _ends_a_name(self) -> bool:
        reader, start = self.reader, self.reader.at
        roles = [match.name.meaning for match in reader.matches(ROLES)]
        joins = bool(roles) and roles[0] not in ("", "attacks", "hit", "blocks", "in_force")
        joins = joins or start in self.people or reader.sees("its", "thats")
        ends = joins or bool(reader.matches(self.own)) or totals.read_figure(reader) is not None
        reader.at = start
        return ends

    def _stray(self, start: int) -> Refused:
        reader = self.reader
        token, typed = reader.tokens[start], reader.typed(start, start + 1)
        if token.kind != "number":
            return reader.refusal(f'"{typed}" is not understood')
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
