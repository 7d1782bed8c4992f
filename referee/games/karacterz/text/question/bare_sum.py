"""`9 physical vs 2 defend`: with one stat and no card to attack with, only the sum can be meant."""

from itertools import pairwise

from referee.core.text.english import words
from referee.core.text.tokens import tokens
from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.text.mentions import Item, Mention, Word, mentions_in, role_at
from referee.games.karacterz.text.question.shorthand import is_a_plus
from referee.games.karacterz.text.question.sides import Side
from referee.games.karacterz.text.roles import AIMS, BREAKS, SUBJECTS
from referee.games.karacterz.text.scanner.actions import plain_attack

_FIGHTING = ("against", "into", "attacks", "hit by")
_ASKS_FOR_DAMAGE = words("damage dmg deal deals take takes")
_ANOTHER_QUESTION = words(
    "again already another follow followup then took dealt both each",
    "including included includes equip exhausted card cards",
)
"""Beside a named attack, these may be only talk. Here they may be what the question is about."""
_BLOCKING = words("block blocks blocked blocking defends defending stop stops")


def supply_attack(text: str, items: list[Item], attacker: Side) -> None:
    """Puts an attack with no plus beside the stat, where nothing suggests another question."""
    stats = [each for each in mentions_in(items) if each.kind == "total" and each.name in STATS]
    if attacker.is_given or attacker.is_sought or len(stats) != 1 or stats[0].is_change:
        return
    at = next(at for at, each in enumerate(items) if each is stats[0])
    if not _is_a_sum({token.text for token in tokens(text)}, items) or _is_asked_backwards(items, at):
        return
    attack = plain_attack(stats[0].name, 0)
    attack.typed = stats[0].typed
    is_noun = role_at(items, at + 1) == "attacks" and role_at(items, at + 2) in (*BREAKS, *AIMS)
    items[at : at + 1 + is_noun] = [attack, Word("with"), stats[0]]
    attacker.remarks.append(f"no card is named, so it is a {stats[0].name.title()} attack with no plus")


def _is_a_sum(typed: set[str], items: list[Item]) -> bool:
    said = mentions_in(items)
    has_block = any(each.kind == "block" for each in said)
    if typed & _ANOTHER_QUESTION or (typed & _BLOCKING and not has_block) or any(map(_is_more, said)):
        return False
    if any(each.role in _FIGHTING for each in items):
        return True
    # With no fight, a card may be the fighter's own: `can I wear full plate with 3 physical`.
    is_terse = len(items) > 1 and all(
        each.role in ("mention", "second action", "third action", *BREAKS) for each in items
    )
    is_asked = bool(typed & _ASKS_FOR_DAMAGE) or (is_terse and not any(each.role == "asks" for each in items))
    return is_asked and all(each.kind in ("total", "nothing") for each in said)


def _is_more(mention: Mention) -> bool:
    """Whether it could be the attack, or a boost that is played now, or bar a card."""
    if mention.kind == "equipment":
        return not mention.only_defends
    is_boost_now = mention.kind == "boost" and not (mention.when or mention.place)
    return mention.may_attack or is_boost_now or is_a_plus(mention) or mention.name in ("hand", "damage")


def _is_asked_backwards(items: list[Item], at: int) -> bool:
    """`he has 9 physical and I have 2 defend, how much do I deal`."""
    owner = next((each.role for each in reversed(items[:at]) if each.role in SUBJECTS), None)
    return owner is not None and any(
        person.role in SUBJECTS and verb.role == ("takes" if person.role == owner else "deals")
        for person, verb in pairwise(items)
    )
