"""The state of play. Its parts never change, so that positions can share them."""

from collections.abc import Hashable, Iterator
from typing import Any, Literal, NamedTuple

from referee.core.engine import position
from referee.core.engine.counts import Counts
from referee.core.engine.ledger import Step
from referee.core.engine.piles import Pile
from referee.core.rules import Rule
from referee.games.dead_world.engine.moves import Attack, Gather, Ref, Use
from referee.games.dead_world.engine.pieces import CardMove, Piece, Pieces
from referee.games.dead_world.schema.cards import Card

PLOTS = ("north", "south")
PLACES = (*PLOTS, "setting")
"""Where a Location can lie. The Setting holds the Defending Location."""
TALLIES = ("damage", "gathered", "spent")
"""The totals of the turn's player. Rules add to them, and never read them."""


class Unit(NamedTuple):
    """A character or a wild animal, apart from its health."""

    owner: str
    name: str
    piece: Piece
    max_health: int | None
    wild: bool = False
    own_tank: bool = False
    """Whether it is a Tank without its items."""
    spot: str = "row"
    attached: Pieces = ()
    bleeding: bool = False
    knocked_out: bool = False
    wakes_in: int | None = None
    speed_change: int = 0
    track_health: bool = True
    active: bool = False
    eliminated: bool = False
    moved: bool = False
    countered: bool = False
    """Whether a counter has knocked it out this turn."""
    attacks: frozenset[CardMove] = frozenset()
    """The moves that it has attacked with this turn."""

    @property
    def ref(self) -> Ref:
        return self.owner, self.name

    @property
    def pieces(self) -> Pieces:
        return (self.piece, *self.attached)

    @property
    def moves(self) -> list[CardMove]:
        return [each for piece in self.pieces for each in piece.moves] if self.attached else self.piece.moves

    @property
    def tank(self) -> bool:
        return self.own_tank or (bool(self.attached) and any(piece.card.tank for piece in self.attached))

    def fallen(self) -> "Unit":
        """As it lies in the graveyard, with no status and nothing attached."""
        return Unit(self.owner, self.name, self.piece, self.max_health, self.wild, eliminated=True)


class Plot(NamedTuple):
    piece: Piece | None = None
    stock: Pieces = ()
    loot: Pieces = ()
    materials: Pieces = ()
    grown: int = 0


class Source(NamedTuple):
    """An untapped card that supplies energy."""

    bearer: str
    """The character that it is attached to; empty for the pool."""
    piece: Piece
    energy: int | None


class Untapped(NamedTuple):
    """What is left after one way of paying the costs so far."""

    sources: tuple[tuple[Source, int], ...]
    """Each with how many like it there are."""
    doubt: Piece | None = None
    """A card that this way needs to do more than the board says it can."""


class Player(NamedTuple):
    """One player's cards, apart from units. None stands for what the board does not track."""

    pool: Pieces | None
    items: tuple[tuple[Piece, bool], ...] | None
    """Each unattached item, and whether it is active."""
    north: Plot | None
    south: Plot | None
    setting: Plot | None
    hand: Pile[Piece]
    gained: Pieces
    """The cards in hand that came from the side deck."""
    deck: Pile[Piece]
    side_deck: Pile[Piece]
    graveyard: Pieces
    burned: Pieces
    lists_characters: bool
    untapped: frozenset[Untapped] | None = None
    """None while nothing is tapped."""

    def plot(self, spot: str) -> Plot | None:
        plot: Plot | None = getattr(self, spot) if spot in PLACES else None
        return plot

    def plots(self) -> Iterator[tuple[str, Plot]]:
        """Those that the board tracks, each with its place."""
        for spot in PLACES:
            if plot := getattr(self, spot):
                yield spot, plot


class Played(NamedTuple):
    """A card of this turn's Play phase."""

    piece: Piece
    kind: str
    from_side_deck: bool
    on_plot: bool


class Pending(NamedTuple):
    """An action that waits for a die, a defence or a card."""

    awaits: Literal["roll", "defence", "defence-roll", "card"]
    action: Attack | Use | Gather
    move: CardMove | None = None
    need: int | None = None
    """The highest roll that succeeds. None where the roller's Speed is not given."""
    shield: CardMove | None = None
    hit: bool = False


