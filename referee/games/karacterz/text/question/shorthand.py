"""A sum as a player would jot it down: `physical 9, +3 attack - 2 defend`."""

from dataclasses import replace

from referee.games.karacterz.schema.keywords import STATS
from referee.games.karacterz.text.mentions import Item, Mention, Word, mentions_in, role_at
from referee.games.karacterz.text.question.sides import Side
from referee.games.karacterz.text.roles import AIMS, BREAKS
from referee.games.karacterz.text.scanner.actions import plain_attack


def spell_out_shorthand(items: list[Item], sides: tuple[Side, Side]) -> None:
    attacker, target = sides
    if not attacker.plays.data:
        _supply_attack_type(items, attacker)
    is_aimed = any(item.role in ("against", "into", "they", "their", "person") for item in items)
    if not (target.is_given or is_aimed):
        _turn_subtracted_defence(items)


def supply_plain_attack(items: list[Item], attacker: Side) -> None:
    """`9 physical vs 2 defend`. With one stat and no card to attack with, only the sum can be meant."""
    said = mentions_in(items)
    stats = [each for each in said if each.kind == "total" and each.name in STATS]
    if attacker.is_given or attacker.is_sought or len(stats) != 1 or stats[0].is_change or len(items) < 2:
        return
    is_a_fight = any(each.role in ("against", "into", "attacks", "hit by") for each in items)
    if any(_could_be_the_attack(each) or (each.kind == "equipment" and not is_a_fight) for each in said):
        return  # With equipment and no fight, the question is whether the fighter is legal.
    attack, at = plain_attack(stats[0].name, 0), next(n for n, each in enumerate(items) if each is stats[0])
    attack.typed = stats[0].typed
    is_noun = role_at(items, at + 1) == "attacks" and role_at(items, at + 2) in (*BREAKS, *AIMS)
    items[at : at + 1 + is_noun] = [attack, Word("with"), stats[0]]
    attacker.remarks.append(f"no card is named, so it is a {stats[0].name.title()} attack with no plus")


def _could_be_the_attack(mention: Mention) -> bool:
    """Or else be what is asked about, as a boost that is played now, or a fighter's own cards."""
    if mention.kind == "equipment":
        return not mention.only_defends
    is_boost_now = mention.kind == "boost" and not (mention.when or mention.place)
    return mention.may_attack or is_boost_now or _is_a_plus(mention)


def _supply_attack_type(items: list[Item], attacker: Side) -> None:
    """With one stat and no other attack, `+3 attack` is an attack of that type."""
    said = [*attacker.fighter, *(item for item in items if isinstance(item, Mention))]
    stats = {stat for stat in STATS for each in said if each.gives(stat)}
    pluses = [at for at, item in enumerate(items) if _is_a_plus(item)]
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


def _is_a_plus(item: Item) -> bool:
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
