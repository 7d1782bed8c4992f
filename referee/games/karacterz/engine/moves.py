"""Everything that a player, or the table as a whole, can do. An `at` is its place on a board, for errors."""

from collections.abc import Mapping
from typing import NamedTuple

from referee.core.errors import Key
from referee.games.karacterz.engine.piles.cards import Name

_NONE_GIVEN = (None,) * 7


class Play(NamedTuple):
    """An action, or a power that is added to an attack."""

    player: str
    name: Name
    """A combat card, an equipped card, or a Half or Full action."""
    at: Key = ()
    added: "tuple[Play, ...] | None" = None
    """The powers added to it. None leaves that for a decision of its own, once all have revealed."""
    is_last: bool = False
    """Its player says beforehand that nothing is to follow, and so is not asked."""
    target: str | None = None
    choose: str | None = None
    discard: Name | None = None
    draws: tuple[Name, ...] | None = None
    place: str | None = None
    owner: str | None = None
    power: int | None = None
    hidden: bool | None = None
    forced: bool = False
    """It only spells out an attack that has been set off, which a board need not list."""

    @property
    def has_choices(self) -> bool:
        """Whether any field from `choose` to `hidden` is given."""
        return self[6:13] != _NONE_GIVEN


class Pass(NamedTuple):
    """No action, or no further one. A repeat, or an attack that has been set off, still happens."""

    player: str
    at: Key = ()


class Add(NamedTuple):
    """The powers for an attack that has just been revealed."""

    player: str
    added: tuple[Play, ...] = ()


class Aim(NamedTuple):
    """A new choice for an equipped card's Automatic power."""

    name: Name
    choose: str | None
    weapon: str | None = None
    at: Key = ()


class Draw(NamedTuple):
    """A player's start of a round: the new hand, then Automatic powers."""

    player: str
    cards: tuple[Name, ...] | None = None
    """What is drawn, where the deck does not say."""
    aims: tuple[Aim, ...] = ()


class Reveal(NamedTuple):
    player: str


class Swap(NamedTuple):
    """Trade a card in use for the Hidden Item. Naming the Hidden Item itself puts it in a free hand."""

    player: str
    name: Name


class Agree(NamedTuple):
    """Two players agree to attack a third in this turn."""

    players: tuple[str, ...]
    target: str

    def mate_of(self, name: str) -> str:
        return self.players[self.players[0] == name]


class Announce(NamedTuple):
    """A player says that an attack is to come as a follow-up, so that a teammate's can wait for it."""

    player: str
    target: str


class Mercy(NamedTuple):
    players: tuple[str, ...]


# What the scorekeeper says. These are nobody's choice, so no list of legal moves has them.


class BeginTurn(NamedTuple):
    """The last turn's record is put away. Any other move does that too."""


class Priority(NamedTuple):
    """Who gets a card that two players want."""

    players: tuple[str, ...]


class Discards(NamedTuple):
    """The cards that a player gives up in this turn, where a power makes them discard."""

    player: str
    cards: tuple[Name, ...]


class Adjust(NamedTuple):
    """What a card did that the referee cannot express."""

    player: str
    because: str
    damage: int = 0
    hand: int = 0
    deck: int = 0
    gain: Mapping[str, int] | None = None
    lasts: str = "round"
    after_actions: bool = False
    """Whether it waits until this turn's actions have resolved."""
    at: Key = ()


class EndRound(NamedTuple):
    """Everyone is exhausted, though some hand is not counted."""


class EndGame(NamedTuple):
    """Nobody has a card left, though some hand or deck is not counted."""


class Together(NamedTuple):
    """Moves that several players make at once, so that one's foul does not hide another's."""

    moves: "tuple[Move, ...]"


Chosen = Play | Pass | Add | Draw | Reveal | Swap | Agree | Announce | Mercy
Move = Chosen | BeginTurn | Priority | Discards | Adjust | EndRound | EndGame | Together
