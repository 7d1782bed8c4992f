"""A player's *guard*: all about their turn that an opponent's attacks can feel.

Most turns are a first action and then attacks. What each player deals then depends on their own line and on
the other's guard alone, so a search of replies serves for every line with the same guard. A card that could
tie the two lines together in another way leaves a line with no guard, and it is searched by itself.
"""

from collections.abc import Hashable, Iterable, Mapping
from typing import NamedTuple

from referee.core.engine.piles import Pile
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action
from referee.games.karacterz.engine.combos import broken
from referee.games.karacterz.engine.position import Player, Table, copy_of
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.powers import PLAYED, Power
from referee.games.karacterz.tools.asked import bonuses_named
from referee.games.karacterz.tools.shortcuts import is_familiar


class Guard(NamedTuple):
    defence: Hashable
    cards: Hashable
    effects: Hashable
    revealed: Hashable
    """What a condition can ask about the first action."""


def have_guards(table: Table) -> bool:
    """Whether nothing that works by itself ties the players' lines together."""
    if table.position.turn.teams or table.readings.peek(rules.FOLLOW_UP_TIMING) == "immediately":
        return False
    for player in table.position.players.values():
        cards = [item.card for item in player.build.equipped + player.build.wild]
        powers = [power for card in cards for power in card.all_powers]
        if not all(_is_known(power) for power in powers if {"with", "follow-up"}.intersection(power.when)):
            return False
        powers = [power for power in powers if not _waits_for_a_play(power)]
        powers += [effect.power for effect in player.effects if effect.power]
        if any(_ties(power) or (_defends(power) and not _is_steady(power)) for power in powers):
            return False
    return True


def guard_of(player: Player) -> Guard:
    """Once the player's first action has resolved."""
    first = player.turn.actions[0]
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
        first.kind == "attack" and (first.is_activate, first.is_repeat, first.target),
    )


def keeps_guard(player: Player) -> bool:
    """Whether the guard has told all, once the player's turn is over."""
    return all(map(_is_plain, player.turn.actions))


def threat(player: Player, others: list[Player]) -> Hashable:
    """Equal wherever a player who keeps their guard has the same follow-ups, for the same damage."""
    twin, actions = copy_of(player), player.turn.actions
    turn, last = twin.turn, actions[-1]
    powers = [offer.power for offer in turn.offers] + [each.power for each in player.effects if each.power]
    powers += [power for item in (*player.build.in_use, *player.build.wild) for power in _later(item.card)]
    if not any(power.grants or power.cost == "combat card" or power.search for power in powers):
        twin.hand = twin.deck = twin.discard = Pile()
        twin.on_table, twin.early_half = (), False
    if not any("defend" in bonus for bonus in bonuses_named(powers)):
        twin.effects = tuple(each for each in player.effects if not _only_defends(each))
    theirs = [effect for other in others for effect in other.effects]
    turn.actions, turn.dealt, twin.damage = (), 0, 0
    first = actions[0]
    so_far = (
        len(actions),
        bool(broken(player, None)),
        first.kind == "attack",
        first.is_activate,
        first.target,
    )
    timing = (first.slot[0], last.escapes_blocks) if any(each.blocks for each in theirs) else ()
    return (
        twin.key(),
        so_far,
        timing,
        frozenset(turn.stat_powers),
        tuple(each.key() for each in theirs),
    )


def _later(card: Card) -> Iterable[Power]:
    return (
        power for power in card.all_powers if not {"activate", "action", "automatic"}.issuperset(power.when)
    )


def _only_defends(effect: Effect) -> bool:
    is_more = effect.modifies or effect.waiting or effect.states or effect.target is not None
    return not is_more and all("defend" in bonus for bonus in effect.gain)


def _is_plain(action: Action) -> bool:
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
    if power.to and not (power.to == ["target"] and power.effects == {"gain"} and _only_defence(power)):
        return True
    answers = "attacked" in power.when or "stopped" in power.when
    heals_late = power.heal and "automatic" not in power.when
    return bool(answers or heals_late or power.hits_all or not _is_known(power))


def _is_known(power: Power) -> bool:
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


def _only_defence(power: Power) -> bool:
    return all("defend" in bonus for bonus in power.gain or ())


def _defence(bonuses: Mapping[str, int]) -> list[tuple[str, int]]:
    return [(bonus, amount) for bonus, amount in bonuses.items() if amount and "defend" in bonus]
