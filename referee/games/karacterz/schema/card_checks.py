"""Refuse a power that does not fit its card or its moment, which the rules would pass over in silence."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from referee.core.names import listed
from referee.games.karacterz.schema.power_checks import check_parts
from referee.games.karacterz.schema.powers import (
    EFFECTS_AT,
    LASTING,
    MODIFIERS,
    PLAYED,
    POWER_KEYS,
    TRIGGERS,
    Power,
)

_PERMANENT = MODIFIERS | {"gain", "gain_chosen", "takes"}


class Holder(Protocol):
    """The card that has the power."""

    @property
    def kind(self) -> str: ...
    @property
    def is_combat(self) -> bool: ...
    @property
    def all_powers(self) -> Sequence[Power]: ...


def check_power(card: Holder, power: Power) -> None:
    if not power.effects and power.to and card.kind == "attack":
        raise ValueError("`to` is for effects. For an attack on every opponent, write hits_all = true")
    if card.is_combat and power.cost:
        advice = 'To discard from hand, write discard_from.hand = 1 and to = "self"'
        raise ValueError(f"a combat card has no `cost`. {advice}")
    if not power.effects and not (_is_own(card, power) and power.model_fields_set & POWER_KEYS == {"lasts"}):
        raise ValueError("a power needs an effect, such as `gain`, `heal` or `blocks`")
    if not power.when:
        raise ValueError("`when` cannot be empty")
    for when in power.when:
        moment = when if when != "always" else "played" if card.is_combat else "equipped"
        _check_moment(card, power, when, moment)
        _check_attack_comes(card, power, moment)
        check_parts(power, moment)
    if card.is_combat and (power.uses_a_round or 1) > 1:
        raise ValueError("a combat card's trigger can work once, or be limited in a turn by `limit.turn`")
    if power.unknown_terms and not power.recycles_itself:
        raise ValueError("`unknown_terms` goes with `recycles_itself`")
    if power.recycles_itself and any(each.repeats or each.outlasts_turn for each in card.all_powers):
        raise ValueError("a card that `recycles_itself` cannot also stay in play for a later turn")
    if power.repeats and power.lasts:
        raise ValueError("`repeats` has no `lasts`. Give the repeat a power of its own, in `powers`")
    if power.repeats and card.kind != "attack":
        raise ValueError("only an attack card `repeats`")
    if (power.discards or power.optional) and power.cost != "combat card":
        raise ValueError('`discards` and `optional` go with cost = "combat card"')
    _check_keys_are_read(card, power)


def _check_moment(card: Holder, power: Power, when: str, moment: str) -> None:
    if card.is_combat and moment != "played" and moment not in TRIGGERS:
        raise ValueError(f'a combat card has no "{when}" powers')
    if refused := power.effects - EFFECTS_AT[moment]:
        raise ValueError(f'{keys_text(refused)} cannot work at when = "{when}". Give another `when`')
    if power.cost and moment in ("equipped", "automatic"):
        raise ValueError("such a power has no `cost`")
    if moment == "played" and power.attack:
        may_shape = set() if _is_own(card, power) else MODIFIERS | {"gain"}
        if power.effects - may_shape != {"attack"} or power.to or power.outlasts_turn:
            raise ValueError("`attack` follows the card, so give it a power of its own, in `powers`")
    if moment == "played" and power.limit:
        raise ValueError("a combat card is played once, so only its triggers have a `limit`")
    if moment == "equipped" and power.model_fields_set & {"limit", "lasts"}:
        raise ValueError("a power that always works has no `limit` or `lasts`. Give it a `when`")
    if power.is_passive_for_game and (moment != "automatic" or power.effects - _PERMANENT):
        raise ValueError('only the bonuses of an "automatic" power can have lasts = "game"')
    if power.lasts == "attack" and not (moment == "with" or power.attack or card.kind == "attack"):
        raise ValueError(
            'lasts = "attack" needs an attack to last for. '
            'For the next attack, write lasts = "round" and one_attack = true'
        )
    if power.one_attack:
        _check_one_attack(card, power, moment)


def _comes_with_attack(card: Holder, power: Power, moment: str) -> bool:
    return bool(moment == "with" or power.attack or (moment == "played" and card.kind == "attack"))


def _check_one_attack(card: Holder, power: Power, moment: str) -> None:
    if not (power.has_lasting_effect and power.lasts) or power.lasts == "attack" or moment == "automatic":
        raise ValueError('`one_attack` cuts short an effect that has `lasts`, and is not "automatic"')
    if power.own and _comes_with_attack(card, power, moment):
        raise ValueError('`one_attack` would be spent on this very attack. Give the power when = "hit"')


def _check_keys_are_read(card: Holder, power: Power) -> None:
    """Refuse a key that has nothing to work on."""
    is_trigger = not TRIGGERS.isdisjoint(power.when)
    can_last = (
        power.model_fields_set & LASTING
        or power.each_turn
        or power.convert
        or (card.is_combat and is_trigger)
    )
    if power.lasts in ("round", "next turn", "game") and not can_last:
        if power.effects:
            raise ValueError("`lasts` is for bonuses, blocks and modifiers, and this power has none")
        if len(card.all_powers) > 1:
            raise ValueError("`lasts` does not reach the powers in `powers`. Give each its own")
    is_set_off = is_trigger or (card.is_combat and power.attack)
    follows_up = is_set_off or "follow-up" in power.when
    if power.same_target and not (power.grants or (is_set_off and (power.attack or power.cost))):
        raise ValueError("`same_target` goes with `grants`, or with an `attack` that is set off")
    if power.even_if_blocked and not (power.grants or follows_up):
        raise ValueError("`even_if_blocked` goes with `grants`, or with a power that follows up")
    if power.from_wild and PLAYED.isdisjoint(power.when):
        raise ValueError("`from_wild` is for a power that is played")
    if power.condition and power.condition.this_card and not is_trigger:
        raise ValueError('`if.this_card` is for a trigger, such as when = "hit"')
    if power.condition and power.condition.activated is not None:
        comes_later = (TRIGGERS | {"follow-up", "with"}).issuperset(power.when)
        if not comes_later or not any("activate" in each.when for each in card.all_powers):
            raise ValueError(
                '`if.activated` is for a trigger or a follow-up on a card with when = "activate"'
            )
    if power.attack and power.attack.adds_full and power.attack.form != "half":
        raise ValueError('`adds_full` is for form = "half"')
    if power.attack and power.attack.still_counts and power.cost != "this card":
        raise ValueError('`still_counts` goes with cost = "this card"')
    others = (each for each in card.all_powers if not each.optional)
    if power.optional and not any(set(each.when) & set(power.when) - {"with"} for each in others):
        raise ValueError("an `optional` power is an extra of an action's power with the same `when`")


def _check_attack_comes(card: Holder, power: Power, moment: str) -> None:
    """Refuse what would wait for an attack that never comes."""
    effects, has_attack = power.effects, _comes_with_attack(card, power, moment)
    is_attack_card = _is_own(card, power) and card.kind == "attack"
    answers_attack = moment in TRIGGERS and moment != "half block"
    if answers_attack and not power.attack and (late := effects & MODIFIERS) and not power.lasts:
        raise ValueError(f"{keys_text(late)} comes too late for that attack. For later ones, give `lasts`")
    if is_attack_card and power.lasts and not effects - MODIFIERS:
        raise ValueError("`lasts` does not reach an attack's own modifiers. Put those that last in `powers`")
    is_for_that_attack = has_attack and (is_attack_card or power.lasts in (None, "attack"))
    if power.to and is_for_that_attack and effects <= MODIFIERS:
        raise ValueError(
            "`to` does not reach an attack's own modifiers. For every opponent, write `hits_all`"
        )
    if power.condition and power.condition.reads_attack and not (has_attack or answers_attack):
        if moment == "half block" or power.to or effects - MODIFIERS - {"gain", "gain_chosen"}:
            raise ValueError("`if.attack`, `if.form` and `if.both_attack` need an attack to ask about")
        if any("defend" in bonus for bonus in power.gain or ()):
            raise ValueError(
                "`if` asks about your own attack. To defend one type, gain magic_defend or the like"
            )


def _is_own(card: object, power: Power) -> bool:
    """Whether the power's keys stand right in the card, and not in its `powers`."""
    return power is card


def keys_text(keys: Iterable[str]) -> str:
    return listed((f"`{key}`" for key in sorted(keys)), "or")
