"""Typed words into mentions. At each place the longest reading wins, so a card's name beats the grammar."""

from collections.abc import Callable
from typing import Any, cast

from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.names import listed
from referee.core.text.errors import Ambiguous, Refused
from referee.core.text.reader import Reader, Vocabulary, names
from referee.core.text.vocabulary import Fit
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.terms import STATS as STAT_NAMES
from referee.games.karacterz.schema.terms import UNNAMED
from referee.games.karacterz.text import actions
from referee.games.karacterz.text.mentions import Kind, Mention
from referee.games.karacterz.text.vocabulary import (
    ACTIONS,
    BONUSES,
    COUNTERS,
    FORMS,
    MARKS,
    NOTHING,
    PLACES,
    ROLES,
    STATS,
    card_names,
)

_HELD = ("weapon", "shield", "armor")
_DEFENCES = names(
    (
        "armor",
        "defend",
        "defense",
        "def",
        "gear",
        "equipment",
        "block",
        "blocking",
        "blocked",
        "shield",
        "weapon",
    )
    + ("bonus", "boost", "reply")
)
_PAIR = ("pair of", "twin", "dual", "double")
_ONE_HAND = ("one handed", "1 handed", "1h", "1 hand", "in one hand", "in 1 hand")
_TWO_HANDS = ("two handed", "2 handed", "2h", "2 hands", "in two hands", "in 2 hands", "in both hands")
_CHOOSING = (":", "(", "on", "in", "for", "to", "naming", "choosing", "set to", "converting", "with")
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
        own: Vocabulary[tuple[Kind, str]] | None = None,
    ) -> None:
        self.reader, self.cards, self.plays = reader, cards, plays
        self.names = card_names(cards)
        self.own = own or Vocabulary()

    def mentions(self) -> list[Mention]:
        """The last is of the kind "end", and holds any small words that nothing followed."""
        reader = self.reader
        found: list[Mention] = []
        before: list[str] = []
        name_start = None
        while not reader.done:
            start = reader.at
            item = self._next(name_start)
            if isinstance(item, str):
                before += [item] if item else []
                name_start = None
                self.plays = item in ("plays", "then") or (
                    self.plays and item not in ("with", "has", "against")
                )
                continue
            if item.card and reader.tokens[start].signed:
                before.append("+")  # `prodigy +4 magic stats`
            item.before, item.typed, before = before, reader.typed(start), []
            found.append(item)
            # In `fireball storm`, the unknown card's name began a word ago.
            name_start = start if item.is_action and item.card else None
        found.append(Mention("end", before=before))
        _place(found)
        return found

    def _next(self, name_start: int | None) -> Mention | str:
        reader, start = self.reader, self.reader.at
        exact = all(match.fit <= Fit.RESPELLED for match in reader.matches(self.names))
        grammar = [lambda: actions.read(reader, self.names), self._total, self._nothing, self._role]
        ways = [self._card, *grammar] if exact else [*grammar, self._card]
        is_own = any(match.fit <= Fit.RESPELLED for match in reader.matches(self.own))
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
        if item is None or (is_doubtful and self._sees_unknown_word()):
            reader.at = start
            raise self._unknown(name_start)
        if isinstance(item, Refused):
            raise item
        return item

    def _own(self) -> Mention | None:
        reader = self.reader
        previous, token = reader.peek(-1), reader.peek()
        if self.own.names and previous and token and previous.end < token.start and reader.skip("?"):
            return Mention("combat", UNNAMED)
        found = reader.take(self.own)
        return Mention(*found) if found else None

    def _nothing(self) -> Mention | None:
        reader, start = self.reader, self.reader.at
        found = reader.take(NOTHING)
        if found == "not":
            reader.skip("a", "an", "the", "any")
            is_card = any(match.length > 1 for match in reader.matches(self.names))
            if not (
                actions.read(reader, self.names) or (not is_card and reader.take(_DEFENCES)) or self._card()
            ):
                raise reader.refusal(f'leave out "{reader.typed(start)}" and what it denies')
            if reader.sees("or", "nor") or (reader.sees("and") and reader.tokens[start].text == "without"):
                raise reader.refusal(f'leave out "{reader.typed(start)}" and all else that is not there')
        if found == "exhausted":
            return Mention("total", "hand", 0)
        if found == "first strike":
            return Mention("word", found)
        return Mention("nothing") if found else None

    def _role(self) -> str | None:
        if self.reader.skip("a"):
            return ""
        if self.reader.skip("dual wielding"):
            raise self.reader.refusal('name both weapons, and "dual wield mastery" if that card is equipped')
        mark = self.reader.skip(*MARKS)
        return MARKS[mark] if mark else self.reader.take(ROLES)

    def _total(self) -> Mention | None:
        reader, start = self.reader, self.reader.at
        figure = read_total(reader, COUNTERS)
        if figure is None:
            return None
        name, amount = figure
        number = next(token for token in reader.tokens[start:] if token.kind == "number")
        if name == "defend":
            name = self._defend_type() or name
        if number is reader.tokens[start] and name in ("half", "full"):
            end, reader.at = reader.at, start + 1
            if actions.read(reader, self.names) and not reader.token("number"):
                raise reader.refusal(f'"{reader.typed(start)}": write each action, with "then" between them')
            reader.at = end
        if name in ("damage", "hand", "deck", "round") and number.signed:
            raise reader.refusal(
                f'"{reader.typed(start)}" takes no sign. A bonus to attacks is "atk {amount:+}"'
            )
        if name in STAT_NAMES and amount < 0 and reader.text[number.start + 1].isspace():
            raise reader.refusal(f'write "{name} {-amount}" or, to subtract, "{name} {amount}"')
        return Mention("total", name, amount)

    def _defend_type(self) -> str | None:
        """The end of `defend 2 against magic`."""
        start = self.reader.at
        if self.reader.skip("against", "vs") and (stat := actions.lone_stat(self.reader, self.names)):
            return f"{stat}_defend"
        self.reader.at = start
        return None

    def _card(self) -> Mention | None:
        reader, start = self.reader, self.reader.at
        count, grip = None, None
        if not any(match.length > 1 or match.fit == Fit.EXACT for match in reader.matches(self.names)):
            grip = self._grip()
            token = None if grip else reader.token("number") or reader.token("times")
            count = token.value if token else 2 if reader.skip(*_PAIR) else None
        found = reader.matches(self.names)
        is_short = all(match.length == 1 and (count or match.fit > Fit.RESPELLED) for match in found)
        if is_short and reader.matches(BONUSES):
            found = []  # `magic` and `full` are the game's own words, whatever cards start with them.
        key = self._after_its_deck() if count is None else None
        key = key or (reader.take(self.names) if found else None)
        if key is None:
            return None
        card = self.cards[key]
        mention = Mention(cast(Kind, card.kind) if card.is_combat else "equipment", key, card=card)
        if count is None:
            count = reader.times_after()
            if found and count is None:
                self._check_lone_name(mention, found[0].fit, start)
        mention.amount = reader.count(1 if count is None else count, start)
        if not card.is_combat and not any(
            match.whole and match.length > 1 for match in reader.matches(self.names)
        ):
            reader.skip(card.kind, *(("armour", "mail") if card.kind == "armor" else ()))
        self._choose(mention, card, grip)
        return mention

    def _after_its_deck(self) -> str | None:
        """`magic wand`."""
        reader, start = self.reader, self.reader.at
        if all(match.length == 1 for match in reader.matches(self.names)) and (stat := reader.take(STATS)):
            found = reader.matches(self.names)
            if len(found) == 1 and self.cards[found[0].name.meaning].deck == [stat]:
                return reader.take(self.names)
        reader.at = start
        return None

    def _check_lone_name(self, mention: Mention, fit: Fit, start: int) -> None:
        reader, card = self.reader, mention.card
        assert card is not None
        last = reader.tokens[reader.at - 1].text
        if card.kind in ("weapon", "stat") and last[-1] == "s" and not mention.name.endswith("s"):
            raise reader.refusal(f'say how many: "2 {reader.typed(start)}"')
        is_first_word = (
            fit > Fit.RESPELLED and reader.at == start + 1 and mention.name.lower().startswith(last)
        )
        following = reader.matches(self.names) if is_first_word and card.kind not in _HELD else []
        if following and self.cards[following[0].name.meaning].kind in _HELD:
            # A `battle staff` is not a Battle Mage and a staff.
            reader.at = start
            raise self._unknown(None)

    def _grip(self) -> int | None:
        return 1 if self.reader.skip(*_ONE_HAND) else 2 if self.reader.skip(*_TWO_HANDS) else None

    def _choose(self, mention: Mention, card: Card, grip: int | None) -> None:
        """Reads what was chosen for a card: `staff: one hand`, `combat mastery (agility)`."""
        reader = self.reader
        options = card.options or {}
        if card.hands and (grip := grip or self._chosen(self._grip)):
            fitting = [name for name, option in options.items() if option.hands == grip]
            if fitting:
                mention.choices["choose"] = fitting[0]
            elif card.hands != grip:
                raise reader.refusal(f"{mention.name} cannot be held in {grip} of the two hands")
        elif grip:
            raise reader.refusal(f"{mention.name} is not held in a hand")
        elif options and (option := self._chosen(lambda: reader.take(names(options)))):
            mention.choices["choose"] = option
        elif card.chosen_bonus or mention.has_power(_names_a_stat):
            if stat := self._chosen(lambda: actions.lone_stat(reader, self.names)):
                mention.choices["choose"] = stat
            start = reader.at
            converts = stat and mention.has_power(lambda power: power.convert)
            if converts and reader.skip("of", "from", "on") and (weapon := reader.take(self.names)):
                mention.choices["weapon"] = weapon
            else:
                reader.at = start

    def _chosen(self, read: Callable[[], Any]) -> Any:
        reader, start = self.reader, self.reader.at
        if (choice := read()) is None and reader.skip(*_CHOOSING) and (choice := read()) is not None:
            reader.skip(")")
        if choice is None:
            reader.at = start
        return choice

    def _sees_unknown_word(self) -> bool:
        token = self.reader.peek()
        known = (self.names, self.own, ROLES, BONUSES, COUNTERS, NOTHING, FORMS, ACTIONS)
        return token is not None and token.kind == "word" and not self.reader.matches(*known)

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
            if (bonus := reader.matches(BONUSES)) and name_start is None:
                return reader.refusal(f'"{typed}" needs a number, as in "{bonus[0].name.label} 2"')
        near = [f'"{label}"' for label in self.names.near(typed) or BONUSES.near(typed)]
        suggestion = f" Did you mean {listed(near, 'or')}?" if near else ""
        message = f'unknown card "{typed}".{suggestion}'
        return Missing(("cards", typed), message, "figures", example=_FIGURES[self.plays])

    def _ends_a_name(self) -> bool:
        reader, start = self.reader, self.reader.at
        roles = [match.name.meaning for match in reader.matches(ROLES)]
        joins = bool(roles) and roles[0] not in ("", "attacks", "blocks", "in_force")
        ends = joins or bool(reader.matches(self.own)) or read_total(reader) is not None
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


