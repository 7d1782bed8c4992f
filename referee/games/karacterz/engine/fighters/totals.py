"""A fighter's totals as they stand, and how much a power gives."""

from referee.core.names import plural
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action, Offer
from referee.games.karacterz.engine.fighters.bonuses import Multiple, Part, Totals
from referee.games.karacterz.engine.fighters.build import Build
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player, Table, as_step_began
from referee.games.karacterz.engine.powers.conditions import (
    cards_counted,
    hand_size,
    holder_fails,
    round_number,
)
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.engine.powers.ordering import Powers, in_groups
from referee.games.karacterz.schema.keywords import LABELS
from referee.games.karacterz.schema.powers import Power


def totals(table: Table, player: Player) -> Totals:
    """The build's totals, with its standing powers and the effects at work.

    The last answer is kept with all that it came from, so nothing has to say when it is out of date.
    """
    build, effects = player.build, player.effects
    base = build.totals
    if build.standing:
        position = table.position
        asked: tuple[object, ...] = (position.round, position.round_over, table.readings)
        if build.standing_reads_play:
            asked += _state_of_play(table, player)
        if (known_base := build.with_standing.get(asked)) is None:
            known_base = build.with_standing[asked] = base.plus(_standing_parts(table, player, base))
        base = known_base
    if not effects:
        return base
    known = player.known_totals
    if known is None or known[0] is not base or known[1] != effects:
        parts = _parts_of(effects_in_use(table, player) if build.idle else effects)
        if parts and build.standing_reads_totals:
            boosted = build.totals.plus(parts)
            found = boosted.plus(_standing_parts(table, player, boosted))
        else:
            found = base.plus(parts)
        player.known_totals = known = (base, effects, found)
    return known[2]


def for_attack(table: Table, player: Player, extras: tuple[Part, ...]) -> Totals:
    """The totals with the bonuses for one attack, which standing powers then read too."""
    if not extras:
        return totals(table, player)
    if not player.build.standing_reads_totals:
        return totals(table, player).plus(extras)
    boosted = player.build.totals.plus(_parts_of(effects_in_use(table, player)))
    return boosted.plus([*_standing_parts(table, player, boosted.plus(extras)), *extras])


def why_not_gained(table: Table, player: Player, item: Item, power: Power, has: Totals) -> str:
    """Why a standing or Automatic power has no share in these totals. It may have read earlier ones."""
    reason = holder_fails(table, player, item, power.condition, has)
    for bonus in power.gain or () if reason else ():
        is_printed = bonus in (item.card.bonuses or ())
        if any(part.item is item and (part.reason or not is_printed) for part in has.parts[bonus]):
            return ""
    return reason


def is_idle(table: Table, player: Player, source: Effect | Offer) -> bool:
    """Whether what a card has left at work is lost to its holder for now, with the card."""
    build, item, power = player.build, source.item, source.power
    if not (item and power and item in build.idle) or power.cost == "this card":
        return False
    if power.from_wild and not build.disarmed_by(item):
        return False
    return table.readings[rules.IDLE_CARD_EFFECTS] == "no"


def effects_in_use(table: Table, player: Player) -> tuple[Effect, ...]:
    if not player.build.idle:
        return player.effects
    return tuple([each for each in player.effects if not is_idle(table, player, each)])


def fix_defence(table: Table, player: Player) -> None:
    """Have this step's damage meet the totals as they are now, before something in the step changes them."""
    player.turn.defends_with = player.turn.defends_with or totals(table, player)


def _state_of_play(table: Table, player: Player) -> tuple[object, ...]:
    """All that a standing power can ask about actions, piles and the hand."""
    actions = (player.acted, player.has_blocked)
    if not player.build.standing_reads_piles:
        return actions
    damage = [as_step_began(each).damage for each in table.position.players.values()]
    hand = (player.hand.size, as_step_began(player).hand.size, player.hand_at_most)
    return (*actions, *damage, table.position.active, *hand)


def _parts_of(effects: tuple[Effect, ...]) -> list[Part]:
    parts = []
    for effect in effects:
        power = effect.power
        if effect.gain and effect.lasts != "next turn" and not (power and power.asks_of_attack):
            # This tells an equipped card's power from its permanent bonus.
            reason = "its power" if effect.item and not effect.item.card.is_combat else ""
            reason = f"from {effect.by}" if effect.by else reason
            item = None if effect.by else effect.item
            for bonus, amount in effect.gain.items():
                parts.append(Part(bonus, amount, effect.source, reason, effect.inferred, item, effect))
    return parts


