"""Refuse a power whose whom, when and how much do not fit together, and so would do nothing."""

from referee.games.karacterz.schema.keywords import COMBAT_KINDS
from referee.games.karacterz.schema.parts import Filter
from referee.games.karacterz.schema.powers import AIMED, HOSTILE, Power

_UNAIMED = ("equipped", "automatic", "half block")
"""The moments at which there is no target."""
_NEED_A_VALUE = {"to", "bars", "guards", "cleanse", "hits_all", "each_turn", "one_attack"}


def check_parts(power: Power, moment: str) -> None:
    _check_whom(power, moment)
    _check_span(power, moment)
    _check_amount(power, moment)
    _check_condition(power, moment)
    _check_equipment(power.disarm, "disarm")
    _check_equipment(power.ignores.cards if power.ignores else None, "ignores.cards")
    if power.ignores and power.ignores_defend:
        raise ValueError("`ignores_defend` ignores all defence, which leaves nothing for `ignores`")
    if idle := sorted(key for key in power.model_fields_set & _NEED_A_VALUE if not getattr(power, key)):
        raise ValueError(f"`{idle[0]}` does nothing as it is. Take it out")


def _check_equipment(wanted: Filter | None, key: str) -> None:
    if wanted and (wanted.type or not set(COMBAT_KINDS).isdisjoint(wanted.kind or ())):
        raise ValueError(f"`{key}` is for equipment, not for combat cards")


def _check_whom(power: Power, moment: str) -> None:
    effects = power.effects
    if power.to and not effects & AIMED:
        raise ValueError("`to` needs an effect that a player can be given, such as `gain`")
    if power.guards and (power.to not in (None, ["ally"]) or (not power.to and effects & HOSTILE)):
        raise ValueError("`guards` is for an ally. Put effects on other players in a power of their own")
    if "opponents" in power.whom and len(power.whom) > 1:
        raise ValueError('"opponents" are all the other players, so `to` names someone twice')
    if not power.whom:
        return
    if power.gain_chosen and power.to:
        raise ValueError("`gain_chosen` is for the holder alone. Give the card `options` instead")
    if moment in _UNAIMED and "target" in power.whom:
        raise ValueError('such a power has no target. Say whom it is for: to = "self" or "opponents"')
    if moment == "automatic" and "ally" in power.whom:
        raise ValueError("nobody has an ally as a round opens")
    if moment == "equipped" and not power.each_turn:
        raise ValueError('to change others\' bonuses, write when = "automatic" and lasts = "round"')
    if moment == "automatic" and power.lasts == "game":
        raise ValueError('what an "automatic" power gives to others lasts a round at most')
    if power.lasts == "attack":
        raise ValueError('lasts = "attack" is for the holder\'s own attack, not for another player')


def _check_span(power: Power, moment: str) -> None:
    effects = power.effects
    if power.each_turn:
        if not (power.damage or power.heal):
            raise ValueError("`each_turn` repeats `damage` or `heal`, and this power has neither")
        if power.lasts in ("turn", "attack"):
            raise ValueError("`each_turn` is for later turns, so it must last beyond this one")
    if moment == "equipped":
        if power.each_turn and effects - {"damage", "heal"}:
            raise ValueError("on equipment, `each_turn` takes only `damage` and `heal`")
        if not power.each_turn and effects & {"damage", "heal"}:
            raise ValueError("`damage` and `heal` need a moment. Give a `when`, or each_turn = true")
    if power.turns:
        if moment == "equipped" or not power.has_lasting_effect:
            raise ValueError("`turns` is for an effect that lasts, and this power has none")
        if power.span not in ("turn", "next turn") or not (power.lasts or power.each_turn):
            raise ValueError('`turns` counts from lasts = "turn", which is this one, or lasts = "next turn"')
        if power.repeats:
            raise ValueError("an attack `repeats` once. Put what has `turns` in a power of its own")
    if moment == "automatic" and (power.each_turn or power.turns):
        raise ValueError('an "automatic" power has no `each_turn` or `turns`')
    if moment == "automatic" and power.is_once_a_game:
        raise ValueError('an "automatic" power works in every round, so it has no `limit.game`')
    if power.lasts == "attack" and effects & {"takes", "disarm", "bars"}:
        raise ValueError('only bonuses and what shapes an attack can have lasts = "attack"')


def _check_amount(power: Power, moment: str) -> None:
    per = power.per
    if per is None:
        return
    if not (power.gain or power.damage or power.heal or power.enhance):
        raise ValueError("`per` multiplies `gain`, `damage`, `heal` or `enhance`, and this power has none")
    if power.counts_enhance and (per.reads_attack or power.to):
        raise ValueError("an Enhance is counted as its holder attacks, from cards, totals, a pile or a hand")
    if sum(each is not None for each in (per.cards, per.stat, per.count)) != 1:
        raise ValueError("`per` needs one of `cards`, `stat` and `count`")
    if per.count and power.heal and (power.gain or power.damage):
        raise ValueError("`per` would not multiply this `heal`. Give it a power of its own")
    if per.round_up and per.every == 1:
        raise ValueError("`round_up` goes with `every`")
    if not per.reads_attack:
        return
    moments = ("hit", "attacked") if per.count == "damage dealt" else ("blocked", "stopped")
    if moment not in moments:
        raise ValueError(f'"{per.count}" is known only at when = "{moments[0]}" or "{moments[1]}"')
    if per.of != "self":
        raise ValueError(f'"{per.count}" is the attack\'s, and has no `of`')
    if power.attack or power.grants or power.cost:
        raise ValueError(f'"{per.count}" is for a power that fires by itself, with no cost or follow-up')


def _check_condition(power: Power, moment: str) -> None:
    condition = power.condition
    target = condition.target if condition else None
    for fighter in filter(None, (condition, target)):
        _check_equipment(fighter.has, "has")
        _check_equipment(fighter.lacks, "lacks")
        if fighter.has and fighter.has == fighter.lacks:
            raise ValueError("`has` and `lacks` ask for the same cards, so this never holds")
    if condition and condition.dealt and moment not in ("hit", "attacked"):
        raise ValueError('`if.dealt` is known only at when = "hit" or "attacked"')
    if not power.reads_target:
        return
    if "opponents" in power.whom:
        if power.effects - power.given or power.own:
            raise ValueError(
                "this asks about each opponent in turn. Give the holder's effects their own power"
            )
        reads_hand = (target and target.hand) or (power.per and power.per.count == "hand")
        if moment == "automatic" and (reads_hand or (target and target.revealed)):
            raise ValueError("as a round opens, others have neither a hand nor an action to ask about")
    elif moment in _UNAIMED and not (
        power.against_target or (moment == "equipped" and power.own == {"takes"})
    ):
        raise ValueError("such a power has no target to ask about, unless it only adds to attacks")
