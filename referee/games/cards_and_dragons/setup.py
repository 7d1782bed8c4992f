"""Judge the board before its first turn."""

from collections import Counter

from referee.core.errors import BoardError
from referee.core.names import fold, listed, plural
from referee.games.cards_and_dragons import inventory, rules
from referee.games.cards_and_dragons.monsters import EPIC_RANK
from referee.games.cards_and_dragons.schema.board import TOP_RANK, Board
from referee.games.cards_and_dragons.state import Play

SEATS = 6
PER_CLASS = 2
TREASURES_DEALT = 4


def judge(play: Play, board: Board) -> None:
    """Record every foul of the set-up."""
    if len(board.players) > SEATS:
        message = f"{len(board.players)} players are seated, and the limit is {SEATS}."
        play.ledger.foul(rules.PLAYER_LIMIT, "", message)
    if len(board.players) > PER_CLASS:
        _classes(play)
    for name, player in board.players.items():
        if player.place and player.rank < TOP_RANK:
            raise BoardError(("players", name, "place"), f"only a player at rank {TOP_RANK} has a place")
        if player.beaten and player.rank < EPIC_RANK:
            raise BoardError(("players", name, "beaten"), f"Hard and Epic monsters are for rank {EPIC_RANK}")
        if player.rank == TOP_RANK:
            play.places[name] = player.place or 0
        if board.new_game:
            _deal(play, name)
        for rule, message in inventory.faults(play, name):
            play.ledger.foul(rule, name, message)
    if play.places:
        _places(play)


def _classes(play: Play) -> None:
    members: dict[str, list[str]] = {}
    for name, player in play.players.items():
        if player.class_:
            members.setdefault(player.class_, []).append(name)
        else:
            play.ledger.unchecked(rules.CLASS_LIMIT, "players", name, "class")
    for class_, names in members.items():
        if len(names) > PER_CLASS:
            message = f"{listed(names)} are all {class_}, and a class takes {PER_CLASS} players."
            play.ledger.foul(rules.CLASS_LIMIT, names[-1], message)


def _places(play: Play) -> None:
    free = set(range(1, len(play.places) + 1))
    for name, place in play.places.items():
        if place and place not in free:
            message = f"those at rank {TOP_RANK} take one place each, from 1 to {len(play.places)}"
            raise BoardError(("players", name, "place"), message)
        free.discard(place)
    for name in [name for name, place in play.places.items() if not place]:
        if len(free) == 1:
            play.places[name] = min(free)
        else:
            play.ledger.unchecked(rules.VICTORY, "players", name, "place")


def _deal(play: Play, name: str) -> None:
    player, kit, ledger = play.players[name], play.kits[name], play.ledger
    if player.rank > 1:
        ledger.foul(rules.STARTING_CARDS, name, f"{name} begins at rank 1, not {player.rank}.")
    if player.class_ is None or kit.weapons is None:
        ledger.unchecked(rules.STARTING_CARDS, "players", name, "weapons" if player.class_ else "class")
        return
    held = [each for pile in kit for outer in pile or () for each in (outer, *outer.inside)]
    dealt = play.cards[player.class_].starts_with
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
