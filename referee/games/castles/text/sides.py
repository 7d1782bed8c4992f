"""One player's side as it is typed: `knight 5/2/6, lance +3 attack, archer 1/2, castle 3/20`."""

from dataclasses import dataclass

from referee.core.files.library import Library
from referee.core.schema.common import copy_data
from referee.core.text.english import ARTICLES, GRAMMAR, card_names, is_possessive, phrases
from referee.core.text.reader import synonyms
from referee.core.text.words import Data
from referee.games.castles.schema.cards import STATS, Card
from referee.games.castles.text.figures import (
    FIGURES,
    SLASHES,
    Figures,
    figures_reader,
    read_figures,
)
from referee.games.castles.text.items import Item, are_one
from referee.games.castles.text.vocabulary import (
    FIRST,
    ROLES,
    read_name,
    unknown_card,
)

_PILES = synonyms(
    {
        "hand": "hand, cards in hand, in hand, hand size",
        "deck": "deck, grimoire, card deck, cards in deck",
        "cards": "cards",
    }
)
_FILLERS = (
    *ARTICLES,
    *(word for word in GRAMMAR if word not in ("then", "but")),
    *phrases("at, of, on, to, in, for, by, left, remaining, from, as, enemy, opponent, defender, target"),
    *phrases("(, ), :, =, total"),
    *phrases("gets through, how much damage, straight, spills over to, carries over to, goes through to"),
)
_SEPARATORS = (
    *(",", ";", "&", "+", "/", ".", "?", "!", "and", "plus", "with", "then", "but", "behind"),
    *("wearing", "wielding", "equipped", "supported by", "backed by"),
)
_NOTHING = (
    *(f"{no} {what}" for no in ("no", "without", "without a") for what in ("champion", "champ", "equipment")),
    *phrases("no supports, no support, no units, nothing, undefended"),
    *phrases("empty, empty field, empty board, empty champion zone"),
)
_FIGURES_FOLLOW = ("with", "has", "is", "(", ":")


@dataclass
class Side:
    player: Data
    """A `[players.NAME]` table."""
    deck: int | None
    goes_first: bool


