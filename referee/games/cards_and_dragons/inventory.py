"""Limits on what a player equips and carries. They hold at the set-up and after each organizing step."""

from collections.abc import Iterator

from referee.core.names import listed, plural
from referee.core.rules import Rule
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.kit import MAGIC, Cards, Kit
from referee.games.cards_and_dragons.state import Play

SPACES = 4
SPELL_SLOTS = 1
# The most that any armor on the rule sheet allows. A board that leaves `armor` out is held to these.
MOST_SPACES = 7
MOST_SPELL_SLOTS = 2

Fault = tuple[Rule, str]


def faults(play: Play, name: str) -> list[Fault]:
    """Every limit that a player's cards break."""
    kit = play.kits[name]
    found: list[Fault] = []
    if kit.weapons:
        found += _weapons(play, name, kit.weapons)
    if kit.armor and len(kit.armor) > 1:
        found.append((rules.ARMOR, f"{name} wears {len(kit.armor)} pieces of armor, and may wear one."))
    if len(kit.spells) > SPELL_SLOTS:
        found += _spells(play, name, kit)
    if kit.backpack:
        found += _backpack(play, name, kit, kit.backpack)
    return found


def spaces(kit: Kit) -> int:
    return SPACES + sum(held.card.spaces for held in kit.armor or ())


def overflow(name: str, kit: Kit) -> list[Fault]:
    """Where the board leaves the backpack out, the loot must still fit an empty one, Jars and all."""
    magic = sum(held.kind in MAGIC for held in kit.loot)
    room = MOST_SPACES if kit.armor is None else spaces(kit)
    if (least := max(magic, len(kit.loot) - magic)) > room:
        return [(rules.BACKPACK, f"{name}'s backpack holds {least} cards or more, and has room for {room}.")]
    return []


def _spells(play: Play, name: str, kit: Kit) -> Iterator[Fault]:
    slots = SPELL_SLOTS + sum(held.card.spell_slots for held in kit.armor or ())
    if kit.armor is None and len(kit.spells) <= MOST_SPELL_SLOTS:
        play.ledger.unchecked(rules.SPELLS, "players", name, "armor")
    elif len(kit.spells) > slots:
        equipped = f"{name} has {len(kit.spells)} spells equipped and {plural(slots, 'slot')}"
        yield rules.SPELLS, f"{equipped}: the rest must go in a Jar or be sold."


def _weapons(play: Play, name: str, weapons: Cards) -> Iterator[Fault]:
    class_ = play.players[name].class_
    several = len(weapons) > 1
    if len(weapons) > 2:
        yield rules.WEAPONS, f"{name} has {len(weapons)} weapons equipped, and nobody may have more than two."
    elif several and class_ is None:
        play.ledger.unchecked(rules.WEAPONS, "players", name, "class")
    elif several and class_ != "dual-wielder":
        yield rules.WEAPONS, f"{name} has two weapons equipped, and is no Dual Wielder."
    for weapon in weapons:
        hands = weapon.card.hands
        if hands is None:
            if class_ == "two-handed":
                play.ledger.unchecked(rules.TWO_HANDED, *weapon.at, "hands")
            elif several and class_:
                play.ledger.unchecked(rules.WEAPONS, *weapon.at, "hands")
        elif hands == 1 and class_ == "two-handed":
            yield rules.TWO_HANDED, f"{name} is Two Handed, and cannot equip the one-handed {weapon.name}."
        elif hands == 1 and class_ is None:
            play.ledger.unchecked(rules.TWO_HANDED, "players", name, "class")
        elif hands == 2 and several:
            yield rules.WEAPONS, f"{name}'s {weapon.name} takes both hands, so no other weapon fits."
        if len(weapon.inside) > 1:
            if play.readings[rules.ENCHANTMENT_LIMIT] == "one":
                yield rules.STACKING, f"{name}'s {weapon.name} has {len(weapon.inside)} enchantments."
            elif rules.ENCHANTMENT_LIMIT.id not in play.readings.chosen:
                play.ledger.unchecked(rules.STACKING, "rulings", rules.ENCHANTMENT_LIMIT.id)


def _backpack(play: Play, name: str, kit: Kit, backpack: Cards) -> Iterator[Fault]:
    if loose := [held.name for held in backpack if held.kind in MAGIC]:
        yield rules.JAR, f"{name} must equip or sell {listed(loose)}: a backpack takes that only in a Jar."
    used = len(backpack) - len(loose)
    if kit.armor is None and SPACES < used <= MOST_SPACES:
        play.ledger.unchecked(rules.BACKPACK, "players", name, "armor")
    elif used > spaces(kit):
        yield rules.BACKPACK, f"{name}'s backpack holds {used} cards, and has {spaces(kit)} spaces."
    for jar in backpack:
        if jar.card.jar and (len(jar.inside) > 1 or any(held.kind not in MAGIC for held in jar.inside)):
            contents = listed(held.name for held in jar.inside)
            yield rules.JAR, f"{name}'s {jar.name} holds {contents}, and takes one spell or enchantment."
