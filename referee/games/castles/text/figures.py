"""A card's figures as they are typed: `5/2/6 cost 4`, `+3 attack`, `mystic, deals 3 damage`."""

import re
from dataclasses import dataclass, field
from typing import Any

from referee.core.text.english import put
from referee.core.text.lexicon import Lexicon
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.castles.schema.cards import STATS

FIGURES = synonyms(
    {
        "attack": "attack, atk, att, offence, power, strength, str",
        "defence": "defence, def, defend, armour, toughness",
        "health": "health, hp, life, hit points, hitpoints, health points, health left, hp left",
        "max_health": "max health, max hp",
        "cost": "cost, costs, costing, magic cost, mana cost",
        "magic": "magic, mana",
        "damage": "damage, dmg, damaged, wounds, deals, deal, taken, damage taken",
        "heal": "heal, heals, healing, restores",
        "draw": "draw, draws",
    },
    slips=True,
)
_TRAITS = synonyms(
    {
        ("rarity", "common"): "common",
        ("rarity", "uncommon"): "uncommon",
        ("rarity", "rare"): "rare",
        ("rarity", "unique"): "unique",
    }
)
KINDS = synonyms(
    {
        "unit": "unit, creature, champion, support",
        "castle": "castle",
        "mystic": "mystic, spell",
        "equipment": "equipment, weapon, item, gear",
    },
    slips=True,
)
_REACHES = synonyms(
    {
        "champion": "champion, champ",
        "supports": "supports, units, each support, all supports",
        "castle": "castle",
        "enemy-champion": "enemy champion, opposing champion, opponent's champion",
        "enemy-supports": "enemy supports, enemy units, each enemy support, all enemy supports",
        "enemy-castle": "enemy castle, opposing castle, opponent's castle",
        "self": "self, itself",
        "target": "target, any target, card, unit, chosen card",
    }
)
_ARTICLES = ("the", "your", "my", "its", "own", "a", "an")
SLASHES = "Write attack/defence/health, as in 5/2/6, or name each figure: attack 5, health 6"
_IDIOMS = Lexicon(
    idioms={
        "attack|attacks|swing|swings with|for N !/|attack|atk": "attack N",
        "no W=attack|defence|defense|def": "W 0",
        "down to": "on",
        "has|have got": "has",
        "[": "(",
        "]": ")",
    }
)
_LETTERS = {"a": "attack", "d": "defence", "h": "health", "c": "cost", "m": "magic"}
_LETTER_AND_NUMBER = re.compile(r"(?i)\b([adhcm])(\d+)\b(?![-+])|\b(\d+)([adhcm])\b")
_THREE_NUMBERS = re.compile(r"(?<![\w/+-])(\d+)([-, ])(\d+)\2(\d+)\b(?!/)")


def respelled(text: str) -> str:
    """`D3` is no die here, and `5-2-6` has no minus signs."""
    text = _LETTER_AND_NUMBER.sub(lambda m: f"{_LETTERS[(m[1] or m[4]).lower()]} {m[2] or m[3]}", text)
    return _THREE_NUMBERS.sub(r"\1/\3/\4", text)


def figures_reader(text: str, option: str = "") -> Reader:
    """A reader for text with figures in it."""
    return Reader(_IDIOMS.plainly(Reader(respelled(text), option)), option)


@dataclass
class Figures:
    """What has been typed about one card."""

    values: Data = field(default_factory=dict)
    powers: list[Data] = field(default_factory=list)
    slashed: tuple[int, ...] = ()
    """Numbers with no names, whose meaning depends on the kind of card."""

    def __bool__(self) -> bool:
        return bool(self.values or self.powers or self.slashed)

    def set(self, reader: Reader, key: str, value: Any) -> None:
        put(reader, self.values, key, value)

    def add(self, reader: Reader, other: "Figures") -> None:
        if self.slashed and other.slashed:
            raise reader.refusal(
                f"say whose {'/'.join(map(str, other.slashed))} is: a support's, or the castle's"
            )
        self.slashed, self.powers = self.slashed or other.slashed, self.powers + other.powers
        for key, value in other.values.items():
            self.set(reader, key, value)

    def named(self, reader: Reader, role: str) -> Data:
        """`values`, with the slashed numbers named as suits a "castle", a "support" or any other card."""
        keys: tuple[str, ...] = STATS
        if len(self.slashed) < 3 and role in ("castle", "support"):
            keys = STATS[-len(self.slashed) :]
        if self.slashed and (
            len(self.slashed) != len(keys) or (role, len(keys)) in (("castle", 3), ("support", 1))
        ):
            advice = "A castle is defence/health, as in 3/20, magic 5" if role == "castle" else SLASHES
            raise reader.refusal(f'"{"/".join(map(str, self.slashed))}" is not clear. {advice}')
        for key, value in zip(keys, self.slashed, strict=False):
            self.set(reader, key, value)
        return dict(self.values)


def read_figures(reader: Reader, after_castle: bool = False) -> Figures:
    """The figures that stand here with nothing between them. They may be none."""
    figures = Figures()
    while True:
        start = reader.at
        if _slashes_follow(reader):
            if figures.slashed:
                return figures
            _slashed(reader, figures)
        elif after_castle and not figures and _is_bare(reader):
            figures.slashed = (reader.number() or 0,)
        elif trait := reader.take(_TRAITS):
            figures.set(reader, *trait)
        elif reader.skip("faction", "of faction"):
            reader.skip(":")
            figures.set(reader, "faction", reader.phrase().title())
        elif not (_bonus(reader, figures) or _figure(reader, figures)):
            reader.at = start
            return figures


