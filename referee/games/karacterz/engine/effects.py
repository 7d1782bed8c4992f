"""What a power does, whatever set it off.

When it fires is for `performing`, `triggers` and `rounds`, and how much it gives for `totals.multiple`.
"""

from referee.core.engine.ledger import FoulPlay, Step
from referee.games.karacterz import rules
from referee.games.karacterz.engine import fetching, hands
from referee.games.karacterz.engine.actions import Action, Offer, Use
from referee.games.karacterz.engine.cards import Item, chosen
from referee.games.karacterz.engine.defence import DEFENDS, deal, defence_of, defend
from referee.games.karacterz.engine.lasting import Effect
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.engine.totals import gained, multiple, totals
from referee.games.karacterz.schema.cards import for_one_attack
from referee.games.karacterz.schema.powers import Filter, Power
from referee.games.karacterz.schema.terms import LABELS, STATS, bonuses_text, titled
from referee.games.karacterz.schema.wording import SPANS, modifier_texts, one

_SHOWN_IN_SUM = {"atk", "combo"}


def apply(table: Table, player: Player, use: Use, step: Step, action: Action | None, other: str = "") -> None:
    """Everything but an attack. `action` is the holder's own, and `other` the opponent that it concerns."""
    item, power, play, _ = use
    table.ledger.exercise(power.marker)
    if power.has_lasting_effect:
        _leave_in_force(table, player, use, step, action)
    if not power.acts_at_once:
        return
    inferred = bool(power.inferred)
    if power.repeats and action and not action.is_repeat:
        begin(table, player, Effect(item.name, "next turn", item, power, target=action.target), action)
        step.note("repeats as next turn's action", inferred)
    if power.grants and action and not (action.offer and action.offer.item is item):
        player.turn.offers += (Offer(item, power, (other,) if other else (), False),)
        step.note(f"{one(power.grants)} may follow", inferred)
    if power.heal:
        _heal(table, player, use, step)
    if power.damage:
        _damage(table, player, use, table.position.players[other], step)
    if power.draw:
        # On a card that was itself found or drawn, `draws` names that card.
        is_found = action and any(each.power.search or each.power.draw_and_play for each in action.uses)
        named, key = (play.draws, (*play.at, "draws")) if play and not is_found else (None, None)
        step.note(f"draws {hands.draw(table, player, power.draw, named, key) or power.draw}", inferred)
    if power.recycle:
        _recycle(table, player, use, power.recycle, step)
    if power.recycles_itself:
        fetching.recycle_itself(table, player, use, step)
    if power.take_back:
        step.note(fetching.take_back(table, player, use, power.take_back), inferred)


def effect_of(table: Table, player: Player, use: Use, stat: str | None = None) -> Effect:
    """What is left at work of a power that has fired. `stat` is the one that its holder names."""
    item, power = use.item, use.power
    gain = power.gain or {}
    if power.per or power.gain_chosen:
        parts = gained(table, player, item, power, use.totals or totals(table, player), stat)
        gain = {part.bonus: part.amount for part in parts}
    modifies = power.modifies_attacks and not for_one_attack(item.card, power)
    return Effect(item.name, power.lasts or "turn", item, power, gain, tuple(power.blocks or ()), modifies)


def waiting_effect(item: Item, power: Power) -> Effect:
    """A combat card's trigger. `lasts` is for its effects or, where none can last, for the wait."""
    return Effect(
        item.name, "turn" if power.has_lasting_effect else power.lasts or "turn", item, power, waiting=True
    )


def begin(table: Table, player: Player, effect: Effect, action: Action | None) -> None:
    effect.slot = table.position.turn.now
    effect.ordinary_block = action is not None and action.kind == "block" and not action.is_activate
    player.effects += (effect,)


def _leave_in_force(table: Table, player: Player, use: Use, step: Step, action: Action | None) -> None:
    item, power, play, _ = use
    stat = None
    if power.gain_chosen and (item not in player.build.choices or (play and play.choose)):
        stat = chosen(play.choose if play else None, STATS, item.name, use.at)
    attack = action if action and action.kind == "attack" and not action.struck else None
    effect = effect_of(table, player, use, stat)
    if power.lasts == "attack" or (power.lasts is None and (power.attack or "with" in power.when)):
        if attack and (power.gain or power.gain_chosen):
            gains = gained(table, player, item, power, totals(table, player).plus(attack.extras), stat)
            attack.extras += tuple(part for part in gains if "defend" not in part.bonus)
        # A defend bonus is of no use to an attack, so it has the turn.
        effect.gain = {bonus: amount for bonus, amount in effect.gain.items() if "defend" in bonus}
        effect.lasts = "turn"
    texts = [f"blocks {titled(effect.blocks)}"] if effect.blocks else []
    if effect.gain and not (attack and effect.lasts == "turn" and effect.gain.keys() <= _SHOWN_IN_SUM):
        texts.append(bonuses_text(effect.gain))
    if effect.modifies:
        texts.append(f"{', '.join(modifier_texts(power))} for attacks")
    if texts:
        step.note(f"{'; '.join(texts)} {SPANS[effect.lasts]}", bool(power.inferred))
    if texts or effect.gain:
        begin(table, player, effect, action)


def _own_step(table: Table, player: Player, item: Item, step: Step) -> Step:
    """A step for a sum: the power's own if it is still blank and is no attack's."""
    if not step.lines and not step.target:
        return step
    return table.ledger.step(step.phase, player.name, item.name, rules.POWER)


def _heal(table: Table, player: Player, use: Use, step: Step) -> None:
    step = _own_step(table, player, use.item, step)
    step.add("Heal", use.power.heal, use.item.name, rules.HEAL, "", bool(use.power.inferred))
    take_off_pile(player, step)
    table.ledger.events.append(f"{player.name}'s {use.item.name} heals {step.total}")


def take_off_pile(player: Player, step: Step) -> None:
    """Heal a step's total, as far as the pile goes."""
    step.label = "Healed"
    if step.total > player.damage:
        step.add("Floor", player.damage - step.total, f"the pile holds {player.damage}", rules.HEAL)
    player.damage -= step.total


def _damage(table: Table, player: Player, use: Use, target: Player, step: Step) -> None:
    item, power = use.item, use.power
    step = _own_step(table, player, item, step)
    step.target = target.name
    times, reason = multiple(table, player, item, power, use.totals or totals(table, player))
    has = defence_of(table, target)
    for stat, amount in (power.damage or {}).items():
        why = f"{amount} × {reason}" if reason else ""
        step.add(LABELS[stat], amount * times, item.name, None, why, bool(power.inferred))
        if (has.parts["defend"] or has.parts[DEFENDS[stat]]) and table.readings[
            rules.POWER_DAMAGE_IS_DEFENDED
        ] == "no":
            step.skip("defend bonuses", "by a house rule, they meet only attacks", rule=rules.DEFEND)
        else:
            defend(table, step, has, stat, amount * times)
    deal(table, step, target, [player], f"{player.name}'s {item.name}")


def _recycle(table: Table, player: Player, use: Use, wanted: Filter, step: Step) -> None:
    try:
        step.note(fetching.recycle(table, player, use, wanted), bool(use.power.inferred))
    except FoulPlay as barred:
        # A combat card is still played when it cannot recycle, unless the board insists.
        if not use.item.card.is_combat or (use.play and use.play.choose and not use.item.option):
            raise
        step.skip("recycling", barred.message, rule=barred.rule)
