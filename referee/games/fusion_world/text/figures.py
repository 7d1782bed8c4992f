"""What typed words say of a card apart from its name: "yellow blocker cost 1"."""

import re
from dataclasses import dataclass, field

from referee.core import limits
from referee.core.text.reader import Reader, synonyms
from referee.core.text.words import Data
from referee.games.fusion_world.schema.cards import FusionCard, Side

COLORS = synonyms({color: color for color in ("red", "blue", "green", "yellow", "black")})
KINDS = synonyms(
    {"leader": "leader, leader card, lead", "battle": "battle card, unit", "extra": "extra, extra card"}
)
KEYWORDS = synonyms(
    {
        "barrier": "barrier",
        "blocker": "blocker",
        "critical": "critical, crit",
        "double-strike": "double strike, double striker, ds",
        "field": "field",
        "super-combo": "super combo",
        "dragon-ball": "dragon ball",
    },
)
AMOUNTS = synonyms(
    {"cost": "cost, costing, energy cost", "power": "power, pow, pwr, bp", "combo": "combo, combo power"}
)
LEAST_POWER = 1000
"""A number from here up is a power, even with no word beside it."""

SET = re.compile(r"(?i)(?:set\s+)?(?:(f[bs]|sb|st)-?(\d\d?)|fp|promos?)\b(?!-\d)")
_FROM = {
    "at least": 0,
    "min": 0,
    ">=": 0,
    "≥": 0,
    "from": 0,
    "between": 0,
    "over": 1,
    "above": 1,
    "more than": 1,
    ">": 1,
}
_UP_TO = {"at most": 0, "max": 0, "<=": 0, "≤": 0, "up to": 0, "under": 1, "below": 1, "less than": 1, "<": 1}

Span = tuple[int, int]


@dataclass
class Figures:
    """Several colors, kinds or sets are alternatives. All the rest must hold."""

    colors: list[str] = field(default_factory=list)
    kinds: list[str] = field(default_factory=list)
    sets: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    spans: dict[str, Span] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def fit(self, key: str, card: FusionCard, side: Side) -> bool:
        amounts = {"cost": card.cost, "power": side.power, "combo": card.combo}
        return (
            (not self.colors or card.color in self.colors)
            and (not self.kinds or card.kind in self.kinds)
            and (not self.sets or key.partition("-")[0].upper() in self.sets)
            and all(keyword in side.keywords for keyword in self.keywords)
            and all(
                (amount := amounts[name]) is not None and low <= amount <= high
                for name, (low, high) in self.spans.items()
            )
        )

    def fit_a_side(self, key: str, card: FusionCard) -> bool:
        return any(side and self.fit(key, card, side) for side in (card, card.awakened))

    def as_card(self) -> Data:
        """The definition of a card that has just these figures."""
        words = {"kind": self.kinds[:1], "color": self.colors[:1]}
        card: Data = {key: values[0] for key, values in words.items() if values}
        card |= {name: low for name, (low, _) in self.spans.items()}
        return card | ({"keywords": self.keywords} if self.keywords else {})

    def read(self, reader: Reader, combo: bool = False, ranges: bool = False) -> bool:
        """Takes one figure. Among actions, "combo 10k" is no figure and "20k + ..." no range."""
        for vocabulary, found in ((COLORS, self.colors), (KINDS, self.kinds), (KEYWORDS, self.keywords)):
            if word := reader.take(vocabulary):
                if found and word not in found and not (ranges or found is self.keywords):
                    raise reader.refusal(f"a card cannot be both {found[0]} and {word}")
                found += [] if word in found else [word]
                return True
        if match := take_pattern(reader, SET):
            self.sets.append(f"{match[1].upper()}{int(match[2]):02}" if match[1] else "FP")
            return True
        return self._read_amount(reader, combo, ranges)

    def _read_amount(self, reader: Reader, combo: bool, ranges: bool) -> bool:
        start = reader.at
        if name := reader.take(AMOUNTS):
            reader.skip(":", "=", "of", "is")
        span = _span(reader, ranges)
        if span and not name:
            name = "cost" if reader.skip("drop", "drops") else _name_after(reader, span)
        if not (span and name) or (name == "combo" and not combo):
            reader.at = start
            return False
        if name != "cost" and any(0 < end < LEAST_POWER // 10 for end in span):
            raise reader.refusal(f'"{reader.typed(start)}": write a power in full, as 20000 or 20k')
        low, high = self.spans.get(name, span)
        if max(low, span[0]) > min(high, span[1]):
            reader.at = start
            return False
        self.spans[name] = max(low, span[0]), min(high, span[1])
        return True


def _name_after(reader: Reader, span: Span) -> str | None:
    """In "20k cost 2" the word belongs to the next number."""
    start, is_power = reader.at, any(LEAST_POWER <= end < limits.NUMBER for end in span)
    name, following = reader.take(AMOUNTS), reader.peek()
    starts_combo = name == "combo" and following and following.kind != "mark" and _names_combo(reader)
    if is_power and (name in (None, "cost") or starts_combo):
        reader.at = start
        return "power"
    return name


def _names_combo(reader: Reader) -> bool:
    """Whether what follows the word "combo" is its own card or amount."""
    token, after = reader.peek(), reader.peek(1)
    assert token
    is_amount = token.value >= LEAST_POWER and not token.signed and not (after and after.text == "power")
    return is_amount or token.text == "with" or (token.kind == "word" and "-" in token.text)


def _span(reader: Reader, ranges: bool) -> Span | None:
    bound = reader.skip(*_FROM, *_UP_TO) if ranges else None
    token = reader.token("number")
    if token is None or token.signed:
        return None
    low = token.value
    if not ranges:
        return low, low
    following, after = reader.peek(), reader.peek(1)
    if following and following.signed and following.value < 0:  # The tokens of "2-4" are 2 and -4.
        reader.at += 1
        return _between(low, -following.value)
    if following and following.signed and following.start == token.end:  # Those of "20k+ 5k" are 20k and +5k.
        reader.tokens[reader.at] = following._replace(text=following.text[1:])
        return low, limits.NUMBER
    joins = ("to", "and") if bound == "between" else ("to",)
    if (
        after
        and after.kind == "number"
        and (reader.sees(*joins) or (reader.sees("or") and after.value == low + 1))
    ):
        reader.at += 2
        return _between(low, after.value)
    if bound in _UP_TO or reader.skip("or less", "or lower", "or under", "or fewer"):
        return 0, low - _UP_TO.get(bound or "", 0)
    if bound or reader.skip("or more", "or higher", "or over", "and up", "+"):
        return low + _FROM.get(bound or "", 0), limits.NUMBER
    return low, low


def _between(low: int, high: int) -> Span:
    """In "20-30k" both ends are thousands."""
    return (low * LEAST_POWER if low < LEAST_POWER <= high and low * LEAST_POWER <= high else low), high


def take_pattern(reader: Reader, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """Takes the tokens that a pattern covers, from here on."""
    token = reader.peek()
    match = pattern.match(reader.text, token.start) if token else None
    while match and (token := reader.peek()) and token.start < match.end():
        reader.at += 1
    return match
