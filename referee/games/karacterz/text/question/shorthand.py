"""A sum as a player would jot it down: `physical 9, +3 attack - 2 defend`."""

from dataclasses import replace

from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.text.mentions import Item, Mention, Word
from referee.games.karacterz.text.question.sides import Side
from referee.games.karacterz.text.scanner.actions import plain_attack


def spell_out_shorthand(items: list[Item], sides: tuple[Side, Side]) -> None:
    attacker, target = sides
    if not attacker.plays.data:
        _supply_attack_type(items, attacker)
    is_aimed = any(item.role in ("against", "into", "they", "their", "person") for item in items)
    if not (target.is_given or is_aimed):
        _turn_subtracted_defence(items)


def _supply_attack_type(items: list[Item], attacker: Side) -> None:
    """With one stat and no other attack, `+3 attack` is an attack of that type."""
    said = [*attacker.fighter, *(item for item in items if isinstance(item, Mention))]
    stats = {stat for stat in STATS for each in said if each.gives(stat)}
    pluses = [at for at, item in enumerate(items) if is_a_plus(item)]
    if any(each.may_attack for each in said):
        return
    is_all = attacker.is_given and len(said) == len(attacker.fighter) + 1
    for at, total in enumerate(items):
        verb = next((each.role for each in reversed(items[:at]) if each.role not in ("is", "the", "who")), "")
        is_plus = isinstance(total, Mention) and total.name in STATS and "+" in total.typed
        if isinstance(total, Mention) and is_plus and (verb in ("attacks", "deals", "plays") or is_all):
            items[at] = replace(plain_attack(total.name, total.amount), typed=total.typed)
            return  # `the attack is physical +2`
    if len(stats) == len(pluses) == 1:
        total = items[pluses[0]]
        assert isinstance(total, Mention)
        attack = items[pluses[0]] = plain_attack(stats.pop(), total.amount)
        attack.typed = total.typed


def is_a_plus(item: Item) -> bool:
    typed = item.typed.lower()
    is_atk = isinstance(item, Mention) and item.name == "atk"
    return is_atk and "+" in typed and "attack" in typed and "bonus" not in typed


def _turn_subtracted_defence(items: list[Item]) -> None:
    """The Defend of `9 magic minus 2 defend` is the target's."""
    for at in reversed(range(1, len(items))):
        total = items[at]
        is_subtracted = total.typed.lower().startswith("minus") or not total.typed[:1].isalpha()
        if isinstance(total, Mention) and total.only_defends and total.amount < 0 and is_subtracted:
            total.amount = -total.amount
            items.insert(at, Word("against"))
