"""A player's *guard*: all about their turn that an opponent's attacks can feel.

Most turns are a first action and then attacks. What each player deals then depends on their own line and on
the other's guard alone, so a search of replies serves for every line with the same guard. A card that could
tie the two lines together in another way leaves a line with no guard, and it is searched by itself.
"""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.powers import PLAYED, Power
from referee.games.karacterz.tools.asked import bonuses_named
from referee.games.karacterz.tools.shortcuts import is_familiar


class Guard(NamedTuple):
    defence: Hashable
    cards: Hashable
    effects: Hashable
    attacks: bool
    """Whether the first action is an attack, which an added power may ask."""


def has_usual_order(table: Table) -> bool:
    """Whether all first actions resolve before any follow-up, and each player's by themselves."""
    return not table.position.turn.teams and table.readings.peek(rules.FOLLOW_UP_TIMING) != "immediately"


def have_guards(table: Table) -> bool:
    """Whether nothing that works by itself ties the players' lines together."""
    if not has_usual_order(table):
        return False
    for player in table.position.players.values():
        cards = [item.card for item in player.build.equipped + player.build.wild]
        powers = [power for card in cards for power in card.all_powers]
        if not all(is_known(power) for power in powers if {"with", "follow-up"}.intersection(power.when)):
            return False
        powers = [power for power in powers if not _waits_for_a_play(power)]
        powers += [effect.power for effect in player.effects if effect.power]
        if any(_ties(power) or (_defends(power) and not _is_steady(power)) for power in powers):
            return False
    return True


def guard_of(player: Player) -> Guard:
    """Once the player's first action, if any, has resolved."""
    cards = (item for item in player.build.in_use if any(map(_defends, _passive(item.card))))
    effects = (
        (*_defence(each.gain), each.blocks, each.slot, each.ordinary_block, each.lasts, each.states and each)
        for each in player.effects
        if not each.by and (_defence(each.gain) or each.blocks or "takes" in each.states)
    )
    return Guard(
        frozenset(_defence(player.build.totals.sums)),
        tuple(sorted(item.name for item in cards)),
        tuple(effects),
        any(first.kind == "attack" for first in player.turn.actions[:1]),
    )


def keeps_guard(player: Player) -> bool:
    """Whether the guard has told all, once the player's turn is over."""
    return all(map(is_plain, player.turn.actions))


def weakens(player: Player) -> bool:
    """Whether an action of this turn lowers its target's defence, which a third player's attack can feel."""
    return any(power.to for action in player.turn.actions for power in action.powers)


def later_powers(player: Player) -> list[Power]:
    """Those of the player's equipment that can work once the first actions have resolved."""
    powers = (power for item in player.build.equipped + player.build.wild for power in item.card.all_powers)
    return [power for power in powers if not {"activate", "action", "automatic"}.issuperset(power.when)]


def only_defends(effect: Effect) -> bool:
    is_more = effect.modifies or effect.waiting or effect.states or effect.target is not None
    return not is_more and all("defend" in bonus for bonus in effect.gain)


def is_plain(action: Action) -> bool:
    items = [*filter(None, [action.card]), *(use.item for use in action.uses)]
    powers = [power for item in items for power in item.card.all_powers]
    if any(map(_ties, powers)):
        return False
    if any(use.power.cost == "this card" and _defence(use.item.card.bonuses or {}) for use in action.uses):
        return False
    if action.number == 1 and action.kind != "attack":
        return not any(_defends(power) and _comes_later(power) for power in powers)
    return action.kind == "attack" and not any(map(_defends, powers))


def _ties(power: Power) -> bool:
    """Whether it answers the opponent's attacks, or may change or read their figures."""
    if power.to and not (power.to == ["target"] and power.effects == {"gain"} and _lowers_defence(power)):
        return True
    answers = "attacked" in power.when or "stopped" in power.when
    heals_late = power.heal and "automatic" not in power.when
    reads_defence = any("defend" in bonus for bonus in bonuses_named([power]))
    reads_reply = power.condition and power.condition.both_attack and "with" not in power.when
    return bool(
        answers or heals_late or reads_defence or reads_reply or power.hits_all or not is_known(power)
    )


def is_known(power: Power) -> bool:
    return is_familiar(power, besides={"to", "each_turn", "turns", "one_attack"})


def _defends(power: Power) -> bool:
    return not power.to and bool(power.blocks or power.takes or _defence(power.gain or {}))


def _is_steady(power: Power) -> bool:
    """Whether it is the same from the first action on."""
    return not (power.condition or power.per or power.one_attack or _comes_later(power))


def _comes_later(power: Power) -> bool:
    return bool(power.one_attack or power.asks_of_attack or {"hit", "blocked"}.intersection(power.when))


def _waits_for_a_play(power: Power) -> bool:
    return PLAYED.issuperset(power.when) or bool(power.condition and power.condition.this_card)


def _passive(card: Card) -> Iterable[Power]:
    return (power for power in card.all_powers if "always" in power.when)


def _lowers_defence(power: Power) -> bool:
    return all("defend" in bonus and amount < 0 for bonus, amount in (power.gain or {}).items())


def _defence(bonuses: Mapping[str, int]) -> list[tuple[str, int]]:
    return [(bonus, amount) for bonus, amount in bonuses.items() if amount and "defend" in bonus]
