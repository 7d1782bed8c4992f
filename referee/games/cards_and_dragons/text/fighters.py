"""Words for a player: class, rank and cards."""

from dataclasses import dataclass, field, replace

from referee.core.errors import Missing
from referee.core.text.english import ARTICLES, phrases, put
from referee.core.text.errors import Refused
from referee.core.text.reader import JOINERS, Reader
from referee.core.text.words import Data
from referee.games.cards_and_dragons.schema.cards import read_roll
from referee.games.cards_and_dragons.text import vocabulary
from referee.games.cards_and_dragons.text.items import Item, take_item
from referee.games.cards_and_dragons.text.vocabulary import CLASSES, Cards

FILLERS = (*ARTICLES, *phrases("with, w, has, have, using, wielding, wearing, equipped, class, (, )"))
_NONE = {
    **dict.fromkeys(("unarmed", "no weapon", "no weapons", "bare hands"), "weapons"),
    **dict.fromkeys(("no armor", "no armour", "without armor"), "armor"),
    **dict.fromkeys(("no spell", "no spells"), "spells"),
    **dict.fromkeys(("empty backpack", "empty pack", "no treasures"), "backpack"),
}
_UNENCHANTED = tuple(
    f"{no} {what}"
    for no in ("no", "without", "without a", "not")
    for what in phrases(
        "crit, critical, double, doubled, double damage, enchantment, enchantments, enchanted"
    )
)
_IN_THE_PACK = tuple(
    f"in {each}{pack}" for each in ("", "the ", "my ") for pack in ("backpack", "pack", "bag")
)


@dataclass
class _Enchantment:
    item: Item
    weapons: list[int]
    """The weapons that it is on. Empty until the words have shown that."""
    after: int
    """How many weapons were typed before it."""