def read_total(reader: Reader, *others: Vocabulary[str]) -> tuple[str, int] | None:
    """A bonus with its figure: `physical 9`, `+2 atk`, `M11`, `a half bonus of 2`."""
    start = reader.at
    amount = reader.number()
    if amount is not None:
        reader.skip("points of", "in", "to", "total", "extra", "bonus")
    word_at = reader.at
    name = None if reader.sees("attacks") or _is_article(reader) else reader.take(BONUSES, *others)
    reader.skip("bonus", "bonuses", "score", "points")
    if name is not None and amount is None:
        reader.skip(":", "=", "of", "is", "at", "plus")
        amount = reader.number()
    if name is None or amount is None or reader.at == word_at:
        reader.at = start
        return None
    return name, amount


def _is_article(reader: Reader) -> bool:
    """`A6` and `6A` are Agility, and so is `A 6`. The `a` of `a 9 magic fireball` is not."""
    previous, token, following = reader.peek(-1), reader.peek(), reader.peek(1)
    if token is None or token.text != "a":
        return False
    if previous and previous.kind == "number" and previous.end == token.start:
        return False
    if following is None or (following.kind != "number" and following.text not in (":", "=")):
        return True
    after = reader.peek(3)
    named_next = (reader.peek(2) or following).kind == "word" and not (after and after.kind == "number")
    return following.start != token.end and named_next


