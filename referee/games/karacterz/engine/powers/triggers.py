"""Powers that wait for something to happen."""

from referee.core.engine.ledger import Step
from referee.core.errors import Missing
from referee.core.names import listed
from referee.games.karacterz import rules
from referee.games.karacterz.engine.actions import Action, Offer, Use
from referee.games.karacterz.engine.fighters.bonuses import Totals
from referee.games.karacterz.engine.fighters.totals import totals
from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.engine.position import Answer, Player, Table
from referee.games.karacterz.engine.powers.conditions import attack_fails, holder_fails, spend, spent
from referee.games.karacterz.engine.powers.effects import apply
from referee.games.karacterz.engine.powers.firing import Firing
from referee.games.karacterz.engine.powers.lasting import Slot
from referee.games.karacterz.engine.powers.targets import target_fails
from referee.games.karacterz.schema.powers import Power

_BECAUSE = {
    "hit": "the attack on {} hit",
    "blocked": "{} blocked the attack",
    "stopped": "the block stopped {}'s attack",
    "attacked": "{} attacked",
    "half block": "with the Half Block",
}


def has_triggers(player: Player, other: Player) -> bool:
    for effect in player.effects + other.effects:
        if effect.waiting:
            return True
    return bool(player.build.triggered or other.build.triggered)


def trigger(table: Table, player: Player, when: str, action: Action, cause: Step, other: str = "") -> None:
    """Set off the player's powers that wait for `when`. `action` is the attack or block behind it."""
    waiting = _waiting(table, player, when, action)
    if not waiting or (
        when == "hit" and not action.dealt and table.readings[rules.HIT_NEEDS_DAMAGE] == "yes"
    ):
        return
    # All in one step read the same totals, so that none depends on another.
    now = table.position.turn.now
    read = next((each.totals for each in player.turn.answered if each.slot == now), None)
    before = has = read or totals(table, player)
    if action.player == player.name and action.extras:
        has = before.plus(action.extras)
    for item, power in waiting:
        if not _holds(table, player, item, power, action, has):
            continue
        if power.needs_target and target_fails(table, player, item, power, other):
            continue
        if action.joins and action.player == other and _has_answered_team(player, action, item, power, now):
            continue
        if power.attack or power.grants:
            # A follow-up keeps the chosen target, even where a guard has met the attack.
            offer(player, item, power, (action.player == player.name and action.aimed_at) or other)
        elif power.cost:
            offer(player, item, power, other)
        elif _may_answer(table, player, answer := Answer(item, power, other, now, before), when):
            player.turn.answered += (answer,)
            spend(player, item, power)
            step = table.ledger.step(cause.phase, player.name, item.name, rules.POWER)
            step.note(_BECAUSE[when].format(other))
            own_action = action if when == "half block" else None
            apply(Firing(table, player, Use(item, power, None, has), step, own_action, other, action))


def _waiting(table: Table, player: Player, when: str, action: Action) -> list[tuple[Item, Power]]:
    found = [each for each in player.build.triggered if when in each[1].when]
    for effect in player.effects:
        item, power = effect.item, effect.power
        if not (effect.waiting and item and power and when in power.when) or effect.lasts == "next turn":
            continue
        if action.player != player.name and not effect.is_up(table.position.turn.now, action.escapes_blocks):
            continue
        # An attack card answers only its own attack, unless it stays to wait for later ones.
        stays = power.outlasts_turn and not power.has_lasting_effect
        if item.card.kind != "attack" or when not in ("hit", "blocked") or stays or action.is_by(item):
            found.append((item, power))
    return found


def _holds(table: Table, player: Player, item: Item, power: Power, action: Action, has: Totals) -> bool:
    condition = power.condition
    if power.per and power.per.count == "damage dealt" and not action.dealt:
        return False
    if condition is None:
        return True
    if condition.dealt and not condition.dealt.holds(action.dealt):
        return False
    if condition.this_card and not (
        action.is_by(item) or any(each.item is item for each in action.blocked_by)
    ):
        return False
    return not (attack_fails(table, condition, action) or holder_fails(table, player, item, condition, has))


def offer(player: Player, item: Item, power: Power, other: str) -> None:
    """Open a follow-up. A limited power has one, whoever sets it off."""
    turn = player.turn
    for opened in turn.offers:
        if opened.item is item and opened.power is power and power.limit:
            wider = opened._replace(targets=(*opened.targets, other))
            turn.offers = tuple(wider if each is opened else each for each in turn.offers)
            return
    automatic = bool(power.attack and power.attack.type and not power.cost)
    if not (automatic and spent(player, item, power)):
        turn.offers += (Offer(item, power, (other,) if other else (), automatic),)


def _has_answered_team(player: Player, attack: Action, item: Item, power: Power, now: Slot) -> bool:
    """A combined attack is one, and sets a power off once, unless that answers each attacker's part."""
    if power.needs_target or (power.per and power.per.count == "damage blocked"):
        return False
    return any(each[:4] == (item, power, attack.joins, now) for each in player.turn.answered)


def _may_answer(table: Table, player: Player, answer: Answer, when: str) -> bool:
    item, power, other, now, _ = answer
    earlier = [each for each in player.turn.answered if each.item is item and each.power is power]
    if not spent(player, item, power):
        again = when == "attacked" and any(each.other == other for each in earlier)
        return not again or table.readings[rules.RETALIATION] == "each-attack"
    rivals = {each.other for each in earlier if each.slot == now} - {other, *table.position.turn.priority}
    if rivals and (power.needs_target or power.per):
        names = sorted({other, *rivals})
        message = f"{player.name}'s {item.name} is set off by {listed(names)} at once. Say whom it answers"
        raise Missing((*table.at, "priority"), message, "choice", names)
    return False
