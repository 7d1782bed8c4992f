"""The powers that shape one attack: First Strike, Enhance and the like."""

from referee.core.engine.ledger import Step
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action, Use
from referee.games.karacterz.engine.fighters.bonuses import Part, Totals
from referee.games.karacterz.engine.fighters.totals import for_attack, gained, is_idle, multiple, totals
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Player, Table, shallow
from referee.games.karacterz.engine.powers.conditions import attack_fails, holder_fails
from referee.games.karacterz.engine.powers.in_force import settle_disarmed, stat_named
from referee.games.karacterz.engine.powers.lasting import Effect
from referee.games.karacterz.engine.powers.ordering import Powers, in_groups
from referee.games.karacterz.engine.powers.targets import target_fails
from referee.games.karacterz.schema.cards import for_one_attack, only_shapes
from referee.games.karacterz.schema.descriptions import modifier_texts
from referee.games.karacterz.schema.keywords import bonuses_text
from referee.games.karacterz.schema.powers import Power

Modifiers = list[tuple[Item, Power]]


def settle_modifiers(table: Table, player: Player, action: Action) -> None:
    """Note the attack's own modifiers, and the card that gives it First Strike, if any does."""
    action.modifiers = _own_modifiers(action)
    sources = []
    for item, power in (*action.modifiers, *player.build.shaping):
        if power.first_strike and not _fails(
            table, player, action, item, power, totals_read(table, player, action, power)
        ):
            sources.append(item.name)
    for effect in player.effects:
        lasting = effect.power if effect.modifies else None
        if lasting and lasting.first_strike and _reaches(table, player, action, effect):
            sources.append(effect.source)
    if sources:
        action.first_strike = min(sources)


def _own_modifiers(action: Action) -> tuple[tuple[Item, Power], ...]:
    found: tuple[tuple[Item, Power], ...] = ()
    for item, power, _, _ in action.uses:
        if (power.modifies_attacks and for_one_attack(item.card, power)) or power.gains_briefly:
            found += ((item, power),)
    if card := action.card:
        for power in card.card.own_modifiers:
            found += ((card, power),)
    return found


def totals_read(table: Table, player: Player, action: Action, reader: Power) -> Totals:
    """What a power's threshold meets before an attack lands: the attack's bonuses, but for its own."""
    if action.kind != "attack" or not reader.totals_read:
        return totals(table, player)
    action = shallow(action)
    _from_effects(table, player, action)
    powers = (*player.build.shaping, *(action.modifiers or _own_modifiers(action)))
    giving = [each for each in powers if _gives(*each) and each[1] is not reader]
    _giving(table, player, action, Step("", "", "", rules.POWER), giving)
    return for_attack(table, player, action.extras)


def _fails(table: Table, player: Player, action: Action, item: Item, power: Power, has: Totals) -> str:
    """Why a power does not work for this attack. One that was paid for has been checked for one target."""
    condition = power.condition
    if condition is None:
        return ""
    is_paid = action.uses and any(use.power is power for use in action.uses)
    if is_paid and not (action.hits_all and "with" in power.when):
        return ""
    reason = attack_fails(table, condition, action)
    if not (reason or is_paid):
        reason = holder_fails(table, player, item, condition, has)
    if not reason and condition.reads_target:
        return target_fails(table, player, item, power, action.target)
    return reason


def _reaches(table: Table, player: Player, action: Action, effect: Effect) -> bool:
    """Whether an effect works for this attack. What it asked of its holder was judged as it began."""
    item, power = effect.item, effect.power
    assert item and power
    if player.build.idle and is_idle(table, player, effect):
        return False
    if effect.lasts == "next turn" or (power.asks_of_attack and attack_fails(table, power.condition, action)):
        return False
    return not (power.against_target and target_fails(table, player, item, power, action.target))


def _for_one_attack(table: Table, player: Player) -> list[Effect]:
    """The effects that end with an attack, and are at work in time for this step's."""
    now = table.position.turn.now
    return [
        each
        for each in player.effects
        if each.power and each.power.one_attack and not each.waiting and each.is_up(now)
    ]


def spend_on_attack(table: Table, player: Player, action: Action) -> None:
    spent = [
        each
        for each in _for_one_attack(table, player)
        if _reaches(table, player, action, each) or table.readings[rules.ONE_ATTACK_WAITS] == "no"
    ]
    if spent:
        player.effects = tuple(each for each in player.effects if each not in spent)
        settle_disarmed(player)