def _names_a_stat(power: Any) -> bool:
    return bool(power.gain_chosen or power.convert or (power.attack and not power.attack.type))


def _place(mentions: list[Mention]) -> None:
    """`hidden wand` and `wand (hidden)`: a place goes to the card that it touches."""
    for previous, mention in zip([None, *mentions], mentions, strict=False):
        for role in [each for each in mention.before if each in PLACES]:
            at = mention.before.index(role)
            touches_next = mention.card or mention.is_action
            touches_next = touches_next and not {*mention.before[at + 1 :]} & {
                ",",
                ";",
                "and",
                "against",
                "asks",
            }
            touches_previous = previous and not previous.place and (previous.card or previous.is_action)
            touches_previous = touches_previous and {*mention.before[:at]} <= {"(", "has"}
            both = touches_next and touches_previous
            if (
                previous
                and touches_previous
                and not (both and _fits(role, mention) and not _fits_best(role, previous, mention))
            ):
                previous.place = role
            elif touches_next:
                mention.place = role
            else:
                continue
            del mention.before[at]


def _fits(place: str, mention: Mention) -> bool:
    return mention.kind == "equipment" if place in ("hidden", "used") else mention.is_action


def _fits_best(place: str, previous: Mention, mention: Mention) -> bool:
    return place == "in_force" and previous.lasts and not mention.lasts
