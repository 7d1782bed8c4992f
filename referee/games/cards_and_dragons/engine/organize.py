"""An organizing step: cards move freely, and the limits are checked when it ends."""

from referee.core import limits
from referee.core.engine.ledger import Step
from referee.core.errors import BoardError, Missing
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import inventory, piles
from referee.games.cards_and_dragons.engine.moves import Buy, Equip, Organize, Sell, Store
from referee.games.cards_and_dragons.engine.pieces import MAGIC, Piece, Pieces
from referee.games.cards_and_dragons.engine.piles import EQUIPPED, STORED
from referee.games.cards_and_dragons.engine.position import Table
from referee.games.cards_and_dragons.engine.spoils import receive
from referee.games.cards_and_dragons.schema.cards import CARDS_INSIDE, a


def move_card(table: Table, move: Organize) -> None:
    """What is bought, stored or taken off joins the loot until the step ends."""
    name = table.position.turn.player
    match move:
        case Buy(cards):
            receive(table, name, cards)
            done = f"buys {f'{len(cards)}x ' if len(cards) > 1 else ''}{cards[0].name}"
            table.ledger.unchecked(rules.SHOP)
        case Sell(card):
            done = f"sells {piles.take(table, name, card, STORED + EQUIPPED, (*table.at, 'sell')).name}"
        case Store(card):
            source = EQUIPPED if piles.has(table, name, card, EQUIPPED) else (*EQUIPPED, "loot")
            piece = piles.take(table, name, card, source, (*table.at, "store"))
            receive(table, name, (piece,))
            done = f"stores {piece.name}"
        case Equip(card, on):
            piece = piles.take(table, name, card, STORED, (*table.at, "equip"))
            done = _enchant(table, piece, on) if piece.kind == "enchantment" else _equip(table, piece, on)
    _step(table).note(done)
    table.position.turn.organized = True


def finish(table: Table) -> None:
    """Put away all that is not equipped, and hold the player to the limits."""
    turn = table.position.turn
    name = turn.player
    if not (turn.organized or table.position.players[name].kit.loot):
        return
    _put_away(table, name)
    if fouls := [*inventory.fouls(table, name), *inventory.overflow(table, name)]:
        raise fouls[0]
    kit = table.position.players[name].kit
    if kit.backpack is not None and kit.armor is not None:
        room = inventory.spaces(kit)
        _step(table).note(f"the backpack holds {inventory.spaces_used(table, kit.backpack, room)} of {room}")
    if turn.organized:
        table.ledger.events.append(f"{name} organizes, and breaks no limit.")
    turn.organized = False


def _step(table: Table) -> Step:
    """All the moves of one organizing step are notes on one step of the ledger."""
    turn, steps = table.position.turn, table.ledger.steps
    if turn.organized and steps:
        return steps[-1]
    return table.ledger.step("organize", turn.player, "organizes", rules.ORGANIZE)


def _enchant(table: Table, piece: Piece, on: str | None) -> str:
    name = table.position.turn.player
    kit = table.position.players[name].kit
    if on is None and not kit.weapons:
        raise BoardError(table.at, f"{name} has no weapon equipped to take {piece.name}")
    weapons = kit.weapons or ()
    if on is None and len(weapons) > 1:
        options = list(dict.fromkeys(weapon.name for weapon in weapons))
        raise Missing((*table.at, "on"), f"either weapon could take {piece.name}", "choice", options)
    index = 0 if on is None else piles.find(table, name, on, ("weapons",), (*table.at, "on")).outer
    weapon = weapons[index]
    if len(weapon.inside) == CARDS_INSIDE:
        raise BoardError(table.at, f"too many enchantments on one weapon: the limit is {CARDS_INSIDE}")
    weapons = piles.replaced(weapons, index, weapon.holding((*weapon.inside, piece)))
    table.position.set_kit(name, kit._replace(weapons=weapons))
    return f"equips {piece.name} on {weapon.name}"


def _equip(table: Table, piece: Piece, on: str | None) -> str:
    name = table.position.turn.player
    kit = table.position.players[name].kit
    if on is not None:
        raise BoardError(
            (*table.at, "on"), f"{piece.name} is {a(piece.kind)}, and only an enchantment goes on a weapon"
        )
    if piece.kind == "treasure":
        raise BoardError(
            table.at, f"{piece.name} is a treasure, which works from the backpack and has no slot"
        )
    if piece.kind == "armor":
        worn = kit.armor or ()
        table.position.set_kit(name, kit._replace(armor=(piece,), loot=kit.loot + worn))
        return f"equips {piece.name}" + (f" in place of {worn[0].name}" if worn else "")
    if piece.kind == "spell":
        table.position.set_kit(name, kit._replace(spells=(*kit.spells, piece)))
    elif kit.weapons is None:
        raise _missing_pile(name, "weapons", f"what {name} rolls with {piece.name}")
    else:
        table.position.set_kit(name, kit._replace(weapons=(*kit.weapons, piece)))
    return f"equips {piece.name}"


def _put_away(table: Table, name: str) -> None:
    """With no backpack on the board, its cards stay in the loot, and their room is not checked."""
    kit = table.position.players[name].kit
    if kit.backpack is not None:
        if len(kit.backpack) + len(kit.loot) > 2 * limits.CARDS_IN_PILE:
            raise BoardError(table.at, limits.TOO_MANY_CARDS)
        table.position.set_kit(name, kit._replace(backpack=_jarred(kit.backpack + kit.loot), loot=()))
        return
    for piece in kit.loot:
        if piece.kind == "treasure" and piece.card.has_power:
            raise _missing_pile(name, "backpack", f"whether {piece.name} fits, and so works,")
        table.ledger.unchecked(
            rules.JAR if piece.kind in MAGIC else rules.BACKPACK, "players", name, "backpack"
        )


def _jarred(cards: Pieces) -> Pieces:
    """Loose spells and enchantments fill any empty Jars. They pair off by name, not by the board's order."""
    loose = sorted((piece for piece in cards if piece.kind in MAGIC), key=lambda piece: piece.name)
    rest = [piece for piece in cards if piece.kind not in MAGIC]
    empty = sorted(
        (piece.name, index) for index, piece in enumerate(rest) if piece.card.jar and not piece.inside
    )
    for (_, index), piece in zip(empty, loose, strict=False):
        rest[index] = rest[index].holding((piece,))
    return (*rest, *loose[len(empty) :])


def _missing_pile(name: str, pile: str, question: str) -> Missing:
    message = f"{question} depends on what else is in {name}'s {pile}, if anything"
    return Missing(("players", name, pile), message, "card", example=[])