def for_later_strike(table: Table, player: Player, action: Action, step: Step) -> Player:
    """Take from a strike what the first one has used up. Returns the player, as if without that."""
    effects = [each for each in _for_one_attack(table, player) if _adds_damage(each.power)]
    added = [use for use in action.uses if "with" in use.power.when and use.power.is_brief]
    added = [use for use in added if _adds_damage(use.power)]
    if not (effects or added) or table.readings[rules.ONE_USE_STRIKES] == "all":
        return player
    names = {use.item.name for use in added}
    action.extras = tuple(part for part in action.extras if part.source not in names)
    action.modifiers = tuple(each for each in action.modifiers if each not in [use[:2] for use in added])
    for name in sorted(names | {each.source for each in effects}):
        step.skip(name, "the first strike has used it up", rule=rules.POWER)
    twin = shallow(player)
    twin.effects = tuple(each for each in player.effects if each not in effects)
    return twin


def _adds_damage(power: Power | None) -> bool:
    """Whether it gives an amount. One that makes the strikes is for all of them."""
    return bool(power and (power.gain or power.gain_chosen or power.enhance) and not power.strikes)


def at_work(table: Table, player: Player, action: Action) -> Modifiers:
    """`gather`, with nothing noted and nothing added to the attack."""
    return gather(table, player, shallow(action), Step("", "", "", rules.POWER))


def gather(table: Table, player: Player, action: Action, step: Step) -> Modifiers:
    """The powers that work for an attack. Their bonuses join its extras, and those that fail are noted.

    Those that give a bonus come first, so that the others' thresholds count it.
    """
    lasting = _from_effects(table, player, action) if player.effects else []
    giving: Modifiers = []
    others: Modifiers = []
    for each in (*player.build.shaping, *action.modifiers):
        (giving if _gives(*each) else others).append(each)
    found = _giving(table, player, action, step, giving) if giving else []
    if others:
        found += _working(table, player, action, step, others, for_attack(table, player, action.extras))
    return found + lasting


def _gives(item: Item, power: Power) -> bool:
    """Whether a power's bonuses are for this attack alone, and so are no part of an effect."""
    is_equipped = not item.card.is_combat and ("always" in power.when or power.is_passive_for_game)
    return power.gains_briefly or (power.adds_to_attacks and (is_equipped or only_shapes(item.card, power)))


def _giving(table: Table, player: Player, action: Action, step: Step, giving: Powers) -> Modifiers:
    found = []
    for powers in in_groups(giving):
        has = for_attack(table, player, action.extras)
        for item, power in _working(table, player, action, step, powers, has):
            found.append((item, power))
            times = multiple(table, player, item, power, has, action.target)
            use = next((each for each in action.uses if each.power is power), Use(item, power, action.play))
            gains = gained(table, player, item, power, has, stat_named(player, use), times)
            action.extras += tuple(part for part in gains if "defend" not in part.bonus)
    return found


def _working(
    table: Table, player: Player, action: Action, step: Step, powers: Powers, has: Totals
) -> Modifiers:
    found = []
    for item, power in powers:
        if not (reason := power.condition and _fails(table, player, action, item, power, has)):
            found.append((item, power))
            table.ledger.exercise(power.marker)
        elif not (action.form == "combat" and (power.unhalved or power.larger_bonus)):
            what = ", ".join(modifier_texts(power)) or bonuses_text(power.gain or {})
            step.skip(f"{item.name}: {what}", reason, rule=rules.POWER)
    return found


def _from_effects(table: Table, player: Player, action: Action) -> Modifiers:
    found = []
    for effect in player.effects:
        item, power = effect.item, effect.power
        if not (item and power) or not (effect.modifies or (power.asks_of_attack and effect.gain)):
            continue
        if not _reaches(table, player, action, effect):
            continue
        if effect.modifies:
            found.append((item, power))
        if power.asks_of_attack:
            count, why = 1, ""
            if power.against_target:
                table.ledger.exercise(power.marker)
                count, why = multiple(table, player, item, power, totals(table, player), action.target)
            for bonus, amount in effect.gain.items():
                action.extras += (Part(bonus, amount * count, effect.source, why, effect.inferred),)
    return found