class Setup:
    """What holds for the whole game."""

    def __init__(self, mode: str | None, full: bool, side_decks: bool) -> None:
        self.mode, self.full, self.side_decks = mode, full, side_decks
        self.conditions: Piece | None = None
        self.pieces: dict[int, Piece] = {}
        """By the identity of their definitions, as they are first needed."""
        self.entries: dict[Ref, tuple[str | int, ...]] = {}
        """Where the board lists each unit that it starts with."""


class Position:
    __slots__ = (
        "attacker",
        "counts",
        "dice",
        "number",
        "pending",
        "phase",
        "played",
        "player",
        "players",
        "setup",
        "units",
        "winner",
    )

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.players: dict[str, Player] = {}
        self.units: dict[Ref, Unit] = {}
        self.counts = Counts()
        """`TALLIES`, and by its `Ref` the health of each unit that has one given."""
        self.counts.values = dict.fromkeys(TALLIES, 0)
        self.phase: Literal["skirmish", "between", "play", "action"] = "between"
        self.player = ""
        """Whose turn it is, or between turns, whose it was."""
        self.number: int | None = None
        self.played: tuple[Played, ...] = ()
        self.pending: Pending | None = None
        self.dice: frozenset[tuple[str, int]] = frozenset()
        """The dice that each has chosen for the Skirmish."""
        self.attacker: str | None = None
        self.winner: str | None = None

    def copy(self) -> "Position":
        twin = Position.__new__(Position)
        twin.players, twin.units, twin.counts = self.players.copy(), self.units.copy(), self.counts.copy()
        twin.setup, twin.phase, twin.player, twin.number = self.setup, self.phase, self.player, self.number
        twin.played, twin.pending, twin.dice = self.played, self.pending, self.dice
        twin.attacker, twin.winner = self.attacker, self.winner
        return twin

    def key(self) -> Hashable:
        turn = (self.phase, self.player, self.number, self.played, self.pending)
        cards = (*self.players.values(), *self.units.values(), *self.counts.values.values())
        return turn, cards, self.dice, self.attacker, self.winner

    def opponent(self, player: str) -> str:
        """Empty on a board with one mat."""
        for other in self.players:
            if other != player:
                return other
        return ""

    def standing(self, player: str, wild: bool = False) -> list[Unit]:
        """A player's characters on the battlefield, or else the animals on that mat."""
        return [u for u in self.units.values() if u.owner == player and u.wild == wild and not u.eliminated]

    def change(self, unit: Unit, **changes: Any) -> Unit:
        ref = unit.ref
        changed = self.units[ref] = self.units[ref]._replace(**changes)
        return changed

    def change_player(self, player: str, **changes: Any) -> None:
        self.players[player] = self.players[player]._replace(**changes)

    def change_plot(self, player: str, spot: str, **changes: Any) -> None:
        self.change_player(player, **{spot: (self.players[player].plot(spot) or Plot())._replace(**changes)})


Table = position.Table[Position, Card]


def act(table: Table, actor: str, title: str, rule: Rule, target: str = "", label: str = "") -> Step:
    """Open a step of the Action phase. With no `label`, it has no total to show."""
    return table.ledger.step("action", actor, title, rule, target, label)


def open_step(table: Table, actor: str, title: str, rule: Rule) -> Step:
    """The step of the action that waits. A ledger that began since then gets a new one."""
    return table.ledger.steps[-1] if table.ledger.steps else act(table, actor, title, rule)


def exercise(table: Table, piece: Piece, power: str) -> None:
    """Note that one of a card's powers, named by its key, has applied."""
    table.ledger.exercise(piece.card)
    table.ledger.exercise(piece.card.powers[power])


def takes_part(table: Table, unit: Unit) -> None:
    """Note that a unit's card, and those that it carries, have counted for something."""
    for piece in unit.pieces:
        table.ledger.exercise(piece.card)


def place(spot: str) -> str:
    return spot if spot == "row" else spot.title()