class _SideReader:
    def __init__(self, text: str, cards: Library[Card], option: str) -> None:
        self.reader, self.cards = figures_reader(text, option), cards
        self.items: list[Item] = []
        self.counts = Figures()
        self.goes_first = False
        self.listing = ""
        """The role of the cards that follow `supports` or `hand`."""

    def read(self) -> None:
        reader = self.reader
        while not reader.done:
            parts: list[Item | Figures] = []
            separator: str | None = None
            while not reader.done:
                if part := self._part(parts):
                    parts.append(part)
                elif separator := reader.skip(*_SEPARATORS):
                    break
                elif not self._passed_over():
                    raise reader.unknown("figure", FIGURES, advice=SLASHES)
            self._attach(parts)
            if separator and separator.endswith(" by"):
                self._open(Item("support"), Figures())

    def _passed_over(self) -> bool:
        reader, start = self.reader, self.reader.at
        if reader.skip(*FIRST):
            if reader.sees("strike", "striker", "blood"):
                raise reader.refusal("all combat is at once: nothing strikes first")
            self.goes_first = True
        elif count := reader.figure(_PILES):
            if count[0] == "cards":
                raise reader.ambiguous(start, [f"deck {count[1]}", f"hand {count[1]}"])
            reader.skip("cards", "card")
            self.counts.set(reader, *count)
        else:
            return bool(reader.skip(*_NOTHING, *_FILLERS))
        return True

    def _part(self, parts: list[Item | Figures]) -> Item | Figures | None:
        reader, start, known = self.reader, self.reader.at, card_names(self.cards)
        last = parts[-1] if parts else self.items[-1] if self.items else None
        is_count = reader.figure(_PILES)
        reader.at = start
        if is_count or reader.sees(*FIRST, *_NOTHING):
            return None
        if not reader.matches(known):
            if is_possessive(reader, start) and not reader.matches(ROLES):  # Whose side it is.
                reader.at = start = start + 1
            if figures := read_figures(
                reader, isinstance(last, Item) and self._role(last) == "castle" and bool(parts)
            ):
                return figures
            if reader.sees(*_FILLERS, *_SEPARATORS):
                return None
        item = Item()
        if not reader.matches(known) and (count := reader.token("number") or reader.token("times")):
            item.copies = reader.count(count.value, start)
            item.figures = read_figures(reader)
        if not self._head(item):
            reader.at = start
            return None
        item.copies *= reader.times_after() or 1
        return item

    def _head(self, item: Item) -> bool:
        reader, start = self.reader, self.reader.at
        found = reader.matches(card_names(self.cards), ROLES)
        if found and all(match.name in ROLES.names for match in found):
            item.role = reader.take(ROLES) or ""
            if (
                reader.option and reader.typed(start).lower() == "unit"
            ):  # In a question, it may be the champion.
                item.role = ""
        elif key := reader.take(card_names(self.cards)):
            item.library_key = key
        else:
            name = read_name(reader, *_FILLERS, *_SEPARATORS, *FIRST, "no")
            item.name = name.removesuffix("s") if item.copies > 1 else name
        return reader.at > start

    def _role(self, item: Item) -> str:
        kind = self.cards[item.library_key].kind if item.library_key else None
        return item.role or (kind if kind in ("castle", "equipment") else "")

    def _attach(self, parts: list[Item | Figures]) -> None:
        """Figures follow their card, unless the phrase ends with a card that has none: `a 3/20 castle`."""
        merged: list[Item | Figures] = []
        for part in parts:
            last = merged[-1] if merged else None
            if isinstance(part, Item) and isinstance(last, Item) and are_one(last, part, self._role(part)):
                last.role, last.name = last.role or part.role, last.name or part.name
                last.library_key, last.copies = (
                    last.library_key or part.library_key,
                    last.copies * part.copies,
                )
                last.figures.add(self.reader, part.figures)
            else:
                merged.append(part)
        end = merged[-1] if merged else None
        if (
            isinstance(end, Item)
            and not end.library_key
            and not end.figures
            and isinstance(merged[0], Figures)
        ):
            for place in range(len(merged) - 1, 0, -1):
                item, figures = merged[place], merged[place - 1]
                if isinstance(item, Item) and isinstance(figures, Figures) and not item.library_key:
                    merged[place - 1 : place + 1] = item, figures
        for place, part in enumerate(merged):
            if isinstance(part, Item):
                following = merged[place + 1] if place + 1 < len(merged) else None
                self._open(part, following if isinstance(following, Figures) else part.figures)
            else:
                self._add_figures(part, follows_card=place > 0)

    def _open(self, item: Item, figures: Figures) -> None:
        if item.role:
            self.listing = item.role if item.role in ("support", "hand") else ""
        is_bare = self.items and not (
            self.items[-1].name or self.items[-1].library_key or self.items[-1].figures
        )
        if is_bare and item.role == self.items[-1].role:
            item.copies = max(item.copies, self.items[-1].copies)
        if is_bare and item.role in ("", self.items[-1].role):  # `champion, knight`
            item.role = self.items.pop().role
        elif self.listing == "hand" or not self._role(item):
            item.role = self.listing
        if again := next((each for each in self.items if self._is_again(each, item, figures)), None):
            again.role = again.role or item.role
            self.items.remove(again)  # `castle defence 3, castle health 20`
            again.figures.add(self.reader, item.figures)
            item = again
        self.items.append(item)

    def _is_again(self, earlier: Item, item: Item, figures: Figures) -> bool:
        """Whether a card, with the figures that follow it, was spoken of before."""
        if item.name or item.library_key:
            is_new = (
                earlier.figures.slashed and figures.slashed
            ) or earlier.figures.values.keys() & figures.values
            is_twin = bool(is_new or item.library_key or (figures.powers and earlier.figures.powers))
            return earlier.name == item.name and not is_twin
        has_none = item.role == "champion" and all(each.role != "champion" for each in self.items)
        if has_none and earlier is self.items[0] and not self._role(earlier):  # `5/2/6, my champion has ...`
            return not (figures.slashed or figures.values.keys() & earlier.figures.values) and not (
                earlier.figures.slashed and figures.values.keys() - {"health"}
            )
        if item.role == "support" and not figures:
            return earlier.role == "support" and item.copies == 1 and not self.reader.sees(*_FIGURES_FOLLOW)
        return self._role(earlier) == item.role and item.role in ("castle", "champion")

    def _add_figures(self, figures: Figures, follows_card: bool) -> None:
        item = self.items[-1] if self.items else None
        if item and item.name and item.figures.powers and not (follows_card or item.role or figures.powers):
            # In `2 defence, a shield +2 defence, 6 health` the health is not the shield's.
            is_gear = not (item.figures.values or item.figures.slashed) and len(self.items) > 1
            item = self.items[-2] if is_gear and figures.values.keys() <= {*STATS} else item
        if "magic" in figures.values and not (
            item and self._role(item) == "castle" and "magic" not in item.figures.values
        ):
            self.counts.set(self.reader, "magic", figures.values.pop("magic"))
        fights = "attack" in figures.values or len(figures.slashed) == 3
        if (
            item
            and not follows_card
            and figures.slashed
            and item.figures.slashed
            and self.listing == "support"
        ):
            item = Item("support")
            self.items.append(item)
        elif item is None or (self._role(item) == "castle" and fights and not follows_card):
            item = Item()
            self.items += [item] if figures else []
        item.figures.add(self.reader, figures)

    def player(self) -> Data:
        player: Data = {}
        champion_named = (
            any(item.role == "champion" for item in self.items) or "no champ" in self.reader.text.lower()
        )
        for item in self.items:
            figures, role = item.figures, self._role(item)
            if not (item.name or item.library_key or figures):
                if not self.reader.option:
                    raise self.reader.refusal(
                        f"give the {role}'s figures, as in: champion 5/2/6, castle 3/20"
                    )
                if role not in ("castle", "champion") or role in player:
                    continue
            if item.name and not figures and not (item.role == "support" and self.reader.option):
                raise unknown_card(item.name, self.cards)
            if (
                not role
                and not item.library_key
                and not (figures.values.keys() - {"cost", "rarity"} or figures.slashed)
            ):
                role = "equipment"
            leads = not (champion_named or "champion" in player or item.copies > 1)
            role = role or (
                "champion" if leads and not (item.name and len(figures.slashed) == 2) else "support"
            )
            if (
                role == "support"
                and not item.role
                and figures.values.keys() == {"health"}
                and not figures.slashed
            ):
                raise self.reader.refusal(f'if "{item.name}" is a card of its own, call it a support')
            if role == "support" and not (item.role or item.name or item.library_key) and self.reader.option:
                raise self.reader.refusal(
                    'say which card has those figures, as in "champion 5/2/6, support 1/2"'
                )
            if role == "equipment" and item.copies > 1 and not figures:
                raise self.reader.refusal(f'say what "{item.name}" gives, as in "+3 attack"')
            data = item.written(self.reader, self.cards, role)
            if role in ("castle", "champion"):
                if role in player or item.copies > 1:
                    raise self.reader.refusal(f"a player has one {role}. Call any other unit a support")
                player[role] = copy_data(data)
            else:
                player.setdefault({"support": "units"}.get(role, role), []).append(
                    copy_data(data, item.copies)
                )
        return player


def read_side(text: str, cards: Library[Card], option: str = "") -> Side:
    side = _SideReader(text, cards, option)
    side.read()
    player, counts = side.player(), side.counts.values
    deck = counts.pop("deck", None)
    if "hand" in counts and "hand" in player:
        raise side.reader.refusal("give the hand as a number or as a list of cards, not as both")
    return Side(player | counts, deck, side.goes_first)
