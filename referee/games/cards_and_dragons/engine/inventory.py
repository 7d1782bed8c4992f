"""Limits on what a player equips and carries. They hold at the set-up and after each organizing step."""

from collections.abc import Iterator

from referee.core.engine.ledger import FoulPlay
from referee.core.names import listed, plural
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine.pieces import MAGIC, Kit, Pieces
from referee.games.cards_and_dragons.engine.position import Table

SPACES = 4
SPELL_SLOTS = 1
# The most that any armor on the rule sheet allows. A board that leaves `armor` out is held to these.
MOST_SPACES = 7
MOST_SPELL_SLOTS = 2


def fouls(table: Table, name: str) -> Iterator[FoulPlay]:
    """Every limit that a player's cards break, in an order that does not depend on the cards'."""
    kit = table.position.players[name].kit
    if kit.weapons:
        yield from _weapon_count(table, name, kit.weapons)
        yield from _hands(table, name, kit.weapons)
        yield from _enchantments(table, name, kit.weapons)
    if kit.armor and len(kit.armor) > 1:
        yield FoulPlay(rules.ARMOR, name, f"{name} wears {len(kit.armor)} pieces of armor, and may wear one.")
    if len(kit.spells) > SPELL_SLOTS:
        yield from _spells(table, name, kit)
    if kit.backpack:
        yield from _backpack(table, name, kit, kit.backpack)
    if kit.backpack or kit.loot:
        yield from _jars(table, name, (*(kit.backpack or ()), *kit.loot))


def spaces(kit: Kit) -> int:
    return SPACES + sum(piece.card.spaces for piece in kit.armor or ())


def spaces_used(table: Table, cards: Pieces, room: int) -> int:
    """Spare weapons are left out only where the ruling on them decides whether the cards fit."""
    used = sum(piece.kind not in MAGIC for piece in cards)
    weapons = sum(piece.kind == "weapon" for piece in cards)
    if weapons and used > room and table.readings[rules.SPARE_WEAPONS] == "free":
        return used - weapons
    return used


def overflow(table: Table, name: str) -> Iterator[FoulPlay]:
    """Where the board leaves the backpack out, the loot must still fit an empty one, Jars and all."""
    kit = table.position.players[name].kit
    room = MOST_SPACES if kit.armor is None else spaces(kit)
    least = max(sum(piece.kind in MAGIC for piece in kit.loot), spaces_used(table, kit.loot, room))
    if least > room:
        message = f"{name}'s backpack holds {least} cards or more, and has room for {room}."
        yield FoulPlay(rules.BACKPACK, name, message)


def _spells(table: Table, name: str, kit: Kit) -> Iterator[FoulPlay]:
    slots = SPELL_SLOTS + sum(piece.card.spell_slots for piece in kit.armor or ())
    if kit.armor is None and len(kit.spells) <= MOST_SPELL_SLOTS:
        table.ledger.unchecked(rules.SPELLS, "players", name, "armor")
    elif len(kit.spells) > slots:
        equipped = f"{name} has {len(kit.spells)} spells equipped and {plural(slots, 'slot')}"
        yield FoulPlay(rules.SPELLS, name, f"{equipped}: the rest must go in a Jar or be sold.")
    elif kit.armor:
        table.ledger.exercise(kit.armor[0].card)


def _weapon_count(table: Table, name: str, weapons: Pieces) -> Iterator[FoulPlay]:
    class_ = table.position.players[name].class_
    if len(weapons) > 2:
        message = f"{name} has {len(weapons)} weapons equipped, and nobody may have more than two."
        yield FoulPlay(rules.WEAPONS, name, message)
    elif len(weapons) == 2 and class_ is None:
        table.ledger.unchecked(rules.WEAPONS, "players", name, "class")
    elif len(weapons) == 2 and not _may_wield_two(table, class_):
        yield FoulPlay(rules.WEAPONS, name, f"{name} has two weapons equipped, and is no Dual Wielder.")


def _may_wield_two(table: Table, class_: str | None) -> bool:
    return class_ == "dual-wielder" or (
        class_ == "enchanter" and table.readings[rules.TWO_WEAPONS] == "anyone"
    )


def _hands(table: Table, name: str, weapons: Pieces) -> Iterator[FoulPlay]:
    class_, several = table.position.players[name].class_, len(weapons) > 1
    for weapon in weapons:
        hands = weapon.card.hands
        if hands is None and class_ == "two-handed":
            table.ledger.unchecked(rules.TWO_HANDED, *weapon.at, "hands")
        elif hands is None and several and class_:
            table.ledger.unchecked(rules.WEAPONS, *weapon.at, "hands")
        elif hands == 1 and class_ == "two-handed":
            message = f"{name} is Two Handed, and cannot equip the one-handed {weapon.name}."
            yield FoulPlay(rules.TWO_HANDED, name, message)
        elif hands == 1 and class_ is None:
            table.ledger.unchecked(rules.TWO_HANDED, "players", name, "class")
        elif hands == 2 and several:
            message = f"{name}'s {weapon.name} takes both hands, so no other weapon fits."
            yield FoulPlay(rules.WEAPONS, name, message)


def _enchantments(table: Table, name: str, weapons: Pieces) -> Iterator[FoulPlay]:
    for weapon in weapons:
        if len(weapon.inside) < 2:
            continue
        if table.readings[rules.ENCHANTMENT_LIMIT] == "one":
            message = f"{name}'s {weapon.name} has {len(weapon.inside)} enchantments."
            yield FoulPlay(rules.STACKING, name, message)
        elif rules.ENCHANTMENT_LIMIT.id not in table.readings.chosen:
            table.ledger.unchecked(rules.STACKING, "rulings", rules.ENCHANTMENT_LIMIT.id)


def _backpack(table: Table, name: str, kit: Kit, backpack: Pieces) -> Iterator[FoulPlay]:
    if loose := [piece.name for piece in backpack if piece.kind in MAGIC]:
        message = f"{name} must equip or sell {listed(loose)}: a backpack takes that only in a Jar."
        yield FoulPlay(rules.JAR, name, message)
    used = spaces_used(table, backpack, spaces(kit))
    if kit.armor is None and SPACES < used <= MOST_SPACES:
        table.ledger.unchecked(rules.BACKPACK, "players", name, "armor")
    elif used > spaces(kit):
        message = f"{name}'s backpack holds {used} cards, and has {spaces(kit)} spaces."
        yield FoulPlay(rules.BACKPACK, name, message)
    elif used > SPACES and kit.armor:
        table.ledger.exercise(kit.armor[0].card)


def _jars(table: Table, name: str, cards: Pieces) -> Iterator[FoulPlay]:
    for jar in cards:
        if not (jar.card.jar and jar.inside):
            continue
        table.ledger.exercise(jar.card)
        if len(jar.inside) > 1 or jar.inside[0].kind not in MAGIC:
            contents = listed(piece.name for piece in jar.inside)
            message = f"{name}'s {jar.name} holds {contents}, and takes one spell or enchantment."
            yield FoulPlay(rules.JAR, name, message)