@dataclass(eq=False)
class Fighter:
    """Gathers one player's words, which may come in several stretches of a line."""

    cards: Cards
    kinds_matter: bool = True
    """False for one fight, in which a bare `+2` counts the same on any kind of card."""
    keys: Data = field(default_factory=dict)
    faces: list[int] = field(default_factory=list)
    totals: list[int] = field(default_factory=list)
    """Damage that is given in place of a weapon and its roll."""
    weapons: list[Item] = field(default_factory=list)
    has_bare_bonus: bool = False
    is_described: bool = False
    """Whether the sentence has moved on from its weapons."""
    was_asked_about: bool = False
    mentioned: list[int] = field(default_factory=list)
    """The modifiers that the words only point at, as in `is the +1 doubled`."""
    _rolled_on: list[int] = field(default_factory=list)
    """For each face that is tied to a weapon, that weapon."""
    _modifier: int = 0
    _enchantments: list[_Enchantment] = field(default_factory=list)
    _beside: list[int] = field(default_factory=list)
    """The weapons that the last words were about."""
    _waiting: list[_Enchantment] = field(default_factory=list)
    """Enchantments that describe the next weapon, if it follows at once."""
    _packing: bool = False
    _dual: bool = False

    def take(self, reader: Reader) -> bool:
        """Takes one piece of the description, if one starts here."""
        if self._take_standing(reader) or self._take_mention(reader):
            return True
        start = reader.at
        if (modifier := vocabulary.amount(reader)) is not None and reader.skip("modifier"):
            self._modifier += modifier
            return True
        reader.at = start
        if item := take_item(reader, self.cards):
            self._add(reader, item, start)
        elif class_ := reader.take(CLASSES):
            put(reader, self.keys, "class", class_)
        elif joiner := reader.skip(*JOINERS):
            self._beside = self._beside if joiner in ("and", "&", "+") and self._just_enchanted() else []
            self._waiting = self._waiting if joiner in ("and", "&", "+") else []
        else:
            return reader.skip(*FILLERS) is not None
        return True

    def take_restated(self, reader: Reader, is_owned: bool) -> bool:
        """Takes a weapon that is named again to give its roll: `the d6 rolls 4`, `4 on my d6`."""
        token, before, after = reader.peek(), reader.peek(-1), reader.peek(1)
        if token is None or token.kind != "dice":
            return False
        is_definite = before.text in ("the", "on") if before else is_owned
        is_rolled = len(self.faces) > len(self._rolled_on) or bool(after and after.text == "rolls")
        fits = [
            n
            for n, each in enumerate(self.weapons)
            if _is_called(each, token.text) and n not in self._rolled_on
        ]
        is_again = bool(fits) and is_definite and (is_rolled or bool(before) or self.is_described)
        if len(self.faces) == len(self._rolled_on) + 1 and is_definite:
            self._rolled_on.append(fits[0] if is_again else len(self.weapons))
        if is_again:
            reader.at += 1
            self._beside = fits[:1]
        return is_again

    def rolled(self, reader: Reader, faces: list[int], start: int) -> None:
        """Takes in faces that were read from the token `start` on."""
        follows_weapon = start > 0 and reader.tokens[start - 1].kind == "dice" and len(self._beside) == 1
        if len(faces) == 1 and follows_weapon and len(self.faces) == len(self._rolled_on):
            self._rolled_on += self._beside
        self.faces += faces
        self._skip_own_modifier(reader)

    def _skip_own_modifier(self, reader: Reader) -> None:
        """The second +1 of `d8+1, rolled 6+1`."""
        start, amount = reader.at, vocabulary.amount(reader)
        modifiers = (read_roll(each.entry.get("roll", "d6")).modifier for each in self.weapons)
        if not amount or amount != sum(modifiers) or vocabulary.next_is(reader, "word"):
            reader.at = start

    def faces_in_order(self) -> list[int]:
        """In the order of the weapons, where each was tied to its own."""
        if len(self._rolled_on) == len(self.faces) == len(set(self._rolled_on)):
            return [face for _, face in sorted(zip(self._rolled_on, self.faces, strict=True))]
        if len(self.faces) == 2 == len(self.weapons) and self._rolled_on == [1]:
            return self.faces[::-1]
        return self.faces

    def unknown(self, reader: Reader) -> Missing | Refused:
        known = (vocabulary.card_names(self.cards, drawn=False), CLASSES, vocabulary.KINDS)
        return vocabulary.unknown_card(reader, {"kind": "spell", "plus": 2}, *known)

    def written(self) -> Data:
        """The player's table on a board."""
        weapons = [Item("weapon", dict(each.entry)) for each in self.weapons]
        if self._modifier:
            if len(weapons) != 1 or "roll" not in weapons[0].entry:
                raise Refused(f'put the {self._modifier:+} beside its dice, as in "d6{self._modifier:+}"')
            roll = read_roll(weapons[0].entry["roll"])
            if roll.modifier not in (0, self._modifier):
                raise Refused(
                    f"the weapon's bonus is given twice, as {roll.modifier:+} and {self._modifier:+}"
                )
            weapons[0].entry["roll"] += "" if roll.modifier == self._modifier else f"{self._modifier:+}"
        if self._dual and len(weapons) == 1:
            weapons.append(Item("weapon", dict(weapons[0].entry)))
        for each in self._enchantments:
            for index in each.weapons or [self._weapon_for(each, len(weapons))]:
                weapons[index].entry.setdefault("enchantments", []).extend(
                    [each.item.written()] * each.item.copies
                )
        modifiers = [read_roll(each.entry["roll"]).modifier for each in weapons if "roll" in each.entry]
        for amount in self.mentioned:
            if amount not in modifiers:
                raise Refused(f'say what gives the {amount:+}, as in "d6{amount:+}" or "{amount:+} spell"')
        if weapons and "weapons" in self.keys:
            raise Refused("a player cannot be both armed and unarmed")
        return self.keys | ({"weapons": [each.written() for each in weapons]} if weapons else {})

    @property
    def is_given(self) -> bool:
        return bool(
            self.keys or self.weapons or self.faces or self.totals or self._enchantments or self._modifier
        )

    @property
    def needs_its_die(self) -> bool:
        """Whether what a face deals depends on the size of the die."""
        return any(each.item.name == "Critical" for each in self._enchantments)

    def disarm(self) -> None:
        self.weapons, self._enchantments, self._modifier = [], [], 0
        self.keys["weapons"] = []

    def twin(self) -> "Fighter":
        """Another player with the same cards, who has not rolled."""
        return replace(self, faces=[])

    def one_each(self) -> list["Fighter"]:
        """A player for each of the weapons. The first has all the faces."""
        entries = [
            each if isinstance(each, dict) else dict(item.entry)
            for each, item in zip(self.written()["weapons"], self.weapons, strict=True)
        ]
        party = [Fighter(self.cards, weapons=[Item("weapon", entry)]) for entry in entries]
        party[0].faces = self.faces
        return party

    def dice(self) -> int:
        """How many dice the player rolls, as far as the weapons' figures are known."""
        rolls = [each.entry.get("roll") or self.cards[each.entry["card"]].roll for each in self.weapons]
        dice = sum(read_roll(roll).dice if roll else 1 for roll in rolls)
        return dice * 2 if self._dual and len(rolls) == 1 else dice

    def _take_standing(self, reader: Reader) -> bool:
        if reader.skip("rank", "at rank", "level", "tier"):
            reader.skip(":", "=")
            if (rank := vocabulary.count(reader)) not in (1, 2, 3, 4):
                raise reader.refusal("a rank is a number from 1 to 4")
            put(reader, self.keys, "rank", rank)
        elif none := reader.skip(*_NONE):
            put(reader, self.keys, _NONE[none], [])
        elif reader.sees("dual wield", "dual wielding", "dual wields", "dual") and not reader.matches(
            CLASSES
        ):
            reader.skip("dual wield", "dual wielding", "dual wields", "dual")
            put(reader, self.keys, "class", "dual-wielder")
            self._dual = True
        elif reader.skip("plain", *_UNENCHANTED):
            pass
        elif reader.skip("backpack", "pack", "carrying", "carries"):
            reader.skip(":", "holds", "has", "of")
            self.keys.setdefault("backpack", [])
            self._packing = True
        else:
            return False
        return True

    def _take_mention(self, reader: Reader) -> bool:
        start = reader.at
        amount = vocabulary.amount(reader) if reader.skip("the") else None
        if amount is None or reader.matches(vocabulary.KINDS):
            reader.at = start
            return False
        self.mentioned.append(amount)
        return True

    def _add(self, reader: Reader, item: Item, start: int) -> None:
        if item.kind is None:
            self._settle_kind(reader, item, start)
        if reader.skip("in a jar", "in the jar", "in jar"):
            item = Item("treasure", {"card": "Jar", "holds": item.written(with_kind=True)}, item.copies)
        elif "card" in item.entry and self.cards[item.entry["card"]].jar:
            self._fill_jar(reader, item)
        if reader.skip(*_IN_THE_PACK) or self._packing or item.kind == "treasure":
            self.keys.setdefault("backpack", []).extend([item.written(with_kind=True)] * item.copies)
        elif item.kind == "weapon":
            self._add_weapon(reader, item)
        elif item.kind == "enchantment":
            self._add_enchantment(reader, item)
        else:
            pile = "spells" if item.kind == "spell" else "armor"
            self.keys.setdefault(pile, []).extend([item.written()] * item.copies)

    def _settle_kind(self, reader: Reader, item: Item, start: int) -> None:
        only_adds = item.entry.keys() - {"name"} == {"plus"}
        self.has_bare_bonus |= only_adds
        if self.kinds_matter:
            kinds = ("enchantment", "spell", "armor") if only_adds else ("spell", "armor")
            raise reader.ambiguous(start, [f"{reader.typed(start)} {kind}" for kind in kinds])
        item.kind = "treasure" if only_adds else "spell"
        item.entry.setdefault("name", "bonus" if only_adds else "spell")

    def _fill_jar(self, reader: Reader, jar: Item) -> None:
        start = reader.at
        if reader.skip("holding", "holds", "with", "of", "containing"):
            reader.skip(*ARTICLES)
            if (inside := take_item(reader, self.cards)) and inside.kind:
                jar.entry["holds"] = [inside.written(with_kind=True)] * inside.copies
                return
        reader.at = start

    def _add_weapon(self, reader: Reader, item: Item) -> None:
        if self.was_asked_about and [each.name for each in self.weapons] == [item.name.partition("+")[0]]:
            self.weapons, self.was_asked_about = [], False  # `does crit work on a d4? I rolled 3 with d4+2`
        first = len(self.weapons)
        if self.is_described and not self._dual and any(_is_called(w, item.name) for w in self.weapons):
            raise reader.refusal(f'{item.name} is given twice. For two weapons, type "two {item.name}"')
        if self._beside and self._just_enchanted() and reader.tokens[reader.at - 1].kind == "dice":
            before = reader.peek(-2)
            if before and before.text not in (*JOINERS, *FILLERS):
                raise reader.refusal('put a comma between two weapons, as in "d6 with critical, d4"')
        self.weapons += [item] * item.copies
        self._beside = list(range(first, len(self.weapons)))
        for each in self._waiting:
            if each.item.copies > 1:
                raise reader.refusal('type each weapon by itself, as in "critical d6, critical d6"')
            each.weapons = self._beside
        self._waiting = []

    def _add_enchantment(self, reader: Reader, item: Item) -> None:
        enchantment = _Enchantment(item, [], len(self.weapons))
        self._enchantments.append(enchantment)
        if reader.skip("on both", "on each", "each", "both"):
            enchantment.weapons = list(range(2 if self._dual else len(self.weapons)))
        elif reader.skip("on one", "on the first", "on first"):
            enchantment.weapons = [0] if self.weapons else []
        elif named := self._named_weapon(reader):
            enchantment.weapons = named
        elif len(self._beside) == 1 and not (self._dual and len(self.weapons) == 1):
            enchantment.weapons = self._beside
        elif not self._beside:
            self._waiting.append(enchantment)

    def _named_weapon(self, reader: Reader) -> list[int]:
        """The weapon of `double on the d6`, if it has been typed already."""
        start = reader.at
        if reader.skip("on"):
            reader.skip(*ARTICLES)
            after_on = reader.at
            if weapon := take_item(reader, self.cards):
                typed = weapon.name
                for index, each in enumerate(self.weapons):
                    if _is_called(each, typed):
                        return [index]
                reader.at, self._beside = after_on, []
                return []
        reader.at = start
        return []

    def _just_enchanted(self) -> bool:
        return bool(self._enchantments) and self._enchantments[-1].after == len(self.weapons)

    def _weapon_for(self, enchantment: _Enchantment, weapons: int) -> int:
        """For one that stood alone: the only weapon, or the one before it where another comes after."""
        name = enchantment.item.name
        if weapons == 0:
            raise Refused(f'{name} goes on a weapon: give its dice too, as in "d8+1"')
        if weapons == 1 or (enchantment.after == 1 and len(self.weapons) > 1):
            return 0
        raise Refused(f'say which weapon has {name}: "{name} on {self.weapons[0].name}", or "{name} on both"')


def _is_called(weapon: Item, typed: str) -> bool:
    roll = weapon.entry.get("roll", "")
    return typed in (weapon.name, roll, roll.partition("+")[0])
