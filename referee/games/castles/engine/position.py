"""The state of play."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, NamedTuple

from referee.core import limits
from referee.core.engine import position
from referee.core.engine.piles import Pile
from referee.core.errors import BoardError, Key
from referee.core.names import fold
from referee.games.castles.engine.pieces import CASTLE, CHAMPION, NONE, Piece
from referee.games.castles.schema.cards import Card

Stage = Literal["start", "invoking", "combat", "replenishment", "tiebreak"]


class Layout(NamedTuple):
    """The zones of each side. What is None is not known, and is not checked."""

    units: int | None
    equipment: int | None
    links: Mapping[str, frozenset[str]] | None
    """The neighbours of the champion zone and of each unit zone."""


class Unseen(NamedTuple):
    """Cards that were drawn from the grimoire, with nobody having said which."""

    size: int
    excluded: frozenset[str]
    """The keys of the cards that are known not to be among them."""
    last_draw: tuple[Key, int]
    """Where the board could name the latest of them, and how many those were. Only errors read this."""


class Excess(NamedTuple):
    damage: int
    health: int
    victim: str

    @property
    def amount(self) -> int:
        return self.damage - self.health


@dataclass(slots=True, eq=False)
class Player:
    name: str
    castle: Piece
    champion: Piece | None
    units: list[Piece]
    equipment: list[Piece]
    sepulchre: tuple[Piece, ...]
    voidweb: tuple[Piece, ...]
    magic: int | None
    """None where it is not tracked."""
    hand: Pile[Piece]
    grimoire: Pile[Piece]
    """In no order, and with the cards that are `unseen` still in it."""
    unseen: tuple[Unseen, ...] = ()
    """Oldest first. Each has all the exclusions of those after it."""
    due: int = 0
    """How many cards the player is about to draw."""
    has_invoked: bool = False
    """Whether the player's invoking phase of this turn is over."""
    excess: Excess | None = None
    targets: tuple[str, ...] = ()
    """Those chosen so far in this combat. The latest lies face down until the other player's is in."""
    slain: tuple[Piece, ...] = ()
    """The cards lost in this combat."""
    damage: int | None = None
    """All that the player's cards have taken, where it is counted. Excess counts where it ends up."""
    enemy: "Player" = field(init=False, repr=False)

    def copy(self) -> "Player":
        return Player(
            self.name, self.castle.copy(), self.champion and self.champion.copy(),
            [unit.copy() for unit in self.units], [piece.copy() for piece in self.equipment],
            self.sepulchre, self.voidweb, self.magic, self.hand, self.grimoire, self.unseen, self.due,
            self.has_invoked, self.excess, self.targets, self.slain, self.damage,
        )  # fmt: skip

    def key(self) -> Hashable:
        return (
            self.name,
            self.castle.likeness(),
            self.champion and (self.champion.id, self.champion.moved, self.champion.likeness()),
            frozenset([(unit.label, unit.zone, unit.moved, unit.likeness()) for unit in self.units]),
            *map(_contents, (self.equipment, self.sepulchre, self.voidweb)),
            *((pile.size, _contents(pile.known)) for pile in (self.hand, self.grimoire)),
            tuple(unseen[:2] for unseen in self.unseen),
            self.damage,
            (self.magic, self.due, self.has_invoked, self.excess and self.excess.amount, len(self.targets)),
        )

    @property
    def hand_size(self) -> int | None:
        return None if self.hand.size is None else self.hand.size + self._unseen

    @property
    def grimoire_size(self) -> int | None:
        return None if self.grimoire.size is None else self.grimoire.size - self._unseen

    @property
    def _unseen(self) -> int:
        return sum(unseen.size for unseen in self.unseen)

    def may_afford(self, card: Piece) -> bool:
        """True too where the magic or the cost is not known."""
        return self.magic is None or (card.card.number or 0) <= self.magic

    def army(self) -> list[Piece]:
        return [self.champion, *self.units] if self.champion else self.units

    def fielded(self) -> list[Piece]:
        return [self.castle, *self.army(), *self.equipment]

    def cards(self) -> Iterator[Piece]:
        """Every known card of the player's grimoire, wherever it is now."""
        yield from (*self.army(), *self.equipment, *self.hand.known, *self.grimoire.known)
        yield from (*self.sepulchre, *self.voidweb, *(piece for unit in self.units for piece in unit.carried))

    def title(self, piece: Piece) -> str:
        if piece is self.champion and not (piece.id or piece.card.name):
            return f"{self.name}'s champion"
        return f"{self.name}'s {piece.label}"

    def check_ids(self, *newcomers: Piece) -> None:
        ids: set[str] = set()
        for piece in (*self.fielded(), *newcomers):
            if piece.id and fold(piece.id) in ids:
                raise BoardError(piece.at, f'two of {self.name}\'s cards have the id "{piece.id}"')
            ids.add(fold(piece.id or ""))

    def number_units(self) -> None:
        """Give an id to each support whose name alone would not find it: `Archer 2`, `unit 1`."""
        taken = Counter([CASTLE, CHAMPION, NONE, *(fold(piece.label) for piece in self.fielded())])
        names = Counter(piece.key for piece in self.units)
        numbers: dict[str, Iterator[int]] = {}
        for unit in self.units:
            if not unit.id and (not unit.card.name or taken[fold(unit.label)] > 1 or names[unit.key] > 1):
                ids = (f"{unit.label} {number}" for number in numbers.setdefault(unit.label, count(1)))
                unit.id = next(id for id in ids if fold(id) not in taken)
                taken[fold(unit.id)] += 1


@dataclass(slots=True, eq=False)
class Position:
    players: dict[str, Player]
    layout: Layout
    attacker: str | None
    """None until somebody says how the coin fell. Either player may then invoke first."""
    watched: Mapping[str, Mapping[str, str]]
    """For each player, the cards of which the outcome says whether they are in hand: name to key."""
    stage: Stage = "start"
    turns: int = 0
    """How many have been played to their end."""
    pass_number: int = 0
    choosing: tuple[str, ...] = ()
    """Who is invoking, or who has yet to choose a target in this pass."""
    winners: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        first, second = self.players.values()
        first.enemy, second.enemy = second, first

    def copy(self) -> "Position":
        players = {name: player.copy() for name, player in self.players.items()}
        return Position(
            players, self.layout, self.attacker, self.watched, self.stage, self.turns, self.pass_number,
            self.choosing, self.winners,
        )  # fmt: skip

    def key(self) -> Hashable:
        face_down = [player.targets[-1:] for player in self.by_name() if player.name not in self.choosing]
        return (
            *(player.key() for player in self.by_name()),
            tuple(face_down) if self.stage == "combat" else (),
            (self.attacker, self.stage, self.pass_number, self.choosing, self.winners),
        )

    def by_name(self) -> list[Player]:
        """The players in an order that does not depend on their seats."""
        return [self.players[name] for name in sorted(self.players)]


Table = position.Table[Position, Card]


def check_size(size: int, at: Key) -> None:
    """Refuse a pile that no board could hold, and that could therefore not be saved."""
    if size > limits.CARDS_IN_PILE:
        raise BoardError(at, limits.TOO_MANY_CARDS)


def _contents(pieces: Iterable[Piece]) -> Hashable:
    return tuple(sorted([(piece.figures, piece.id or "", piece.zone or "") for piece in pieces]))
