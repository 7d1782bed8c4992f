"""Futures summed up: the distinct results, and the chance of each amount of damage.

A future's top-level `damage`, where it is a number or a `Spread`, makes the damage chart.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from referee.core.analysis.futures import Future
from referee.core.engine.ledger import Outcome
from referee.core.engine.spread import Spread
from referee.core.errors import Key

Wording = Callable[[Key, object], str]
"""How a key of an outcome and its value are put."""

_VERDICT = (("legal",), ("fouls",))
_FACTS = 8
"""A lone result is spelt out only up to this many keys."""


class Fact(NamedTuple):
    """One key of an outcome, with its value."""

    key: Key
    text: str
    is_empty: bool


class Result(NamedTuple):
    """One way in which the board can end. Its outcome has `damage` only where that is settled."""

    outcome: Outcome
    chance: Fraction
    text: str
    """What sets it apart from the other results."""


def results_of(futures: list[Future], word: Wording) -> list[Result]:
    """Likeliest first. Futures that differ only in `damage` are one result."""
    groups: dict[frozenset[Fact], tuple[list[Fact], list[Future]]] = {}
    for future in futures:
        facts = _facts(_without_damage(future.outcome), word)
        groups.setdefault(frozenset(facts), (facts, []))[1].append(future)
    shared = frozenset.intersection(*groups) if len(groups) > 1 else None
    results = []
    for facts, alike in groups.values():
        outcome = _without_damage(alike[0].outcome)
        damages = {damage for future in alike for damage in _damage(future).ways}
        if len(damages) == 1:
            outcome = outcome | {"damage": damages.pop()}
        chance = sum(map(_share, alike[1:]), _share(alike[0]))
        results.append(Result(outcome, chance, _label(facts, outcome["fouls"], shared)))
    results.sort(key=lambda result: result.text)
    results.sort(key=lambda result: result.chance, reverse=True)
    return results


def damage_of(futures: list[Future]) -> dict[int, Fraction]:
    """The chance of each amount of damage, lowest first. A future with no damage counts as 0."""
    spreads = [_damage(future) for future in futures]
    if not any(spread.ways for spread in spreads):
        return {}
    chances: dict[int, Fraction] = {}
    for future, spread in zip(futures, spreads, strict=True):
        for amount, ways in (spread.ways or {0: 1}).items():
            share = Fraction(future.ways * ways, future.out_of * (spread.out_of or 1))
            chances[amount] = chances[amount] + share if amount in chances else share
    return dict(sorted(chances.items()))


def _share(future: Future) -> Fraction:
    return Fraction(future.ways, future.out_of)


def _damage(future: Future) -> Spread:
    """Empty where the future has no damage to chart."""
    damage = future.outcome.get("damage")
    return damage if isinstance(damage, Spread) else Spread({damage: 1} if type(damage) is int else {})


def _without_damage(outcome: Outcome) -> Outcome:
    return {key: each for key, each in outcome.items() if key != "damage" or isinstance(each, dict)}


def _facts(outcome: Outcome, word: Wording, at: Key = ()) -> list[Fact]:
    facts = []
    for key, value in outcome.items():
        if isinstance(value, dict):
            facts += _facts(value, word, (*at, key))
        else:
            facts.append(_fact((*at, key), word, tuple(value) if isinstance(value, list) else value))
    return facts


@lru_cache(maxsize=4096, typed=True)
def _fact(key: Key, word: Wording, value: object) -> Fact:
    """Thousands of futures share a few facts, so each is worded once and kept once."""
    return Fact(key, word(key, list(value) if isinstance(value, tuple) else value), value == ())


def _label(all_facts: list[Fact], fouls: list[str], shared: frozenset[Fact] | None) -> str:
    """The facts that the other results do not all share. `shared` is None for a lone result."""
    facts = [fact for fact in all_facts if fact not in (shared or ()) and fact.key not in _VERDICT]
    parts = [fact.text for fact in facts if not fact.is_empty]
    if fouls:
        foul = f"a foul ({', '.join(fouls)})"
        return foul if shared is None else ", ".join([foul, *parts])
    if shared is None and len(parts) > _FACTS:
        return "the only result"
    return ", ".join(parts or (fact.text for fact in facts)) or "no foul"
