"""A board's first position, and the fouls of its set-up."""

from collections import Counter

from referee.core.engine.ledger import Ledger
from referee.core.errors import BoardError
from referee.core.files.library import Library
from referee.core.names import fold, listed, plural
from referee.core.rules import Readings
from referee.games.cards_and_dragons import rules
from referee.games.cards_and_dragons.engine import inventory
from referee.games.cards_and_dragons.engine.pieces import CARRIED, Kit, Pieces
from referee.games.cards_and_dragons.engine.position import Fight, Player, Position, Table
from referee.games.cards_and_dragons.rules import EPIC_RANK, TOP_RANK
from referee.games.cards_and_dragons.schema.board import Board, BoardPlayer, Item
from referee.games.cards_and_dragons.schema.cards import Card
from referee.games.cards_and_dragons.script.pieces import take_up

SEATS = 6
PER_CLASS = 2
TREASURES_DEALT = 4


def start(board: Board, cards: Library[Card], readings: Readings, ledger: Ledger) -> Table:
    position = Position({name: _player(name, player, cards) for name, player in board.players.items()})
    if last := board.last_fight:
        position.last_fight = Fight(last.damage, last.health, last.killed)
    if board.order:
        position.order = _order(board, position)
    position.yet_to_open = frozenset(board.yet_to_open or (board.players if board.new_game else ()))
    table = Table(position, cards, readings, ledger)
    if len(board.players) > SEATS:
        ledger.foul(
            rules.PLAYER_LIMIT, "", f"{len(board.players)} players are seated, and the limit is {SEATS}."
        )
    if len(board.players) > PER_CLASS:
        _check_classes(table)
    for name in board.players:
        if board.new_game:
            _check_deal(table, name)
        for foul in inventory.fouls(table, name):
            ledger.record(foul)
    _settle_places(table)
    return table


def _player(name: str, player: BoardPlayer, cards: Library[Card]) -> Player:
    if player.place and player.rank < TOP_RANK:
        raise BoardError(("players", name, "place"), f"only a player at rank {TOP_RANK} has a place")
    if player.beaten and player.rank < EPIC_RANK:
        raise BoardError(("players", name, "beaten"), f"Hard and Epic monsters are for rank {EPIC_RANK}")

    def pile(key: str, entries: list[Item] | None, kinds: tuple[str, ...]) -> Pieces | None:
        return None if entries is None else take_up(entries, kinds, ("players", name, key), cards)

    kit = Kit(
        pile("weapons", player.weapons, ("weapon",)),
        pile("spells", player.spells, ("spell",)) or (),
        pile("armor", player.armor, ("armor",)),
        pile("backpack", player.backpack, CARRIED),
        pile("loot", player.loot, CARRIED) or (),
    )
    return Player(player.class_, player.rank, kit, player.place or 0, player.beaten, player.misses_turns)


def _order(board: Board, position: Position) -> tuple[str, ...]:
    if twice := [name for name, count in Counter(board.order).items() if count > 1]:
        raise BoardError(("order",), f"this names {listed(twice)} more than once")
    if left_out := [name for name in position.playing() if name not in board.order]:
        raise BoardError(("order",), f"this leaves out {listed(left_out)}")
    return tuple(board.order)


def _check_classes(table: Table) -> None:
    members: dict[str, list[str]] = {}
    for name, player in table.position.players.items():
        if player.class_:
            members.setdefault(player.class_, []).append(name)
        else:
            table.ledger.unchecked(rules.CLASS_LIMIT, "players", name, "class")
    for class_, names in members.items():
        if len(names) > PER_CLASS:
            message = f"{listed(names)} are all {class_}, and a class takes {PER_CLASS} players."
            table.ledger.foul(rules.CLASS_LIMIT, names[-1], message)


def _settle_places(table: Table) -> None:
    players, places = table.position.players, table.position.places()
    free = set(range(1, len(places) + 1))
    for name, place in places.items():
        if place and place not in free:
            message = f"those at rank {TOP_RANK} take one place each, from 1 to {len(places)}"
            raise BoardError(("players", name, "place"), message)
        free.discard(place)
    for name in [name for name, place in places.items() if not place]:
        if len(free) == 1:
            players[name] = players[name]._replace(place=min(free))
        else:
            table.ledger.unchecked(rules.VICTORY, "players", name, "place")


def _check_deal(table: Table, name: str) -> None:
    player, ledger = table.position.players[name], table.ledger
    kit = player.kit
    if player.rank > 1:
        ledger.foul(rules.STARTING_CARDS, name, f"{name} begins at rank 1, not {player.rank}.")
    if player.class_ is None or kit.weapons is None:
        ledger.unchecked(rules.STARTING_CARDS, "players", name, "weapons" if player.class_ else "class")
        return
    held = list(kit.every_card())
    ledger.exercise(table.cards[player.class_])
    dealt = table.cards[player.class_].starts_with
    lacking = Counter(map(fold, dealt)) - Counter(fold(each.card.name) for each in held)
    # A card given by its figures alone may be one of those dealt.
    nameless = [each for weapon in kit.weapons for each in (weapon, *weapon.inside) if not each.card.name]
    for each in nameless if lacking else ():
        ledger.unchecked(rules.STARTING_CARDS, *each.at, "name")
    treasures = len(held) - len(dealt)
    if lacking.total() > len(nameless):
        ledger.foul(
            rules.STARTING_CARDS, name, f"{name} is {player.class_}, and begins with {listed(dealt)}."
        )
    elif treasures < TREASURES_DEALT and kit.backpack is None and not kit.loot:
        ledger.unchecked(rules.STARTING_CARDS, "players", name, "loot")
    elif treasures != TREASURES_DEALT:
        message = f"{name} has {plural(treasures, 'treasure')}, and {TREASURES_DEALT} are dealt."
        ledger.foul(rules.STARTING_CARDS, name, message)
