"""The coin and the draws: what a board says of them, and what it leaves to chance."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial

from referee.core.boards.game import Unrolled
from referee.core.engine.ledger import FoulPlay
from referee.core.errors import BoardError, Key, Missing
from referee.core.names import plural
from referee.core.schema.common import each_copy
from referee.games.castles import rules
from referee.games.castles.engine import hands, order
from referee.games.castles.engine.moves import Draw, Move
from referee.games.castles.engine.pieces import Piece
from referee.games.castles.engine.position import Player, Table
from referee.games.castles.schema.board import Board, Expect, Named
from referee.games.castles.script.start import find_card, piece_of

Moves = Iterator[Move | Unrolled[Move]]


class Draws:
    """The draws that a board names, dealt out as the rules call for them."""

    def __init__(self) -> None:
        self.named: dict[str, deque[tuple[Named, Key]]] = {}

    def add(self, name: str, copies: Sequence[Named], at: Key) -> None:
        self.named[name] = deque((copy, (*at, index)) for index, copy in each_copy(copies))

    def copy(self) -> "Draws":
        twin = Draws()
        twin.named = {name: named.copy() for name, named in self.named.items()}
        return twin

    def due(self, table: Table) -> Moves:
        while player := order.drawing(table.position):
            if (named := self.named.get(player.name)) is None:
                yield Draw(player.name)
                continue
            taken = [named.popleft() for _ in range(min(len(named), hands.drawable(player)))]
            cards = (card_of(table, player, copy, at) for copy, at in taken)
            yield Draw(player.name, tuple(card if card.key else None for card in cards))

    def account_for_rest(self, table: Table) -> None:
        for name, named in sorted(self.named.items()):
            if not named:
                continue
            cards = plural(len(named), "card")
            if table.position.players[name].hand.counted and not table.position.winners:
                raise FoulPlay(rules.DRAW, name, f"{name} draws {cards} too many")
            reason = "the game is over" if table.position.winners else "the hand is not counted"
            table.ledger.step("replenish", name, "unused draws", rules.DRAW, label="").skip(cards, reason)


def opening(board: Board, table: Table) -> Moves:
    draws = Draws()
    for name, player in board.players.items():
        if player.draws is not None:
            draws.add(name, player.draws, ("players", name, "draws"))
    expects = (board.expect_at_start, board.expect, *(turn.expect for turn in board.turn))
    asked = any(expect and expect.attacker for expect in expects)
    yield from draws.due(table)
    draws.account_for_rest(table)
    if table.position.attacker is None and (asked or table.position.stage == "tiebreak"):
        yield coin(table, ("attacker",))
    yield from looks_for(board.expect_at_start, table)
    if not board.turn:
        yield from looks_for(board.expect, table)


def coin(table: Table, key: Key) -> Unrolled[Move]:
    names = sorted(table.position.players)
    return Unrolled(lambda: Missing(key, "the outcome depends on who is the attacker", "roll", names))


def looks_for(expect: Expect | None, table: Table) -> Moves:
    """Settle what an `expect.holds` asks about."""
    for name, cards in sorted((expect.holds or {}).items()) if expect else ():
        player = table.position.players[name]
        for card in sorted(cards):
            key = table.position.watched[name][card]
            yield from look(player, key)
            if hands.holds(player, key) is None:
                message = f"whether {name} holds {card} depends on cards that the board does not name"
                raise BoardError(("players", name), f"{message}. List them in `hand` and `grimoire`")


def look(player: Player, key: str) -> Moves:
    looks: dict[Move, int] = dict(hands.looks(player, key).items())
    if len(looks) > 1:
        yield Unrolled(partial(hands.unnamed_draw, player, key), lambda: looks)
    else:
        yield from looks


def card_of(table: Table, player: Player, copy: Named, at: Key) -> Piece:
    if copy.card is None:
        return piece_of(copy, table.cards, at)
    return find_card(player, table.cards, copy.card, at, copy.id)
