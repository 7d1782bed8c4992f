"""The Hidden Item, and equipment that leaves in Phase 2."""

from dataclasses import replace

from referee.core.engine.ledger import FoulPlay, Step
from referee.core.errors import BoardError
from referee.games.karacterz import rules
from referee.games.karacterz.engine.fighters.building import hands_taken
from referee.games.karacterz.engine.fighters.requirements import unequippable
from referee.games.karacterz.engine.fighters.totals import fix_defence
from referee.games.karacterz.engine.piles.cards import Item, Name
from referee.games.karacterz.engine.position import Player, Table
from referee.games.karacterz.schema.keywords import bonuses_text


def reveal(table: Table, player: Player) -> Step:
    if not player.build.wild:
        raise FoulPlay(rules.HIDDEN_ITEM, player.name, f"{player.name} has no Hidden Item")
    if not player.build.revealed:
        player.build = replace(player.build, revealed=True)
    return table.ledger.step("hidden", player.name, f"reveals {player.build.wild[0].name}", rules.HIDDEN_ITEM)


def swap(table: Table, player: Player, named: Name) -> None:
    name = player.name
    if player.turn.swapped:
        raise FoulPlay(rules.HIDDEN_ITEM, name, f"{name} has swapped in this turn already")
    step = reveal(table, player)
    build = player.build
    coming, going = build.wild[0], _going(table, player, named)
    if problem := hands_taken([item for item in build.equipped if item is not going] + [coming]):
        mend = "name another card to trade" if going else f"name the card that {coming.name} replaces"
        raise FoulPlay(rules.HANDS, name, f"after that swap {name} needs {problem}; {mend}")
    wild = build.with_load(going) if going else ()
    player.build = replace(
        build,
        equipped=(*(item for item in build.equipped if item not in wild), *build.wild),
        wild=wild,
        carrier={item: carrier for item, carrier in build.carrier.items() if item is not going},
    )
    player.turn.swapped = True
    step.title = f"swaps {going.name} for {coming.name}" if going else f"takes {coming.name} in a free hand"
    for item, verb in ((coming, "gains"), (going, "loses")):
        if item and (bonuses := build.printed_bonuses(item)):
            step.note(f"{verb} {item.name}'s {bonuses_text(bonuses)}")
    _drop_unsupported(table, player, step)


def _going(table: Table, player: Player, named: Name) -> Item | None:
    name, build = player.name, player.build
    coming = build.wild[0]
    if coming.card.hands is None:
        raise FoulPlay(
            rules.HIDDEN_ITEM, name, f"{name}'s {coming.name} is not held in a hand; just reveal it"
        )
    held = [item for item in build.equipped if item.card.hands is not None and item.is_named(named)]
    if not held and not coming.is_named(named):
        raise FoulPlay(rules.HIDDEN_ITEM, name, f"{name} is using no weapon or shield called {named}")
    if len(set(map(build.description, held))) > 1:
        message = f"{name} uses two different copies of {named}. Give each an `id`, and name that"
        raise BoardError((*table.at, "swap", name), message)
    # Of twins, the one that has spent more of its powers goes, or else one that is not attached.
    uses = [item for item, _ in player.round_uses]
    return max(held, key=lambda item: (uses.count(item), item not in build.carrier), default=None)


def discard_equipped(table: Table, player: Player, item: Item, step: Step) -> None:
    fix_defence(table, player)
    _discard(player, item)
    _drop_unsupported(table, player, step)


def _discard(player: Player, item: Item) -> None:
    player.on_table += player.build.with_load(item)
    player.build = player.build.without(item)


def _drop_unsupported(table: Table, player: Player, step: Step) -> None:
    build = player.build
    at_risk = any(item.card.needs for item in build.equipped + build.wild) and build.is_whole
    if at_risk and table.readings[rules.LOST_REQUIREMENTS] == "unequipped":
        for item, lacks in unequippable(table, player):
            step.note(f"{item.name} is unequipped: it {lacks}")
            _discard(player, item)
