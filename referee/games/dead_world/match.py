"""What every rule works with: the state, the ledger, and the names that the board uses."""

from collections.abc import Iterable, Sequence

from referee.core.engine.ledger import Ledger, Step
from referee.core.errors import BoardError, Key
from referee.core.files.validation import explain
from referee.core.legacy import Table
from referee.core.names import fold, listed, quoted, toml_key
from referee.core.rules import Rule
from referee.games.dead_world.schema.board import Board, Copy
from referee.games.dead_world.schema.cards import Card, Energy
from referee.games.dead_world.state import Piece, Purse, State, Unit


class Match:
    __slots__ = (
        "_pieces",
        "board",
        "cards",
        "counts_attacks",
        "dice",
        "events",
        "ledger",
        "payments",
        "readings",
        "state",
        "weighed_health",
    )

    def __init__(self, board: Board, table: Table[Card]) -> None:
        self.board = board
        self.cards, self.readings, self.dice = table
        self.ledger = Ledger()
        self.state = State()
        self.events: list[str] = []
        """How the turn's attacks went, for its summary."""
        self.weighed_health = False
        """Set by any rule whose effect depends on how much health is left. `futures` relies on it."""
        self.counts_attacks = True
        """Whether to note who has made a paid attack. `futures` does without where no ruling limits them."""
        self.payments: dict[tuple[Purse, str, Energy], list[Purse]] = {}
        """The ways of paying worked out so far, since a turn meets the same purse again and again."""
        self._pieces: dict[str | int, Piece] = {}

    def act(self, actor: str, title: str, rule: Rule, target: str = "", label: str = "") -> Step:
        """Open a step of the Action phase. With no `label`, it has no total to show."""
        return self.ledger.step("action", actor, title, rule, target, label)

    def piece(self, copy: Copy, at: Key) -> Piece:
        if copy.figures is None:
            return self.defined(copy.card or "", at)
        if id(copy) not in self._pieces:
            if not (copy.figures.name or copy.id):
                raise BoardError(at, 'this card has no name. Add: name = "NAME"')
            card = copy.figures if copy.figures.name else copy.figures.model_copy(update={"name": copy.id})
            self._pieces[id(copy)] = Piece(card)
        return self._pieces[id(copy)]

    def defined(self, name: str, at: Key) -> Piece:
        """The card that a library or the board defines under `name`."""
        entry = self.cards.find(name)
        if entry is None:
            raise BoardError(at, explain(self.cards.unknown(name)))
        if entry.key not in self._pieces:
            self._pieces[entry.key] = Piece(entry.card, entry.key)
        return self._pieces[entry.key]


def called(name: str, units: Sequence[Unit], at: Key) -> Unit | None:
    """The one unit with this label, or failing that with this card's name.

    A name that one on the battlefield answers to never means its twin in the graveyard.
    """
    folded = fold(name)
    namesakes = [unit for unit in units if fold(unit.name) == folded or folded in unit.piece.names]
    if len(namesakes) == 1:
        return namesakes[0]
    found = [unit for unit in namesakes if not unit.eliminated] or namesakes
    found = [unit for unit in found if fold(unit.name) == folded] or found
    if found and found[0].eliminated:
        return found[0]
    if len(found) > 1:
        choices = listed((f"{unit.owner}'s {quoted(unit.name)}" for unit in found), "or")
        raise BoardError(at, f'"{name}" could be {choices}. Name one, or give each its own id = "LABEL"')
    return found[0] if found else None


def missing(piece: Piece, at: Key, what: str, toml: str) -> BoardError:
    """The error for a figure that the answer depends on."""
    where = f"its definition under [{toml_key('cards', piece.key)}]" if piece.key else "it"
    return BoardError(at, f"the answer depends on {what} of {piece.name}. Add to {where}:\n{toml}")


def kind_of(piece: Piece, wanted: Iterable[str], at: Key) -> str:
    """Which of the `wanted` kinds a card is. If it is none of them, the kind that it is."""
    fitting = [kind for kind in wanted if kind in piece.card.kinds]
    if len(fitting) > 1:
        raise missing(piece, at, "the kind", f"kind = {listed(map(quoted, fitting), 'or')}")
    return (fitting or piece.card.kinds)[0]


def require_kind(piece: Piece, wanted: Sequence[str], at: Key) -> str:
    kind = kind_of(piece, wanted, at)
    if kind not in wanted:
        raise BoardError(at, f"{piece.name} is of kind {kind}: only {listed(wanted, 'or')} cards go here")
    return kind
