"""Carry out a power's effects, whatever set it off."""

from referee.core.engine.ledger import FoulPlay, Step
from referee.games.karacterz import fetching, piles, rules
from referee.games.karacterz.actions import Action, Offer, Use
from referee.games.karacterz.conditions import spend, spent, unfit, unmet
from referee.games.karacterz.defence import deal, defend
from referee.games.karacterz.items import chosen
from referee.games.karacterz.modifiers import for_one_attack
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.schema.terms import LABELS, STATS, bonuses_text, titled
from referee.games.karacterz.state import Fight, Fighter, Force, Item
from referee.games.karacterz.totals import gained, kit, multiple, parts
from referee.games.karacterz.wording import SPANS, modifier_texts, one


def force_of(fight: Fight, fighter: Fighter, item: Item, power: Power, stat: str | None = None) -> Force:
    """What is left at work of a power that has fired."""
    force = Force(item.name, power.lasts or "turn", item, power)
    if power.per or power.gain_chosen:
        force.gain = {part.bonus: part.amount for part in gained(fight, fighter, item, power, stat)}
    elif power.gain:
        force.gain = power.gain
    force.blocks = tuple(power.blocks or ())
    force.modifies = power.modifies_attacks and not for_one_attack(item, power)
    return force


def waiting_force(item: Item, power: Power) -> Force:
    """A combat card's trigger. `lasts` is for its effects or, where none can last, for the wait."""
    force = Force(item.name, "turn" if power.has_lasting_effect else power.lasts or "turn", item, power)
    force.waiting = True
    return force


def _leave_in_force(fight: Fight, fighter: Fighter, use: Use, step: Step, action: Action | None) -> None:
    item, power, play, at = use
    stat = None
    if power.gain_chosen and (item not in fighter.choices or (play and play.choose)):
        stat = chosen(play.choose if play else None, STATS, item.name, at or item.at)
    attack = action if action and action.kind == "attack" and not action.struck else None
    force = force_of(fight, fighter, item, power, stat)
    if power.lasts == "attack" or (power.lasts is None and (power.attack or "with" in power.when)):
        if attack:
            gains = gained(fight, fighter, item, power, stat, attack.extras)
            attack.extras += [part for part in gains if "defend" not in part.bonus]
        # A defend bonus is of no use to an attack, so it has the turn.
        force.gain = {bonus: amount for bonus, amount in force.gain.items() if "defend" in bonus}
        force.lasts = "turn"
    texts = [f"blocks {titled(force.blocks)}"] if force.blocks else []
    # An attack's own sum shows these.
    if force.gain and not (attack and force.lasts == "turn" and force.gain.keys() <= {"atk", "combo"}):
        texts.append(bonuses_text(force.gain))
    if force.modifies:
        texts.append(f"{', '.join(modifier_texts(power))} for attacks")
    if texts:
        step.note(f"{'; '.join(texts)} {SPANS[force.lasts]}", bool(power.inferred))
    if texts or force.gain:
        begin(fight, fighter, force, action)


def apply(
    fight: Fight, fighter: Fighter, use: Use, step: Step, action: Action | None, other: str = ""
) -> None:
    """Everything but an attack. `action` is the holder's own, and `other` whom any damage is for."""
    item, power, play, at = use
    inferred = bool(power.inferred)
    if power.has_lasting_effect:
        _leave_in_force(fight, fighter, use, step, action)
    if power.repeats and action and not action.is_repeat:
        repeat = Force(item.name, "next turn", item, power)
        repeat.target = action.target
        begin(fight, fighter, repeat, action)
        step.note("repeats as next turn's action", inferred)
    if power.grants and action and not (action.offer and action.offer.item is item):
        fighter.offers.append(Offer(item, power, [other] if other else [], False))
        step.note(f"{one(power.grants)} may follow", inferred)
    if power.heal:
        _heal(fight, fighter, item, power, step)
    if power.damage:
        _damage(fight, fighter, item, power, fight.fighters[other], step)
    if power.draw:
        drawn = piles.draw(fight, fighter, power.draw, play.draws if play else None, (*at, "draws"), "draws")
        step.note(f"draws {drawn or power.draw}", inferred)
    if power.recycle:
        try:
            step.note(fetching.recycle(fight, fighter, use, power.recycle), inferred)
        except FoulPlay as barred:
            # A combat card is still played when it cannot recycle, unless the board insists.
            if not item.card.is_combat or (play and play.choose and not item.option):
                raise
            step.skip("recycling", barred.message, rule=barred.rule)
    if power.recycles_itself:
        fetching.recycle_itself(fight, fighter, use, step)
    if power.take_back:
        step.note(fetching.take_back(fight, fighter, use, power.take_back), inferred)


