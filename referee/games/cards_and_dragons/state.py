"""The game as it stands, and the turn in progress."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

from referee.core.engine.ledger import Ledger, Outcome
from referee.core.engine.spread import Spread
from referee.core.errors import Key
from referee.core.files.library import Library
from referee.core.rules import Readings
from referee.games.cards_and_dragons.kit import Cards, Kit, kit_of
from referee.games.cards_and_dragons.schema.board import TOP_RANK, Board, Turn
from referee.games.cards_and_dragons.schema.cards import Card
from referee.games.cards_and_dragons.sums import Sums


class Fight(NamedTuple):
    damage: int | Spread
    """Where the dice are left out, the totals that lead to this result."""
    health: int | None
    killed: bool


class Play:
    """Its tables are replaced and never changed, so that `branch` can share them."""

    # What lasts for one turn. `begin` sets the first four, and the others back to these values.
    turn: Turn
    at: Key
    player: str
    rank: int
    drawn: Cards = ()
    """The monsters that the board lists for this turn."""
    kills: Cards = ()
    failure: str = ""
    """Why the player can go no further this turn."""
    by_chance: bool = False
    """Whether that failure came from dice left out. What was to follow is then a plan, and no foul."""
    penalized: frozenset[str] | None = None
    duel_won: bool | None = None
    gains: Mapping[str, Mapping[str, int]] = {}
    story: tuple[str, ...] = ()

    def __init__(self, board: Board, cards: Library[Card], readings: Readings) -> None:
        self.players = board.players
        self.cards = cards
        self.readings = readings
        self.ledger = Ledger()
        self.sums = Sums()
        self.kits: dict[str, Kit] = {}
        self.ranks: dict[str, int] = {}
        self.places: dict[str, int] = {}
        """For each player at rank 4. It is 0 where the board does not say."""
        self.beaten: dict[str, str] = {}
        for name, player in board.players.items():
            self.kits[name] = kit_of(name, player, cards)
            self.ranks[name] = player.rank
            if player.beaten:
                self.beaten[name] = player.beaten
        last = board.last_fight
        self.fight = None if last is None else Fight(last.damage, last.health, last.killed)

    def begin(self, index: int, turn: Turn) -> None:
        self.turn, self.at, self.player = turn, ("turn", index), turn.player
        self.rank = self.ranks[turn.player]
        if index:
            self.drawn = self.kills = self.story = ()
            self.failure, self.by_chance, self.gains = "", False, {}
            self.penalized = self.duel_won = None

    def branch(self) -> "Play":
        twin = object.__new__(Play)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def position(self) -> Hashable:
        """All that a later turn can depend on."""
        tables = (self.kits, self.ranks, self.places, self.beaten)
        return (self.fight, *(frozenset(table.items()) for table in tables))

    def playing(self) -> list[str]:
        return [name for name, rank in self.ranks.items() if rank < TOP_RANK]

    def winners(self) -> list[str]:
        first = 1 if 1 in self.places.values() else 0
        return sorted(name for name, place in self.places.items() if place == first)

    def outcome(self) -> Outcome:
        outcome: Outcome = {"rank": self.ranks}
        if self.places:
            left = self.playing()
            last = dict.fromkeys(left, len(self.ranks) if len(left) == 1 else 0)
            outcome["winners"] = self.winners()
            outcome["place"] = {name: (self.places | last)[name] for name in self.ranks}
        if self.fight:
            outcome["damage"], health, outcome["killed"] = self.fight
            if health is not None:
                outcome["health"] = health
        if self.penalized is not None:
            outcome["penalized"] = sorted(self.penalized)
        outcome.update(self.gains)
        return outcome


class Fork(NamedTuple):
    """A phase that cannot end without a roll that the board leaves out."""

    weights: Callable[[], Mapping[Any, int]]
    """Each result that the rules tell apart, with its ways."""
    then: Callable[[Play, Any], None]
    """Ends the phase with one result."""
    missing: Callable[[], tuple[Key, str]]
    """Where the roll belongs, and the message that asks for it."""