def _standing_parts(table: Table, player: Player, base: Totals) -> list[Part]:
    if not player.build.standing_reads_totals:
        return _given_by(table, player, player.build.standing, base)
    parts: list[Part] = []
    for powers in in_groups(player.build.standing):
        parts += _given_by(table, player, powers, base.plus(parts))
    return parts


def _given_by(table: Table, player: Player, powers: Powers, base: Totals) -> list[Part]:
    build, parts = player.build, []
    for item, power in powers:
        if holder_fails(table, player, item, power.condition, base):
            continue
        found = gained(table, player, item, power, base) if power.stands else []
        if power.lasts == "game" and found:
            found = _piled_up(table, found)
        if power.convert and not table.position.round_over:
            found += _converted(build, item, power.convert)
        if found:
            table.ledger.exercise(power.marker)
            parts += found
    return parts


def _piled_up(table: Table, parts: list[Part]) -> list[Part]:
    if table.position.round == 1 or table.readings[rules.AUTOMATIC_BONUS_PILES_UP] == "no":
        return parts
    rounds = round_number(table)
    return [part._replace(amount=part.amount * rounds, reason=f"{rounds} rounds") for part in parts]


def _converted(build: Build, item: Item, into: str) -> list[Part]:
    stat, name = build.choices.get(item, ("", None))
    weapons = [each for each in build.in_use if name and each.is_called(name)]
    amount = max((build.printed_bonuses(each).get(stat, 0) for each in weapons), default=0)
    if not amount:
        return []
    reason = f"{weapons[0].name}'s {LABELS[stat]} counts as {LABELS[into]}"
    return [Part(into, amount, item.name, reason), Part(stat, -amount, item.name, reason)]


def gained(
    table: Table,
    player: Player,
    item: Item,
    power: Power,
    totals: Totals,
    chosen: str | None = None,
    known: Multiple | None = None,
) -> list[Part]:
    """The bonuses that a power gives a holder with these totals. `known` is what its `per` comes to."""
    times, reason = known or multiple(table, player, item, power, totals)
    gains = {bonus: amount * times for bonus, amount in (power.gain or {}).items()}
    if power.gain_chosen and (chosen or item in player.build.choices):
        stat = chosen or player.build.choices[item].stat
        gains[stat] = gains.get(stat, 0) + power.gain_chosen
    if not reason and not gains.keys().isdisjoint(item.card.bonuses or ()):
        reason = "its power"
    inferred = bool(power.inferred)
    return [
        Part(bonus, amount, item.name, reason, inferred, item) for bonus, amount in gains.items() if amount
    ]


def multiple(
    table: Table,
    player: Player,
    item: Item,
    power: Power,
    has: Totals,
    other: str = "",
    cause: Action | None = None,
) -> Multiple:
    """What a power's `per` comes to. `other` is its target, and `cause` the attack that set it off."""
    per = power.per
    if per is None:
        return 1, ""
    if per.of == "target":
        player = as_step_began(table.position.players[other])
        has = totals(table, player)
    if per.cards:
        count = cards_counted(table, player.build, item, per.cards)
        noun = "weapon" if per.cards.kind == ["weapon"] else "card"
        reason = plural(count, f"bladed {noun}" if per.cards.bladed else noun)
    elif per.stat:
        count = max(has.sums[per.stat], 0)
        reason = f"{LABELS[per.stat]} {count}"
    elif per.count == "hand":
        count = hand_size(table, player, item)
        reason = f"{count} in hand"
    elif per.count == "damage":
        count = as_step_began(player).damage
        reason = f"pile of {count}"
    else:
        assert cause
        count = cause.dealt if per.count == "damage dealt" else cause.stopped
        reason = f"{count} {per.count}"
    if per.of == "target":
        reason = f"{other}'s {reason}"
    if per.every > 1:
        count = (count + per.every - 1 if per.round_up else count) // per.every
        reason += f" ÷ {per.every}, rounded up" if per.round_up else f" ÷ {per.every}"
    if per.at_most and count > per.at_most:
        return per.at_most, f"{reason}, {per.at_most} at most"
    return count, reason
