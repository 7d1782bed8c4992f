"""A power's `if` and `limit`. Each test returns why it fails, or nothing when it holds."""

from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError
from referee.core.names import listed, plural, unknown
from referee.games.karacterz import rules
from referee.games.karacterz.actions import Action
from referee.games.karacterz.schema.powers import Condition, Power
from referee.games.karacterz.schema.terms import LABELS, times, titled
from referee.games.karacterz.state import Fight, Fighter, Item, Part


def unmet(fight: Fight, fighter: Fighter, item: Item, condition: Condition | None, parts: list[Part]) -> str:
    """The part of a condition that is about the holder, whose bonuses are `parts`."""
    if condition is None:
        return ""
    for bonus, needed in (condition.at_least or {}).items():
        has = sum([part.amount for part in parts if part.bonus == bonus])
        if has < needed:
            return f"{LABELS[bonus]} {has} is below {needed}"
        if has == needed and fight.readings[rules.THRESHOLDS] == "more-than":
            return f"{LABELS[bonus]} {has} is not more than {needed}"
    if condition.using and not has_any(fight, fighter.in_use(), condition.using, item):
        return f"no {listed(condition.using, 'or')} in use"
    if condition.weapons and sum(i.card.kind == "weapon" for i in fighter.equipped) < condition.weapons:
        return f"it needs {plural(condition.weapons, 'weapon')} in use"
    if condition.after_block and not any(
        action.kind == "block" and action.step for action in fighter.actions
    ):
        return "it must follow its player's block"
    if condition.acted and not fighter.acted:
        return "no action yet this round"
    if condition.revealed_weapon and not _revealed_weapon(fight, fighter):
        return "no hidden weapon revealed"
    if fight.round % condition.every:
        return f"it works every {condition.every} rounds, and this is round {fight.round}"
    return ""


def has_any(fight: Fight, items: list[Item], names: list[str], asker: Item) -> bool:
    """Whether one of the named cards is among `items`. A name that is no card at all is an error."""
    if any(item.is_called(name) for item in items for name in names):
        return True
    for name in names:
        if not fight.cards.find(name):
            raise BoardError(asker.at, f"{asker.name} names an {unknown('card', name, fight.cards)}")
    return False


def _revealed_weapon(fight: Fight, fighter: Fighter) -> bool:
    if not fighter.revealed or (fighter.wild and fighter.wild[0].card.hands is None):
        return False
    if fighter.wild and fighter.wild[0].card.kind == "weapon":
        return True
    return fight.readings[rules.REVEALED_WEAPON_LASTS] == "yes"


def unfit(fight: Fight, condition: Condition | None, action: Action) -> str:
    """The part of a condition that is about the attack."""
    if condition is None:
        return ""
    if condition.attack and action.type not in condition.attack:
        return f"it is for {titled(condition.attack, 'or')} attacks"
    if condition.form and action.form not in condition.form:
        return f"it is for {titled(condition.form, 'or')} Attacks"
    if condition.both_attack:
        for name in (action.fighter.name, action.target):
            if not _revealed_attack(fight, fight.fighters[name], action):
                return f"{name} revealed no attack"
    return ""


def _revealed_attack(fight: Fight, fighter: Fighter, action: Action) -> bool:
    if fighter.actions and fighter.actions[0].kind == "attack":
        return True
    follows_up = fighter is action.fighter or fighter.name in fight.will_attack
    return follows_up and fight.readings[rules.REVEALED_ATTACK] == "any-action"


def power_index(item: Item, power: Power) -> int:
    return next(index for index, each in enumerate(item.card.all_powers) if each is power)


def uses_a_round(power: Power) -> int | None:
    if power.limit:
        return power.limit.round
    return 1 if "activate" in power.when and not power.optional else None


def spent(fighter: Fighter, item: Item, power: Power) -> str:
    """Why a power's limit bars another use."""
    in_round, in_turn = uses_a_round(power), power.limit.turn if power.limit else None
    if in_round or in_turn:
        key = (item, power_index(item, power))
        for limit, uses, span in (
            (in_round, fighter.round_uses, "round"),
            (in_turn, fighter.turn_uses, "turn"),
        ):
            if limit and uses.get(key, 0) >= limit:
                return f"has been used {times(limit)} this {span}"
    return ""


def spend(fighter: Fighter, item: Item, power: Power) -> None:
    """Count one use of a power, or raise the foul of one too many."""
    if reason := spent(fighter, item, power):
        rule = rules.POWER_LIMIT if power.limit else rules.ACTIVATE
        raise FoulPlay(rule, fighter.name, f"{fighter.name}'s {item.name} {reason}, which is its limit")
    if power.limit or uses_a_round(power):
        key = (item, power_index(item, power))
        fighter.turn_uses[key] = fighter.turn_uses.get(key, 0) + 1
        if uses_a_round(power):
            fighter.round_uses[key] = fighter.round_uses.get(key, 0) + 1
