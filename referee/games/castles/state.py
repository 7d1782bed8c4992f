"""The table as a game goes on."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from referee.core import limits
from referee.core.engine.ledger import Ledger, Step
from referee.core.errors import BoardError, Key
from referee.core.legacy import Table
from referee.core.names import fold, quoted
from referee.games.castles.schema.board import CastlesBoard, Held
from referee.games.castles.schema.cards import CastlesCard, Kind, Power

CASTLE, CHAMPION, NONE = "castle", "champion", "none"
"""The words that stand for a target without naming it."""
SUPPORT = "support"
"""Any unit zone."""


class Piece:
    """One physical card."""

    __slots__ = (
        "at",
        "boosts",
        "card",
        "copy",
        "full",
        "id",
        "key",
        "kind",
        "left",
        "names",
        "powers",
        "zone",
    )

    def __init__(self, copy: Held, card: CastlesCard, at: Key, kind: Kind | None = None) -> None:
        self.copy, self.card, self.at, self.id = copy, card, at, copy.id
        self.key = fold(copy.card or card.name) or (repr(card.written()) if card.model_fields_set else "")
        """Equal for copies of one card, and empty for a card that the board does not name."""
        self.names = {fold(name) for name in (copy.card, card.name, *card.aliases) if name}
        self.kind = card.kind or kind
        self.powers = card.all_powers(self.kind)
        self.full = self.left = card.health
        """`left` is its own health, before bonuses. It goes below zero where damage outruns it."""
        self.zone: str | None = None
        """A support's zone, if the board says. Off the field, `SUPPORT` marks one that was lost."""
        self.boosts: list[tuple[str, Power]] = []
        """Bonuses that end with the turn, each with its source."""

    @property
    def name(self) -> str:
        return self.card.name or self.id or self.label

    @property
    def label(self) -> str:
        """What tells it from its twins."""
        return self.id or self.card.name or self.kind or "card"

    def answers_to(self, name: str) -> bool:
        folded = fold(name)
        return folded in self.names or (self.id is not None and fold(self.id) == folded)

    def likeness(self) -> tuple[object, ...]:
        """Equal for pieces that no fight tells apart."""
        return self.card, self.left, self.full, self.boosts

    def lacks(self, figure: str, why: str, value: str = "NUMBER") -> BoardError:
        where = f"[cards.{quoted(self.copy.card)}]" if self.copy.card else "its table"
        return BoardError(self.at, f"{why}, so its {figure} is needed. Add to {where}:\n{figure} = {value}")


class Side:
    """One player's cards and magic. What the board leaves out is None, and is not tracked."""

    enemy: "Side"

    def __init__(self, name: str, castle: Piece) -> None:
        self.name = name
        self.castle = castle
        self.champion: Piece | None = None
        self.units: list[Piece] = []
        self.equipment: list[Piece] = []
        self.sepulchre: list[Piece] = []
        self.voidweb: list[Piece] = []
        self.magic: int | None = None
        self.hand: list[Piece] | None = None
        self.grimoire: list[Piece] | None = None
        self.unseen = 0
        """How many cards of `grimoire` are in hand, with nobody having said which."""
        self.to_invoke: Counter[str] = Counter()
        """The cards that the rest of the board invokes, by key."""
        self.asked: dict[int, dict[str, str]] = {}
        """For each turn still to close, the cards that an `expect.holds` asks about: name to key."""
        self.draws: list[Piece] | None = None
        """The draws that this turn names, and that are still to come."""

    def army(self) -> list[Piece]:
        return [self.champion, *self.units] if self.champion else self.units

    def fielded(self) -> list[Piece]:
        return [self.castle, *self.army(), *self.equipment]

    def cards(self) -> Iterator[Piece]:
        """Every known card of the player's grimoire, wherever it is now."""
        for pile in (self.army(), self.equipment, self.hand, self.grimoire, self.sepulchre, self.voidweb):
            yield from pile or ()

    def title(self, piece: Piece) -> str:
        if piece is self.champion and not (piece.id or piece.card.name):
            return f"{self.name}'s champion"
        return f"{self.name}'s {piece.label}"

    def put(self, pile: list[Piece], piece: Piece) -> None:
        if len(pile) >= limits.CARDS_IN_PILE:
            raise BoardError(piece.at, limits.TOO_MANY_CARDS)
        pile.append(piece)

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


class Hit(NamedTuple):
    side: Side
    target: Piece
    step: Step


class Declined(NamedTuple):
    """Where a combat stood when a player gave up an attack. `best` searches on from there."""

    attack: int
    position: tuple[object, ...]
    options: list[str]
    """The supports that could have been hit, with one for all that are alike."""


class Match:
    """Both sides, and everything that the rules consult and write to."""

    def __init__(
        self, board: CastlesBoard, table: Table[CastlesCard], sides: list[Side], attacker: str
    ) -> None:
        self.board, self.table, self.sides = board, table, sides
        sides[0].enemy, sides[1].enemy = sides[1], sides[0]
        self.ledger = Ledger()
        self.attacker = self.side(attacker)
        self.coin_known = True
        """False while `attacker` is only assumed, in which case no outcome names it."""
        self.winners: list[str] = []
        self.at: Key = ()
        """The key of the turn being played."""
        self.named: dict[Key, Piece] = {}
        """The card that each name in a turn stands for."""
        self.hits: list[Hit] = []
        """This turn's hits, in combat or by effects."""
        self.declined: dict[str, Declined] = {}
        self.assumed: set[str] = set()
        """The players who had a choice of targets this turn, made none, and so hit the castle."""

    def side(self, name: str) -> Side:
        return next(side for side in self.sides if side.name == name)


def unnamed(at: Key, kind: Kind | None = None) -> Piece:
    """A card of which the board says nothing."""
    return Piece(Held.model_construct(), CastlesCard.model_construct(), at, kind)
