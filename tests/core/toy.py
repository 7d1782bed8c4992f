"""A tiny game, so that the core is tested apart from any real one.

In a turn, `player` hits `target` with each of `cards`, or flips a coin for 1 damage.
"""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import Field

from referee.core.boards.game import Catalogue, Game, Unrolled
from referee.core.boards.loader import Loader
from referee.core.engine.ledger import FoulPlay
from referee.core.engine.position import Decision, Table
from referee.core.errors import Missing
from referee.core.files.reading import Document
from referee.core.rules import Rulebook
from referee.core.schema import common
from referee.core.schema.common import BoardFile, CardList, each_copy
from referee.core.schema.model import ByName, ByPlayer, Count, Many, Model, PlayerName, as_data

BOOK = Rulebook()
HIT = BOOK.rule("hit", "A card deals its power.", "1")
NO_SELF = BOOK.rule("no-self-hit", "Nobody hits themselves.", "2")
HAND = BOOK.rule("hand-size", "A hand holds three cards at most.", "3")
DOUBLE = BOOK.ruling("hits-double", "Does a hit count twice?", {"no": "Once.", "yes": "Twice."}, "Plainer.")


class Card(common.Card):
    spellings = {"might": "power"}  # noqa: RUF012

    power: Count = Field(description="The damage that it deals.")


class Copy(common.Copy):
    figures: Card | None = Field(None, description="The card's own figures.")
    worn: bool = Field(False, description="Whether it has been used before.")


class Player(Model):
    damage: Count = Field(0, description="Damage taken so far.")
    hand: CardList[Copy] | None = Field(None, description="The cards held.")


class Expect(common.Expect):
    damage: ByPlayer[Count] | None = Field(None, description="Damage taken.")


class Turn(common.Turn):
    player: PlayerName = Field(description="Who hits.")
    target: PlayerName = Field(description="Who is hit.")
    cards: Many[Copy] = Field([], description="With what.")
    flip: bool = Field(False, description="Whether a coin is flipped for 1 more damage.")
    expect: Expect | None = Field(None, description="What must hold after this turn.")


class Board(BoardFile):
    players: ByName[Player] = Field(description="The players.")
    turn: list[Turn] = Field([], description="The turns.")
    expect: Expect | None = Field(None, description="What must hold at the end.")
    expect_at_start: Expect | None = Field(None, description="What must hold before the first turn.")


class Hit(NamedTuple):
    player: str
    target: str
    cards: tuple = ()
    flip: bool = False


@dataclass
class Position:
    damage: dict[str, int]
    hit: Hit | None = None
    """The hit that waits for its coin."""

    def copy(self):
        return Position(dict(self.damage), self.hit)

    def key(self):
        return (*self.damage.values(), self.hit is None)


class Toy(Game):
    id = "toy"
    name = "Toy"
    rulebook = BOOK
    board_model = Board
    card_model = Card

    def start(self, board, cards, readings, ledger):
        for name, player in board.players.items():
            if player.hand is None:
                ledger.unchecked(HAND, "players", name, "hand")
            elif len(list(each_copy(player.hand))) > 3:
                ledger.foul(HAND, name, f"{name} holds too many cards.")
        damage = {name: player.damage for name, player in board.players.items()}
        return Table(Position(damage), cards, readings, ledger)

    def scripts(self, board, index):
        turn = board.turn[index]

        def script(table):
            copies = [copy for _, copy in each_copy(turn.cards)]
            cards = tuple((copy.figures or table.cards[copy.card], copy.worn) for copy in copies)
            yield Hit(turn.player, turn.target, cards, turn.flip)
            if turn.flip:
                yield Unrolled(lambda: Missing((*table.at, "coin"), "no coin", "roll", [0, 1]))

        return [script]

    def decision(self, position):
        return Decision("coin", ()) if position.hit else Decision("hit", tuple(position.damage))

    def moves(self, table, player):
        return [Hit(player, other) for other in table.position.damage if other != player]

    def rolls(self, table):
        return {0: 1, 1: 1}

    def advance(self, table, move):
        position = table.position
        if position.hit:
            self._hit(table, position.hit, coin=move)
            position.hit = None
        elif move.player == move.target:
            raise FoulPlay(NO_SELF, move.player, f"{move.player} hits {move.target}.")
        elif move.flip:
            position.hit = move
        else:
            self._hit(table, move)

    def _hit(self, table, hit, coin=None):
        step = table.ledger.step("hits", hit.player, "Hit", HIT, hit.target)
        for card, worn in hit.cards:
            table.ledger.exercise(card)
            if worn:
                step.skip(card.name, "worn", card.power)
            else:
                step.add("Power", card.power, card.name or "a card")
        if coin is not None:
            step.add("Coin", coin, "coin")
        if table.readings[DOUBLE] == "yes":
            step.add("Double", step.total, "house rule")
        table.position.damage[hit.target] += step.total
        table.ledger.events.append(f"{hit.target} has {table.position.damage[hit.target]} damage.")

    def outcome(self, table):
        return {"damage": dict(table.position.damage)}

    def summary(self, table, outcome):
        return " ".join(table.ledger.events) or "Ready."

    def save(self, board, table):
        damage = table.position.damage
        return {"players": {n: as_data(each) | {"damage": damage[n]} for n, each in board.players.items()}}

    def describe(self, card):
        return [f"Power {card.power}"]


class Twin(Toy):
    """A second game with the same cards and no rulings."""

    id = "twin"
    name = "Twin"
    rulebook = Rulebook()


_GAMES = {"twin": Twin(), "toy": Toy()}


def _game(id):
    return _GAMES[id]


GAMES = Catalogue(tuple(_GAMES), _game)

HEAD = """game = "toy"
[cards.Axe]
power = 3
[players.Ann]
[players.Bo]
"""
TURN = """[[turn]]
player = "Ann"
target = "Bo"
cards = "Axe"
"""


def load(text, **options):
    return Loader(GAMES, **options).load(Document("board.toml", text))


def load_file(path, **options):
    return Loader(GAMES, **options).load(Document.read(path))
