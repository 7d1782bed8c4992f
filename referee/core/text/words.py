"""What a game adds to `calc`, `compare` and `play`: its words. Its `text.words` module exports `WORDS`.

Words become a board's data and nothing else, so that typing a thing and writing it down get one verdict.
Each method raises `Refused` or `Ambiguous`, or `Missing` with the kind "figures" for a card that is unknown.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Generic, NamedTuple

from referee.core.engine.ledger import Outcome, Step
from referee.core.engine.position import AnyTable, PositionT, Table
from referee.core.errors import Missing
from referee.core.files.library import CardT, Library
from referee.core.text.errors import Refused
from referee.core.text.lexicon import Lexicon

ATTACKER, TARGET = "Attacker", "Target"
"""The players of `calc`'s board."""
Data = dict[str, Any]
"""A TOML table."""
Chances = Sequence[tuple[Outcome, Fraction]]
"""Each way in which the dice can end a board, with its chance."""
Replay = Iterable[tuple[AnyTable, Any]]
"""A turn as it is played again: each move, with the table as it stands before that move."""


class Question(NamedTuple):
    """What `calc` was asked. With only `plays`, that may be one sentence that holds all the rest."""

    plays: Sequence[str] = ()
    attacker: Sequence[str] = ()
    target: Sequence[str] = ()
    reply: Sequence[str] = ()
    extras: Mapping[str, Sequence[str]] = {}
    """The options that only some games take, where given: "--with", "--in-force", "--swap", "--round"..."""
    seeks_attacker: bool = False
    """Whether the attacker's cards are yet to be found, as for `build`."""

    @property
    def texts(self) -> list[str]:
        """Of the two players and their plays."""
        return [*self.attacker, *self.target, *self.plays, *self.reply]

    def mapped(self, change: Callable[[str], str]) -> "Question":
        """With each of its texts changed."""
        plays, attacker, target, reply = ([change(text) for text in texts] for texts in self[:4])
        extras = {option: [change(text) for text in texts] for option, texts in self.extras.items()}
        return Question(plays, attacker, target, reply, extras, self.seeks_attacker)


class Read(NamedTuple):
    """A play of `compare`, and the board that it makes with the options."""

    typed: str
    board: Data


class Entry(NamedTuple):
    """What a line at the prompt adds to the board."""

    turn: Data
    """A whole `[[turn]]` table."""
    continues: bool = False
    """Whether it is the board's last turn with more in it, and so takes its place."""
    rest: str = ""
    """The words of the line that are about a later turn."""
    waiting: Data | None = None
    """The table to write in place of `turn`, if a roll that it lacks may come in a later line."""
    is_adjustment: bool = False
    is_restated: bool = False
    """Whether the line only says what the last has done already, and so is no line for `undo`."""
    joined: Data | None = None
    """The last turn with `turn` in it, where the line could also be the rest of that one."""


class Count(NamedTuple):
    """A figure of the score, which a player may state: `bo is at 21`."""

    player: str
    card: str
    """Empty for one of the player's own."""
    unit: str
    """One of "damage", "health", "hand", "deck" and "magic"."""
    amount: int
    word: str = ""
    """What `adjust` calls it, if not by its unit."""


