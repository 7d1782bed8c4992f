"""The words of Castles besides its figures, and the names of cards."""

from functools import lru_cache

from referee.core.errors import Missing
from referee.core.files.library import Library
from referee.core.text.reader import Reader, Vocabulary, synonyms
from referee.games.castles.engine.pieces import CHAMPION, SUPPORT
from referee.games.castles.schema.cards import Card
from referee.games.castles.text.figures import (
    read_figures,
)

ROLES = synonyms(
    {
        "castle": "castle",
        "champion": "champion, champ, hero",
        "support": "support, unit, support unit",
        "equipment": "equipment, gear",
        "hand": "hand, holding, in hand",
    },
    slips=True,
)
VERBS = synonyms(
    {
        "invoke": "invoke, invoked, play, played, summon, summoned, put, use, place, field",
        "mystic": "cast",
        "equipment": "equip, equipped, attach",
        "move": "move, moved",
        "retreat": "retreat, retreated, step back, steps back, withdraw, pull back, fall back",
        "advance": "advance, promote, step up",
        "dismiss": "dismiss, dismisses, dismissed, sacrifice",
        "hit": "hit, attack, target, strike, swing, go for, goes for, go through, goes through, kill",
        "draw": "draw, drew",
        "pass": "pass, passes, passed, done, nothing, does nothing, skip, is done, no plays",
        "decline": "decline, stop, none, no target",
        "fight": "fight, combat, battle, next, next turn, end turn, end the turn, end, both pass, resolve",
    }
)
ZONES = synonyms(
    {
        CHAMPION: "champion, champ, champion zone, front, up, forward",
        SUPPORT: "support, support zone, unit zone, back, unit, bench",
    },
    slips=True,
)
FIRST = (
    *("goes first", "go first", "going first", "first", "attacks first", "starts", "is first", "is attacker"),
    *("is the attacker", "attacker", "wins the coin", "wins the toss", "wins the flip", "won the toss"),
    *("won the coin", "won the flip", "wins the coin toss", "wins the coin flip", "won the coin toss"),
    *("won the coin flip", "wins toss", "wins coin"),
)
_RULE_WORDS = frozenset(
    (
        *(
            "double",
            "doubled",
            "triple",
            "twice",
            "half",
            "halved",
            "times",
            "not",
            "less",
            "more",
            "extra",
            "minus",
        ),
        *(
            "ignores",
            "ignoring",
            "pierces",
            "piercing",
            "trample",
            "lifelink",
            "lifesteal",
            "crit",
            "critical",
        ),
        *("immune", "invulnerable", "poisoned", "stunned", "frozen", "buffed", "wounded", "hurt", "dead"),
    )
)
"""Words that claim an effect, which would be lost if they passed for a part of a card's name."""


@lru_cache(maxsize=8)
def card_names(cards: Library[Card]) -> Vocabulary[str]:
    """No card ships, so any word may be a card that is not known: a name is never shortened or mended."""
    return Vocabulary({name: entry.key for name in cards if (entry := cards.find(name))})


def unknown_card(name: str, cards: Library[Card]) -> Missing:
    near = card_names(cards).near(name)
    message = f'unknown card "{name}"' + (f' (or did you mean "{near[0]}"?)' if near else "")
    example = {"kind": "unit", "cost": 4, "attack": 5, "defence": 2, "health": 6}
    return Missing(("cards", as_name(name)), message, "figures", example=example)


def as_name(typed: str) -> str:
    return " ".join(word[0].upper() + word[1:] for word in typed.split())


def read_name(reader: Reader, *ends: str) -> str:
    """The words of a name that no library has, up to the next figure or word of the grammar."""
    start = reader.at
    while (token := reader.peek()) and token.kind == "word" and not reader.sees(*ends):
        here = reader.at
        is_grammar = bool(read_figures(reader)) or (here > start and bool(reader.matches(ROLES)))
        reader.at = here
        if is_grammar:
            break
        if token.text in _RULE_WORDS:
            raise reader.refusal(f'"{token.text}" is no rule of Castles. Give its effect, as in: +3 attack')
        reader.at += 1
    return reader.typed(start)