def _slashes_follow(reader: Reader) -> bool:
    first, slash, second = (reader.peek(ahead) for ahead in range(3))
    return bool(first and slash and second and first.kind == second.kind == "number" and slash.text == "/")


def _slashed(reader: Reader, figures: Figures) -> None:
    start, numbers = reader.at, []
    while _slashes_follow(reader):
        numbers.append(reader.number() or 0)
        reader.at += 1
    numbers.append(reader.number() or 0)
    signs = [token.signed for token in reader.tokens[start : reader.at : 2]]
    if not any(signs):
        figures.slashed = tuple(numbers)
    elif all(signs) and len(numbers) == len(STATS):
        figures.powers += [{stat: n} for stat, n in zip(STATS, numbers, strict=True) if n]
    else:
        raise reader.refusal(f'say what "{reader.typed(start)}" adds to, as in +2 attack +1 defence')


def _is_bare(reader: Reader) -> bool:
    """Whether the number here has no name, as in `20 defence 3` but not in `20 health 3 defence`."""
    start, first = reader.at, reader.peek()
    if first is None or first.kind != "number" or first.signed:
        return False
    bare = False
    while reader.number() is not None:
        bare = not reader.take(FIGURES)
        if bare:
            break
    reader.at = start
    return bare


def _reach(reader: Reader, *prepositions: str) -> Data:
    start = reader.at
    if not prepositions or reader.skip(*prepositions):
        while reader.skip(*_ARTICLES):
            pass
        if reach := reader.take(_REACHES):
            return {"to": reach}
    reader.at = start
    return {}


def _bonus(reader: Reader, figures: Figures) -> bool:
    """`+4 castle defence`, `attack +3`, `-2 attack to the enemy champion`, `gives the castle +4 defence`."""
    start = reader.at
    reach = _reach(reader) if reader.skip("gives", "giving", "give", "grants", "adds") else {}
    token = reader.peek()
    if token and token.signed:
        reader.at += 1
        reach = reach or _reach(reader, "to") or _reach(reader)
        stat = reader.take(FIGURES)
        if stat is None:
            raise reader.refusal(f'say what "{reader.typed(start)}" adds to, as in {token.text} attack')
    else:
        stat = reader.take(FIGURES)
        token = reader.token("number")
    if not (token and token.signed and stat in STATS):
        reader.at = start
        return False
    reader.skip("bonus", "boost", "buff")
    figures.powers.append({stat: token.value} | (reach or _reach(reader, "to", "for", "on")))
    return True


def _figure(reader: Reader, figures: Figures) -> bool:
    gains = reader.skip("gain", "gains")
    start = reader.at
    if not (figure := reader.figure(FIGURES)):
        return False
    key, amount = figure
    signed = any(token.signed for token in reader.tokens[start : reader.at])
    if amount < 0 or (gains and key != "magic"):
        raise reader.refusal(f'"{reader.typed(start)}" is not understood here')
    if key in ("damage", "heal", "draw") or (key == "magic" and (gains or signed)):
        reader.skip(
            *{"damage": ("damage", "dmg"), "heal": ("health", "hp"), "draw": ("cards", "card")}.get(key, ())
        )
        reach = _reach(reader, "to", "on")
        is_own = any(token.text in ("your", "my", "its", "own") for token in reader.tokens[start : reader.at])
        if key == "damage" and reach.get("to") in ("champion", "supports", "castle") and not is_own:
            reach["to"] = f"enemy-{reach['to']}"
        figures.powers.append({key: amount} | reach)
    else:
        figures.set(reader, key, amount)
        bonus, after = reader.peek(), reader.peek(1)
        if key in STATS and bonus and bonus.signed and (not after or after.text == ","):  # `attack 5+1`
            figures.powers.append({key: reader.number()})
    return True


def read_card(text: str) -> Data:
    """A definition. Its kind may be left out where its figures show that it is a unit."""
    reader, figures = figures_reader(text), Figures()
    while reader.more("with", "that", "which", "has", "it", "is", "an", "the", "(", ")"):
        if more := read_figures(reader, figures.values.get("kind") == "castle" and not figures.slashed):
            figures.add(reader, more)
        elif removal := reader.skip("destroy", "destroys", "void", "voids", "banish", "banishes"):
            figures.powers.append({"destroy" if removal.startswith("d") else "void": True} | _reach(reader))
        elif kind := reader.take(KINDS):
            figures.set(reader, "kind", kind)
        elif time := reader.skip("as a support", "as support", "as champion", "as the champion"):
            for power in figures.powers:
                power.setdefault("when", time.split()[-1])
        elif not reader.skip("a"):
            raise reader.unknown("word", FIGURES, KINDS, advice="For example: unit 5/2/6, cost 4")
    if not figures:
        raise reader.refusal("give the card's figures, as in: unit 5/2/6, cost 4")
    return as_card(reader, figures)


def as_card(reader: Reader, figures: Figures) -> Data:
    kind = figures.values.get("kind")
    card = figures.named(reader, "castle" if kind == "castle" else "card")
    if kind is None and "health" in card:
        card["kind"] = "unit"
    powers = [{"to": "castle"} | power if kind == "castle" else power for power in figures.powers]
    return card | ({"powers": powers} if powers else {})