class Words(ABC, Generic[PositionT, CardT]):
    extras: ClassVar[tuple[str, ...]] = ()
    """The keys of `Question.extras` that the game reads. `calc` refuses the others."""
    plays: ClassVar[Sequence[str]] = ()
    """The plays that are no card, for the shell to complete."""
    players: ClassVar[int] = 2
    """How many must be seated before the first turn."""
    most_players: ClassVar[int] = 2
    is_line_a_turn: ClassVar[bool] = False
    """Whether all players' plays come on one line, so that a line cannot be read a part at a time."""
    examples: ClassVar[Mapping[str, str]]
    """Whole lines for the prompt's help: "seat", "card", "turn" and "adjust", then any of the game's own."""
    sample_game: ClassVar[Sequence[str]] = ()
    """Lines of each kind, which the prompt plays unseen so that all is loaded before it is needed."""

    @abstractmethod
    def board(self, question: Question, cards: Library[CardT]) -> Data:
        """The board that `calc` rules on: `players`, `turn` and any other key of the game's.

        Where a roll is left out, its `expect` is what the odds are of.
        """

    @abstractmethod
    def advice(self, missing: Missing, board: Data) -> str:
        """The words to add to `calc`, for what its board lacks."""

    def result(self, outcome: Outcome, board: Data) -> str:
        """A result of the dice on `calc`'s board, or its `expect`, in a few words. Empty for its keys."""
        return ""

    def foreword(
        self, table: Table[PositionT, CardT], outcomes: Chances, damage: Mapping[int, Fraction], board: Data
    ) -> str:
        """What `calc` says before its chance. `table` is after one of the ways in which the dice can fall."""
        return ""

    def example_figures(self, missing: Missing) -> str:
        """Figures such as an unknown card might have, as `card` takes them."""
        return self.examples["card"].partition(":")[2].strip()

    @abstractmethod
    def damage(self, outcome: Outcome) -> int:
        """What the attacker of `calc`'s board dealt, for `compare`."""

    def dealt(self, outcome: Outcome, steps: Sequence[Step]) -> int:
        """The same where there were no dice, for a game whose outcome does not hold it."""
        return self.damage(outcome)

    def makes_damage(self, step: Step) -> bool:
        """Whether a step's lines bear on that damage, so that `compare` shows how they differ."""
        return step.label == "Damage" and step.actor != "Target"

    def in_place(self, other: Read, first: Read, given: Callable[[], Data]) -> Data:
        """The board for an `--or` of `compare`, with any fighters that it takes from the `first` play.

        `given` reads the options with no play.
        """
        return other.board

    def has_target(self, board: Data) -> bool:
        """False where the question said nothing of one, so that `calc`'s board has a stand-in."""
        return True

    def each(self, kind: str, cards: Library[CardT]) -> list[str]:
        """The cards that `each KIND` stands for in `compare`, as words."""
        raise Refused(f'"each {kind}" names no kind of card in this game')

    @abstractmethod
    def card(self, name: str, figures: str) -> Data:
        """A card's definition, from `--card "NAME: FIGURES"` or `card NAME: FIGURES`."""

    @abstractmethod
    def seat(self, name: str, text: str, cards: Library[CardT], board: Data) -> Data:
        """What `seat NAME: TEXT` adds to `board`: each player that it changes, and any top-level key."""

    @abstractmethod
    def turn(self, text: str, table: Table[PositionT, CardT], last: Data | None) -> Entry:
        """Any line that is no command. `table` stands after the last turn, which `last` is if it may grow."""

    @abstractmethod
    def adjust(self, player: str, text: str, table: Table[PositionT, CardT], last: Data | None) -> Entry:
        """`adjust PLAYER: TEXT`: what a card did that the referee cannot express."""

    @abstractmethod
    def moves(self, table: Table[PositionT, CardT], player: str, last: Data | None) -> Iterable[str]:
        """The engine's legal moves for a player's next line, each as a line that `turn` accepts."""

    @abstractmethod
    def score(self, table: Table[PositionT, CardT]) -> list[str]:
        """Where the game stands, then each player: "Round 1, turn 1", "Ann 10 (2 cards)"."""

    @abstractmethod
    def vocabulary(self, command: str, cards: Library[CardT]) -> Iterable[str]:
        """What Tab offers after "seat", "card" or "adjust", and in a "turn" beside the legal moves."""

    def totals(self, table: Table[PositionT, CardT], player: str) -> str:
        """What a player's cards add up to, for `score NAME`."""
        return ""

    def counts(self, table: Table[PositionT, CardT]) -> Iterable[Count]:
        """Those that are known. Of a player or a card, the first is the one meant where no unit is given."""
        return ()

    def known_names(self, table: Table[PositionT, CardT]) -> Iterable[str]:
        """What is on the table besides the players, and so is known despite a slip."""
        return ()

    def idioms(self, command: str) -> Lexicon | None:
        """How else people put a "seat", "card", "turn" or "adjust", for a line that is not understood."""
        return None

    def additions(self, replay: Replay, player: str, last: Data) -> Iterable[str]:
        """The legal moves that a line could still put into the midst of the last turn."""
        return ()

    def open_ended(self, move: Any) -> Any:
        """A move of the replay for `additions`, without any promise that none will follow it."""
        return move

    def reopened(
        self, before: Table[PositionT, CardT], turn: Any, is_first: bool
    ) -> Table[PositionT, CardT] | None:
        """Where `moves` are made, if the last turn was played as complete but still waits for its plays."""
        return None

    def check_not_said(self, line: str, last: str) -> None:
        """Raises `Repeated` if a line only tells the other half of what the `last` line has done."""
        return

    def hint(self, table: Table[PositionT, CardT], last: Data) -> str:
        """What a newcomer may have missed about the turn just typed. The prompt gives each hint once."""
        return ""

    def is_news(self, step: Step) -> bool:
        """Whether a step earns a line in the prompt's answer. `why` shows them all."""
        return True
