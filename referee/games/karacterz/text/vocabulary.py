"""What players call the game's totals, actions and cards."""

from functools import lru_cache
from typing import Any

from referee.core.files.library import Entry, Library
from referee.core.text.reader import Reader, Vocabulary, synonyms
from referee.core.text.vocabulary import Fit
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.keywords import COMBAT_KINDS, KINDS
from referee.games.karacterz.text.roles import NAMES, ROLES

_STATS = {
    "magic": "magic, magical, mag, mgc, int, intelligence, m",
    "agility": "agility, agile, agil, agi, agl, dex, dexterity, a",
    "physical": "physical, phys, phy, strength, str, p",
}
_ENDINGS = ("staff", "sword")
_DEFEND = ("defend", "defense", "def", "resist", "resistance", "res")


def _defend_against(stat: str) -> str:
    ways = [f"{word} {defend}" for word in _STATS[stat].split(", ") for defend in _DEFEND]
    ways = [way for way in ways if not way.endswith(" res") or way.startswith(stat[:3])]  # Not `are`.
    return ", ".join([*ways, f"d{stat[0]}", f"{stat[0]}d"])


_BONUSES = {
    **_STATS,
    "atk": "atk, attack, att, attk, attack card",
    "defend": "defend, defense, def, armor, armor class, ac, damage reduction, d, all defend, all def, "
    "general defend",
    **{f"{stat}_defend": _defend_against(stat) for stat in _STATS},
    "half": "half",
    "full": "full",
    "combo": "combo",
}
STATS = synonyms(_STATS, slips=True)
BONUSES = synonyms(_BONUSES, slips=True)
DEFEND_FIRST = synonyms(
    {
        f"{stat}_defend": ", ".join(f"{word} {stat}" for word in ("defend", "defense", "def"))
        for stat in _STATS
    }
)
"""Only before a number: `2 def magic staff` is Defend 2 and a staff."""
COUNTERS = synonyms(
    {
        "damage": "damage, dmg, pile, damage pile, damage taken, damage already",
        "hand": "hand, in hand, card in hand, combat card in hand, hand size",
        "deck": "deck, in deck, card in deck, card deck, combat deck, deck size, combat card",
        "round": "round",
        "cards": "cards",
    }
)
FORMS = synonyms({"full": "full, fully", "half": "half"})
ACTIONS = synonyms(
    {
        "attack": "attack, combat attack, atk, att, attk, attacking",
        "block": "block, blk, blocking, blocked",
        "boost": "boost, boosting, boosted",
    },
    slips=True,
)

NOTHING = synonyms(
    {
        "armor": "naked, unarmored, armorless",
        "nothing": "nothing, nothing else, none, unarmed, undefended, n/a, "
        "unblocked, passes, dummy, empty, bare, defenseless, unprotected, no gear, no equipment, "
        "no response, no reply, no reaction",
        "acted": "acted, acted once, already attacked, attacked already, already played a card, "
        "already took a turn, not my first action, later in the round, mid round, second card of the round, "
        "second action of the round, second play of the round, second action this round",
        "first strike": "first strike, strikes first, striking first",
        "exhausted": "exhausted, empty hand, empty handed, hand is empty, hands empty, "
        "hand empty, nothing in hand, "
        "nothing left in hand, nothing in my hand, hellbent, out of cards, "
        "outta cards, out of combat cards, no cards, no combat cards, no more cards, no cards left, "
        "no cards in hand, no cards in my hand, no more cards in hand, no cards left in hand, "
        "no cards left in my hand",
    }
)


def is_plain_word(reader: Reader, *known: Vocabulary[Any]) -> bool:
    """Whether the word here is everyday English, and so no slip for a name: `ability` is not Agility."""
    matches = reader.matches(*known)
    if not matches or any(match.length > 1 or match.fit <= Fit.RESPELLED for match in matches):
        return False
    phrase = ROLES.match(reader.tokens[reader.at : reader.at + 1], 0)
    return phrase is not None and phrase.meaning not in NAMES


def kind_of(entry: Entry[Card]) -> str:
    """Read from the data where it can be, so that no card is validated only to learn its name."""
    kind = entry.data.get("kind")
    return str(kind) if kind in KINDS else entry.card.kind


@lru_cache(maxsize=4)
def card_names(cards: Library[Card]) -> Vocabulary[str]:
    """Every card's key. All equipment is known, so it may be shortened or misspelt. Combat cards may not."""
    vocabulary: Vocabulary[str] = Vocabulary()
    for name in cards:
        entry = cards.peek(name)
        assert entry is not None
        kind = kind_of(entry)
        is_closed = kind not in COMBAT_KINDS
        vocabulary.add(name, entry.key, shorten=is_closed, slips=is_closed, label=entry.key, cut=True)
        if name != entry.key:
            continue
        # `weapon` could be any weapon, and is not short for Weapon Mastery.
        if (is_closed or kind == "boost") and not cards.find(kind):
            vocabulary.add(kind, entry.key, label=entry.key)
        if is_closed and (end := next((each for each in _ENDINGS if name.endswith(each)), None)):
            vocabulary.add(name[0] + end, entry.key, label=entry.key)  # `qstaff`
        if not is_closed and name.replace(" ", "").isalpha() and not name.endswith("s"):
            for ending in ("ing", "ed"):
                vocabulary.add(name.removesuffix("e") + ending, entry.key, label=entry.key)
    return vocabulary
