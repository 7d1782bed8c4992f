"""The words that questions, cards and turns share.

Few forgive a slip, since any word may be a name: a Steed is not Speed, nor a Black Knight a block.
"""

from typing import Any

from referee.core.errors import Missing
from referee.core.text.reader import Reader, Token, synonyms
from referee.games.dead_world.rules import SIDES
from referee.games.dead_world.schema.cards import ENERGY_TYPES, FIGURES

SPOTS = synonyms(
    {
        "north": "north, north plot, north spot",
        "south": "south, south plot, south spot",
        "row": "row, battlefield",
        "setting": "setting",
    }
)
STATUSES = synonyms(
    {
        "bleeding": "bleeding, bleed",
        "knocked_out": "knocked out, knock out, ko, kod, koed, unconscious, stunned, asleep",
    }
)
NAMED_SHIELDS = ("parry", "dodge", "riposte")
"""Words for a shield move that also serve as its name."""
SHIELDS = synonyms(
    {
        "block": "block, blocker, blocking, shield, sheild, shielded, shield icon, parry, dodge, defend",
        "counter": "counter, countering, counterattack, riposte, strikes back",
        "block-and-counter": "block and counter, blocks and counters",
    }
)
ROLLS = synonyms({"roll": "roll, rolled, rolling, r, die, throws, threw, gets, got"})
ENERGY = synonyms({"any": "energy, any, e", **{type: f"{type}, {type} energy" for type in ENERGY_TYPES}})
LEADER = synonyms({"leader": "leader, face, enemy leader, the other player"})
AMOUNTS = synonyms(
    {
        "health": "health, helth, heatlh, hp, life, hit points, h, health left, hp left",
        "max_health": "max health, max hp, full health",
        "taken": "wounds, damage taken, damage on it, damage on him, damage on her, damage counters",
        "speed": "speed, sped, spd, sp, s",
        "armor": "armor",
        "stars": "stars",
        "damage": "damage, dmg, dam, deal, deals, dealing, does, doing, hits for, atk, power",
        "cost": "cost, costing",
        "energy": "energy",
        "heal": "heal, healing, heals for",
        "after_moving": "after moving, if moved, if it moved, damage after moving",
        "spots": "spots",
        "tree_icons": "trees, tree icons",
        "animal_icons": "animals, animal icons",
        "move_cost": "move cost, moving costs",
        "attacker_from": "attacker from, attacker from turn",
        "defender_from": "defender from, defender from turn",
        "every": "every",
    }
).add("damage", "damage", slips=True)
TRAITS = synonyms(
    {
        ("equip", True): "equip, equip icon, can equip",
        ("equip", False): "no equip, cannot equip",
        ("tank", True): "tank",
        ("defensive", True): "defensive",
        ("can", "fish"): "can fish, fishes",
        ("can", "chop"): "can chop, chops, chops wood",
        ("can", "target-wood"): "targets wood",
        ("stars", 1): "rare",
        **{("kind", kind): kind.replace("-", " ") for kind in FIGURES},
        ("kind", "animal"): "animal, wild animal",
        ("kind", "conditions"): "conditions, battlefield conditions",
        **{("slot", slot): slot for slot in ("mount", "weapon", "tool", "armor", "helmet")},
        **{("type", type): type for type in ("food", "fish", "wood", "material")},
        **{("type", type): f"{type}, {type} energy" for type in ENERGY_TYPES},
    }
)
EFFECTS = synonyms(
    {
        ("bleeding", True): "causes bleeding, causes bleed, inflicts bleeding, makes bleed, bleeds",
        ("knock_out", 1): "knocks out, causes knock out, stuns",
        ("roll", False): "no roll, always hits, auto hit, without a roll, never misses, needs no roll",
        ("roll", True): "needs a roll, takes a roll",
        ("cures", "bleeding"): "cures bleeding, stops bleeding",
        ("cures", "knocked-out"): "cures knock out, wakes, revives",
    }
)
LISTS = synonyms(
    {
        "brings": "brings, summons, discovers, spawns",
        "rewards": "rewards, drops",
        "hides": "hides, loot",
        "farm": "grows, yields, farms",
        "built_from": "built from, made of, needs, requires",
    }
)


def unknown_card(name: str) -> Missing:
    example = {"health": 5, "speed": 4}
    return Missing(("cards", name), f"{name} is not a known card", "figures", example=example)


def ends_a_move(previous: Token) -> bool:
    """Whether energy that follows this token is the pool's, and no cost of the move before it."""
    return previous.text in (",", ";", ")", "and", "with", "has", "have", "only")


def energy(reader: Reader) -> Any:
    """An amount as a board gives it: `3 energy`, `2 light and 1 dark`, `energy 3`, `light 2`."""
    amounts: dict[str, int] = {}
    end = reader.at
    while figure := reader.figure(ENERGY):
        type, amount = figure
        if type == "any" and reader.peek(-1) and reader.tokens[reader.at - 1].kind == "number":
            after = reader.at  # `energy 3 light`, unless that begins `light 2`.
            type = reader.take(ENERGY) or type
            if reader.number() is not None and not reader.matches(ENERGY):
                type, reader.at = "any", after
            elif reader.at > after and reader.tokens[reader.at - 1].kind == "number":
                reader.at -= 1
        amounts[type] = amounts.get(type, 0) + amount
        end = reader.at
        reader.skip("and", "+", "&")
    reader.at = end
    if not amounts:
        return None
    return amounts["any"] if amounts.keys() == {"any"} else amounts


def add_energy(total: Any, more: Any) -> Any:
    if total is None:
        return more
    first, second = (each if isinstance(each, dict) else {"any": each} for each in (total, more))
    return {type: first.get(type, 0) + second.get(type, 0) for type in first | second}


def face(reader: Reader) -> int | None:
    """A die: `3`, `rolls a 3`, `r3`."""
    start = reader.at
    reader.take(ROLLS)
    reader.skip("a", "of", "of a", ":", "=", "is")
    token = reader.token("number")
    if token is None:
        reader.at = start
        return None
    if token.signed or not 1 <= token.value <= SIDES:
        raise reader.refusal(f'"{reader.typed(start)}": a die shows 1 to {SIDES}')
    return token.value
