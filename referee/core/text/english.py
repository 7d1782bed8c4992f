"""The English around a game's own words: what means nothing, and what may be a name."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from typing import Any

from referee.core.files.library import Library
from referee.core.names import listed
from referee.core.text import everyday
from referee.core.text.lexicon import Lexicon
from referee.core.text.reader import Reader, Token, Vocabulary


def phrases(*lists: str) -> tuple[str, ...]:
    """The phrases of lists that are written with commas."""
    return tuple(phrase for each in lists for phrase in each.split(", "))


def words(*lists: str) -> frozenset[str]:
    """The words of lists that are written with spaces."""
    return frozenset(" ".join(lists).split())


ARTICLES = phrases("a, an, the, my, our, his, her, their")
AGAINST = phrases("vs, vs., v, v., versus, against, up against")
GRAMMAR = phrases(
    "is, are, was, has, have, do, does, did, can, will, i, me, mine, we, you, he, him, she, they, them, it",
    "its, that, this, which, who, what, how, if, when, while, but, then, also, too, still, already",
)
"""Words that end a name."""
ASIDES = phrases(everyday.OPENINGS)
PEOPLE = {*phrases(everyday.WOMEN, everyday.MEN, everyday.COMPANIONS, "ally, helper")} - {"boss", "opponent"}
FIRST_NAMES = {*phrases(everyday.WOMENS_NAMES, everyday.MENS_NAMES, everyday.OTHER_NAMES)}
SUMS = words(
    "double doubled doubles triple tripled twice thrice half halved halves times minus extra additional",
    "except unless instead per more less fewer greater higher lower most least under above below",
    "last previous earlier ago same again divided multiplied squared percent",
)
"""Words that would change a figure beside them."""
EFFECTS = words(
    "absorb absorbs advantage armored armoured asleep berserk blessed blind blinded boosted broke broken",
    "buffed burn burning cancel cancelled cancels charged cleave crit critical crits cured cursed damaged",
    "deathtouch debuffed decreased decreases disadvantage disarmed drain drains empowered enraged evasion",
    "expired explodes exploding flyer flying frenzy frozen fury gain gained gains haste heal healed heals",
    "hexproof hurt ignore ignored ignores ignoring immune immunity increased increases indestructible",
    "infected infection injured invisible invulnerable leech lifelink lifesteal lose loses lost lowered",
    "lowers menace mounted negate negated negates nerfed overwhelm penalty penetration pierce pierces",
    "piercing poison poisoned prevent prevents protected protection rage raised raises ranged reduce",
    "reduced reduces reduction reflect reflects regen regenerate regenerates regenerating regeneration",
    "removed removes reroll rerolled rerolls resist resistance resistant resists shielded silenced slowed",
    "sold splash stealth steals stun stunned swapped swaps taunt thorns trample unblockable unequipped",
    "venom vigilance vulnerable ward weakened weakness wounded",
    "replaced replaces switched traded upgraded",
    "bypass bypasses dodge dodges dual evade evades flight mitigates mitigation sleeping",
)
"""Words for what a card does or has had done to it. No rule is known for them, unless a game has one."""
_ADJECTIVE = re.compile(r"..+(?:[^e]ed|(?<![lkw])(?<!tn)ing|ic|ous|ful|ive|less|ish|[ai]ble|proof)")
_NOUNS = words("cleric relic mimic medic mechanic mystic heretic lunatic psychic jellyfish viking mordred")


@cache
def _idle() -> Lexicon:
    plain = (everyday.FILLERS, everyday.OPINIONS, everyday.HEDGES, everyday.OTHER_DAYS, everyday.OPENINGS)
    verbs = (everyday.LIGHT_VERBS, everyday.OTHER_VERBS, everyday.SAYING, everyday.OF_ANY_GAME)
    return Lexicon({"": ", ".join(plain)}, {"": ", ".join(verbs)}, {"": everyday.IDLE_NOUNS})


@lru_cache(maxsize=1024)
def is_idle(word: str) -> bool:
    """Whether a word is everyday English that changes no figure."""
    return _idle().match([Token("word", word, 0, 0)], 0) is not None


def is_claim(word: str) -> bool:
    """Whether a word that a game does not know says what a card can do, and so is no name by itself."""
    return word in EFFECTS or (word not in _NOUNS and bool(_ADJECTIVE.fullmatch(word)) and not is_idle(word))


def pronoun_of(name: str) -> str:
    """Which of `he` and `she` fits, for a name or a word such as `sister` that tells which."""
    if name in phrases(everyday.WOMEN, everyday.WOMENS_NAMES):
        return "she"
    return "he" if name in phrases(everyday.MEN, everyday.MENS_NAMES) else ""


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
    name = reader.tokens[start : reader.at]
    is_title = all(reader.text[word.start].isupper() for word in name)
    for word in name:
        is_last = word is name[-1] and not is_title and is_claim(word.text)
        is_effect = word.text in EFFECTS and not (is_title and len(name) > 1)
        has_effect = any(token.signed for token in reader.tokens[reader.at : reader.at + 2])
        if word.text in (*SUMS, "no", "not", "without") or ((is_effect or is_last) and not has_effect):
            raise reader.refusal(f'"{word.text}" is no rule that is known. {advice}')


def names_in(data: Any) -> Iterator[str]:
    """The names of the cards that a part of a board defines in place."""
    if isinstance(data, dict):
        yield from [data["name"]] if "name" in data else []
        data = list(data.values())
    if isinstance(data, list):
        for each in data:
            yield from names_in(each)


def heading(names: Iterable[str], passed_over: Iterable[str], *notes: str) -> dict[str, str]:
    """A question's `title` key. It quotes the words that counted for nothing, as one may have been a rule."""
    names = list(names)
    used = {word for name in names for word in _stems(name)}
    passed_over = [each for each in passed_over if not _stems(each) <= used]
    named, unread = ([f'"{word}"' for word in dict.fromkeys(each)] for each in (names, passed_over))
    parts = [
        *notes,
        f"Read only as {'names' if len(named) > 1 else 'a name'}: {listed(named)}" if named else "",
        f"Passed over: {listed(unread)}" if unread else "",
    ]
    return {"title": ". ".join(filter(None, parts))} if any(parts) else {}


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in text.casefold().split()}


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


def card_at(cards: Library[Any], *more: Vocabulary[Any]) -> Callable[[Reader], int]:
    """What says how many tokens one of those names takes."""
    return lambda reader: max((match.length for match in reader.matches(card_names(cards), *more)), default=0)
