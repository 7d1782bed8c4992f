"""A tiny game, so that the core is tested apart from any real one.

In a turn, `player` hits `target` with each of `cards`, or flips a coin for 1 damage.
"""

from pydantic import Field

from referee.core import envelope
from referee.core.envelope import BoardFile, Pile, each_copy
from referee.core.game import Game, Played
from referee.core.ledger import Ledger
from referee.core.loader import Catalogue, Loader
from referee.core.model import ByName, ByPlayer, Count, Many, Model, PlayerName, as_data
from referee.core.reading import Document
from referee.core.rules import Rulebook

BOOK = Rulebook()
HIT = BOOK.rule("hit", "A card deals its power.", "1")
NO_SELF = BOOK.rule("no-self-hit", "Nobody hits themselves.", "2")
HAND = BOOK.rule("hand-size", "A hand holds three cards at most.", "3")
DOUBLE = BOOK.ruling("hits-double", "Does a hit count twice?", {"no": "Once.", "yes": "Twice."}, "Plainer.")


class Card(envelope.Card):
    spellings = {"might": "power"}  # noqa: RUF012

    power: Count = Field(description="The damage that it deals.")


class Copy(envelope.Copy):
    figures: Card | None = Field(None, description="The card's own figures.")
    worn: bool = Field(False, description="Whether it has been used before.")


class Player(Model):
    damage: Count = Field(0, description="Damage taken so far.")
    hand: Pile[Copy] | None = Field(None, description="The cards held.")


class Expect(envelope.Expect):
    damage: ByPlayer[Count] | None = Field(None, description="Damage taken.")


class Turn(envelope.Turn):
    player: PlayerName = Field(description="Who hits.")
    target: PlayerName = Field(description="Who is hit.")
    cards: Many[Copy] = Field([], description="With what.")
    flip: bool = Field(False, description="Whether a coin is flipped for 1 more damage.")
    expect: Expect | None = Field(None, description="What must hold after this turn.")


class Board(BoardFile):
    players: ByName[Player] = Field(description="The players.")
    turn: list[Turn] = Field([], description="The turns.")
    expect: Expect | None = Field(None, description="What must hold at the end.")


class Toy(Game):
    id = "toy"
    name = "Toy"
    rulebook = BOOK
    board_model = Board
    card_model = Card

    def resolve(self, board, table):
        ledger = Ledger()
        damage = {name: player.damage for name, player in board.players.items()}
        for name, player in board.players.items():
            if player.hand is None:
                ledger.unchecked(HAND, "players", name, "hand")
            elif len(list(each_copy(player.hand))) > 3:
                ledger.foul(HAND, name, f"{name} holds too many cards.")
        ledger.close({"damage": dict(damage)}, "Ready.")
        for index, turn in enumerate(board.turn):
            if ledger.fouls:
                break
            ledger.open_turn()
            if turn.player == turn.target:
                ledger.foul(NO_SELF, turn.player, f"{turn.player} hits {turn.target}.")
            else:
                damage[turn.target] += self._hit(ledger, index, turn, table)
            ledger.close({"damage": dict(damage)}, f"{turn.target} has {damage[turn.target]} damage.")
        return Played(ledger, damage)

    def _hit(self, ledger, index, turn, table):
        step = ledger.step("hits", turn.player, "Hit", HIT, turn.target)
        for _, copy in each_copy(turn.cards):
            card = copy.figures or table.cards[copy.card]
            if copy.worn:
                step.skip(card.name, "worn", card.power)
            else:
                step.add("Power", card.power, card.name or "a card")
        if turn.flip:
            step.add("Coin", table.dice.pick(lambda: {0: 1, 1: 1}, ("turn", index), "no coin"), "coin")
        if table.readings[DOUBLE] == "yes":
            step.add("Double", step.total, "house rule")
        return step.total

    def save(self, board, state):
        players = board.players.items()
        return {"players": {name: as_data(player) | {"damage": state[name]} for name, player in players}}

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
