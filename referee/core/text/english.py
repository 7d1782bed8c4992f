"""The English around a game's own words: what means nothing, and what may be a name."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Any

from referee.core.files.library import Library
from referee.core.names import listed
from referee.core.text.reader import Reader, Vocabulary


def phrases(*lists: str) -> tuple[str, ...]:
    """The phrases of lists that are written with commas."""
    return tuple(phrase for each in lists for phrase in each.split(", "))


ARTICLES = phrases("a, an, the, my, our, his, her, their")
AGAINST = phrases("vs, vs., v, v., versus, against, up against")
ASIDES = phrases(
    "ok, okay, alright, well, hey, hi, um, erm, mate, lol, ugh, oh, ah, hmm, yo, yeah, anyway, so, now",
    "please, pls, thanks, thank you, thx, ta, cheers, actually, basically, really, just",
)
"""Words that mean nothing anywhere."""
CHATTER = ASIDES + phrases(
    "what, whats, how, who, whose, which, that, much, likely, often, odds, chance, chances, probability",
    "is, are, am, was, were, be, been, being, do, does, did, can, could, will, would, should, might",
    "has, have, having, going to, gonna, i, im, ive, ill, me, mine, we, weve, ours, you, he, hes, him",
    "she, shes, hers, they, theyre, them, theirs, it, its, this, here, there, theres, himself, herself",
    "if, whether, when, while, but, then, also, too, still, already, currently, right, all i have",
    "quick question, say, suppose, lets say, i think, i wonder, wondering, any idea, reckon, do you know",
    "let me know, tell me, work out, calculate, happens, result, enough, good enough, manage, wins, win",
    "a goner, survive, survives, dies, guy, guys, bloke, dude, other, anyone, somebody",
)
"""Words of a question that change no figure."""

_SUMS = phrases(
    "double, doubled, doubles, triple, tripled, twice, half, halved, halves, times, plus, minus, extra",
    "no, not, never, without, isnt, doesnt, cant, cannot, except, unless, instead, only, each, every, per",
    "over, under, above, below, more, less, fewer, greater, than, exactly, most, least, total, vs, against",
    "ignore, ignores, ignoring, pierces, reroll, rerolls, advantage, disadvantage, crit, critical",
)
_CLAIMS = phrases(
    "flying, piercing, trample, lifelink, lifesteal, deathtouch, haste, taunt, stealth, ranged, exploding",
    "immune, invulnerable, indestructible, invisible, armored, armoured, shielded, boosted, buffed, debuffed",
    "poisoned, infected, stunned, frozen, burning, cursed, slowed, weakened, enraged, berserk",
    "wounded, injured, damaged, hurt, dead, mounted, penalty, regenerating, asleep, tapped",
    "miss, misses, fail, fails, lose, loses, lost, gain, gains, again, first, last, next, after, before",
    "to, by, from, for, up, down, off, out, about, around, through, until, or, because, back, behind",
)
"""Words for a state, or of grammar, which only a name with capitals may hold: Flying Dutchman."""
_PARTICIPLE = re.compile(r"...+(?:[^e]ed|(?<![lkw])(?<!tn)ing)")


def skip_asides(reader: Reader, *known: Vocabulary[Any]) -> None:
    """Passes over the `ok, so` that opens a line, unless a name starts so."""
    while not reader.matches(*known) and reader.skip(*ASIDES):
        reader.skip(",")


def take_name(reader: Reader, ends: Callable[[], object]) -> str:
    """Takes the words here, until `ends`, as a name that no library has."""
    start = reader.at
    while (token := reader.peek()) and token.kind == "word":
        here = reader.at
        is_over = ends()
        reader.at = here
        if is_over:
            break
        reader.at += 1
    return title(reader.typed(start))


def check_name(reader: Reader, start: int, advice: str) -> None:
    """Refuses a name, from `start` to here, that claims an effect, which would count for nothing."""
    words = reader.tokens[start : reader.at]
    capitals = [reader.text[word.start].isupper() for word in words]
    for word, has_capital in zip(words, capitals, strict=True):
        is_state = word is words[-1] and not has_capital and _PARTICIPLE.fullmatch(word.text)
        is_claim = word.text in _CLAIMS and not (len(words) > 1 and all(capitals))
        if word.text in _SUMS or is_claim or is_state:
            raise reader.refusal(f'"{word.text}" is no rule that is known. {advice}')


def names_in(data: Any) -> Iterator[str]:
    """The names of the cards that a part of a board defines in place."""
    if isinstance(data, dict):
        yield from [data["name"]] if "name" in data else []
        data = list(data.values())
    if isinstance(data, list):
        for each in data:
            yield from names_in(each)


def heading(names: Iterable[str], note: str = "") -> dict[str, str]:
    """A question's `title` key. It quotes the words taken for names, as one may have been meant as a rule."""
    quoted = [f'"{name}"' for name in dict.fromkeys(names)]
    notes = [f"Read only as {'names' if len(quoted) > 1 else 'a name'}: {listed(quoted)}"] if quoted else []
    notes += [note] if note else []
    return {"title": ". ".join(notes)} if notes else {}


def title(typed: str) -> str:
    return " ".join(word[0].upper() + word[1:] for word in typed.split())


def is_possessive(reader: Reader, place: int) -> bool:
    return reader.typed(place, place + 1).lower().endswith(("'s", "\u2019s"))


def put(reader: Reader, table: dict[str, Any], key: str, value: Any) -> None:
    """Sets a figure, which may be said again but not changed."""
    if table.setdefault(key, value) != value:
        raise reader.refusal(f"{key.replace('_', ' ')} is given twice, as {table[key]} and {value}")


@lru_cache(maxsize=8)
def card_names(cards: Library[Any]) -> Vocabulary[str]:
    """In full only, for a game whose cards are mostly unknown: none of those may pass for a known one."""
    return Vocabulary({name: entry.key for name in cards if (entry := cards.find(name))})