def begin(fight: Fight, fighter: Fighter, force: Force, action: Action | None) -> None:
    force.slot = fight.now
    force.ordinary_block = bool(action and action.kind == "block" and not action.is_activate)
    fighter.add_force(force)


def _own_step(fight: Fight, fighter: Fighter, item: Item, step: Step) -> Step:
    """A step for a sum: the power's own if it is still blank and is no attack's."""
    if not step.lines and not step.target:
        return step
    return fight.ledger.step(step.phase, fighter.name, item.name, rules.POWER)


def _heal(fight: Fight, fighter: Fighter, item: Item, power: Power, step: Step) -> None:
    step = _own_step(fight, fighter, item, step)
    step.label = "Healed"
    step.add("Heal", power.heal, item.name, rules.HEAL, "", bool(power.inferred))
    if power.heal > fighter.damage:
        step.add("Floor", fighter.damage - power.heal, f"the pile holds {fighter.damage}", rules.HEAL)
    fighter.damage -= step.total
    fight.events.append(f"{fighter.name}'s {item.name} heals {step.total}")


def _damage(fight: Fight, fighter: Fighter, item: Item, power: Power, target: Fighter, step: Step) -> None:
    step = _own_step(fight, fighter, item, step)
    step.target = target.name
    times, reason = multiple(fight, fighter, power.per)
    for stat, amount in (power.damage or {}).items():
        before = step.total
        why = f"{amount} × {reason}" if reason else ""
        step.add(LABELS[stat], amount * times, item.name, None, why, bool(power.inferred))
        defend(fight, step, target, stat, step.total - before)
    deal(fight, step, [fighter], f"{fighter.name}'s {item.name}")


def trigger(fight: Fight, fighter: Fighter, when: str, action: Action, other: str) -> None:
    """Set off the fighter's powers that wait for `when`. `action` is the attack or block behind it."""
    triggered = kit(fighter).triggered
    waiting = [each for each in triggered if when in each[1].when] if triggered else []
    for force in fighter.forces:
        if force.waiting and force.item and force.power and when in force.power.when:  # noqa: SIM102
            if force.lasts != "next turn" and (action.fighter is fighter or force.meets(fight.now, action)):
                waiting.append((force.item, force.power))
    for item, power in waiting:
        condition = power.condition
        if item.card.kind == "attack" and when in ("hit", "blocked") and not action.is_by(item):
            continue
        if condition and (
            (
                condition.this_card
                and not (action.is_by(item) or any(f.item is item for f in action.blocked_by))
            )
            or unfit(fight, condition, action)
            or unmet(fight, fighter, item, condition, parts(fight, fighter))
        ):
            continue
        if power.attack or power.grants or power.cost:
            _offer(fighter, item, power, other)
        elif not spent(fighter, item, power) and not _has_retaliated(fight, fighter, item, when, action):
            spend(fighter, item, power)
            step = fight.ledger.step(fight.phase, fighter.name, item.name, rules.POWER)
            step.note(_BECAUSE[when].format(other))
            own = action if when == "half block" else None
            apply(fight, fighter, Use(item, power), step, own, other)


_BECAUSE = {
    "hit": "the attack on {} hit",
    "blocked": "{} blocked the attack",
    "stopped": "the block stopped {}'s attack",
    "attacked": "{} attacked",
    "half block": "with the Half Block",
}


def _offer(fighter: Fighter, item: Item, power: Power, other: str) -> None:
    for offer in fighter.offers:
        if offer.item is item and offer.power is power and power.limit:
            offer.targets.append(other)
            return
    automatic = bool(power.attack and power.attack.type and not power.cost)
    if not (automatic and spent(fighter, item, power)):
        fighter.offers.append(Offer(item, power, [other] if other else [], automatic))


def _has_retaliated(fight: Fight, fighter: Fighter, item: Item, when: str, action: Action) -> bool:
    if when != "attacked":
        return False
    again = (item, action.fighter.name) in fighter.retaliated
    fighter.retaliated.append((item, action.fighter.name))
    return again and fight.readings[rules.RETALIATION] == "once"
