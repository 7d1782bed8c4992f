"""A fighter's bonuses, each with its source."""

from referee.core.names import plural
from referee.games.karacterz import rules
from referee.games.karacterz.conditions import unmet
from referee.games.karacterz.schema.cards import fits
from referee.games.karacterz.schema.powers import Per, Power
from referee.games.karacterz.schema.terms import BONUSES, LABELS
from referee.games.karacterz.state import Fight, Fighter, Item, Kit, Part

GIVEN = "stated total"
_NOTHING = dict.fromkeys(BONUSES, 0)


def printed_bonuses(fighter: Fighter, item: Item) -> dict[str, int]:
    """A card's permanent bonuses: all that counts towards requirements."""
    card = item.card
    bonuses = card.bonuses or {}
    if card.chosen_bonus and (choice := fighter.choices.get(item)):
        return bonuses | {choice.stat: bonuses.get(choice.stat, 0) + card.chosen_bonus}
    return bonuses


def kit(fighter: Fighter) -> Kit:
    if fighter.kit is None:
        given = [Part(bonus, amount, GIVEN) for bonus, amount in fighter.bonuses.items()]
        powers: dict[str, list[tuple[Item, Power]]] = {role: [] for role in Kit._fields[1:]}
        found = Kit(given, **powers)
        alike: dict[object, list[Item]] = {}
        for item in fighter.in_use():
            card = item.card
            alike.setdefault(item if item in fighter.choices else id(card), []).append(item)
            for role, power in card.roles:
                powers[role].append((item, power))
        for items in alike.values():
            item, copies = items[0], len(items)
            source = f"{copies}x {item.name}" if copies > 1 else item.name
            for bonus, amount in printed_bonuses(fighter, item).items():
                found.parts.append(Part(bonus, amount * copies, source, "", bool(item.card.inferred)))
        fighter.kit = found
    return fighter.kit


def parts(fight: Fight, fighter: Fighter) -> list[Part]:
    """Everything that adds to the fighter's totals now."""
    if fighter.parts is None:
        equipment = kit(fighter)
        found = equipment.parts.copy()
        for force in fighter.forces:
            if force.gain and force.lasts != "next turn" and not (force.power and force.power.asks_of_attack):
                for bonus, amount in force.gain.items():
                    found.append(Part(bonus, amount, force.source, force.reason, force.inferred, force))
        # Standing powers all read these totals, so none depends on another, or on their order.
        fighter.parts = found
        standing = []
        for item, power in equipment.standing:
            if power.convert:
                standing += [] if fight.round_over else _converted(fighter, item, power.convert)
            elif not unmet(fight, fighter, item, power.condition, found):
                standing += gained(fight, fighter, item, power)
        found += standing
    return fighter.parts


def _converted(fighter: Fighter, item: Item, into: str) -> list[Part]:
    stat, name = fighter.choices.get(item, ("", None))
    weapon = next((each for each in fighter.equipped if name and each.is_called(name)), None)
    if weapon is None or not (amount := printed_bonuses(fighter, weapon).get(stat)):
        return []
    reason = f"{weapon.name}'s {LABELS[stat]} counts as {LABELS[into]}"
    return [Part(into, amount, item.name, reason), Part(stat, -amount, item.name, reason)]


def total(fight: Fight, fighter: Fighter, bonus: str, extras: list[Part] | None = None) -> int:
    found = parts(fight, fighter)
    return sum([part.amount for part in (found + extras if extras else found) if part.bonus == bonus])


def totals(fight: Fight, fighter: Fighter) -> dict[str, int]:
    sums = _NOTHING.copy()
    for part in parts(fight, fighter):
        sums[part.bonus] += part.amount
    return sums


def gained(
    fight: Fight,
    fighter: Fighter,
    item: Item,
    power: Power,
    chosen: str | None = None,
    extras: list[Part] | None = None,
) -> list[Part]:
    """The bonuses that a power gives, as things stand."""
    times, reason = multiple(fight, fighter, power.per, extras)
    gains = {bonus: amount * times for bonus, amount in (power.gain or {}).items()}
    if power.gain_chosen and (chosen or item in fighter.choices):
        stat = chosen or fighter.choices[item].stat
        gains[stat] = gains.get(stat, 0) + power.gain_chosen
    if not reason and not gains.keys().isdisjoint(item.card.bonuses or ()):
        reason = "its power"
    inferred = bool(power.inferred)
    return [Part(bonus, amount, item.name, reason, inferred) for bonus, amount in gains.items() if amount]


def multiple(
    fight: Fight, fighter: Fighter, per: Per | None, extras: list[Part] | None = None
) -> tuple[int, str]:
    """How many times a power's amounts count, and why."""
    if per is None:
        return 1, ""
    if per.cards is None:
        count = max(total(fight, fighter, str(per.stat), extras), 0)
        return count // per.every, f"{LABELS[str(per.stat)]} {count}" + f" ÷ {per.every}" * (per.every > 1)
    in_use = fighter.in_use()
    count = sum(1 for item in in_use if fits(item.card, per.cards))
    hidden = sum(1 for item in fighter.wild if item not in in_use and fits(item.card, per.cards))
    if hidden and not per.cards.bladed and fight.readings[rules.HIDDEN_WEAPON_IS_EQUIPPED] == "yes":
        count += hidden
    noun = "weapon" if per.cards.kind == ["weapon"] else "card"
    return count // per.every, plural(count, f"bladed {noun}" if per.cards.bladed else noun)
