"""The work that waits on a position's stack, and the events that add to it."""

from typing import Literal, NamedTuple

from referee.games.fusion_world.engine.doubts import Doubt, Objection
from referee.games.fusion_world.engine.figures import Modifier, Status
from referee.games.fusion_world.engine.pieces import Piece
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter
from referee.games.fusion_world.schema.skills import Skill


class Cause(NamedTuple):
    kind: Literal["rule", "skill", "battle"] = "rule"
    source: Piece | None = None
    """The card with the skill, or the attacker."""


BY_RULE = Cause()


class Event(NamedTuple):
    """Something that has happened to a card or, with no `card`, to a player."""

    kind: str
    """One of the words of a skill's `when`; or "unpicked", where an effect reached a card with no pick."""
    player: str
    card: Status | None = None
    origin: str = ""
    place: str = ""
    cause: Cause = BY_RULE
    doubt: Doubt | None = None
    """Set where the board leaves open whether it happened."""


class Context(NamedTuple):
    """What a skill's words refer to."""

    source: Piece
    chosen: tuple[Status, ...] = ()
    affected: int = 0


class Resolution(NamedTuple):
    """One skill on its way through its costs and effects."""

    context: Context
    stage: Literal["triggered", "offered", "unread", "paying", "doing"]
    skill: Skill | None = None
    """None for effects that the players state, or that were put off."""
    number: int = 0
    effects: tuple[Effect, ...] = ()
    """What is left of its costs, while it is being paid for, and then of its effects."""
    trigger: Event | None = None
    doubt: Doubt | None = None
    """A condition that cannot be tested. The skill goes on until that matters."""
    by_hand: bool = False
    """Whether the players stated the effects, which then fall on the card that they pick."""
    delayed: bool = False
    tested: Objection | None = None
    """What stood against its `if` at the event, where that is part of the trigger (Q147)."""

    @property
    def source(self) -> Piece:
        return self.context.source

    @property
    def name(self) -> str:
        return self.source.title if self.source.known else "stated by hand"


class Choice(NamedTuple):
    """An effect that waits for picks. Its skill's `Resolution` lies under it."""

    kind: Literal["cards", "amount", "option"]
    """Which cards; how many from life or energy; or which of `one_of`."""
    player: str
    effect: Effect
    wanted: Filter | None = None
    picked: tuple[Piece, ...] = ()


class Transfer(NamedTuple):
    """Cards that are about to change area together. A skill may yet keep one where it is."""

    cards: tuple[Piece, ...]
    places: tuple[str, ...]
    """Where they go. Of several, `player` picks one."""
    cause: Cause
    player: str
    ko: bool = False
    rested: bool = False
    modifiers: tuple[Modifier, ...] = ()
    """What they get on arrival."""
    ordered: int = 0
    """For a deck: how many of `cards` are in the order in which they will lie."""
    shuffled: bool = False
    """Whether the order of the others is random, or not said."""
    screened: int = 0
    """How many of `cards` have had their chance to be kept."""
    counts: int = 0
    """For the main effect of a skill, which is told how many went: how many cards it was about."""


class Rescue(NamedTuple):
    """The offer to pay for a skill, and so keep a card out of the `Transfer` under it."""

    card: Piece
    skills: tuple[tuple[Piece, int], ...]
    """Each card with such a skill, and the skill's number. The first is on offer."""


class Flip(NamedTuple):
    """The end of an Awaken skill."""

    player: str


Task = str | Resolution | Choice | Transfer | Rescue | Flip
"""A string is a stage of the turn or of a battle: see `order`."""
