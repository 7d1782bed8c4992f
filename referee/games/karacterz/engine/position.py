"""The state of play.

Every field holds a value that never changes, such as a tuple, a `Pile` or a `Build`. The rules replace
those, so a copy needs to go no deeper than the players.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from referee.core.engine import position as core
from referee.core.engine.piles import Pile
from referee.core.errors import Key
from referee.games.karacterz.engine.actions import Action, Due, Offer
from referee.games.karacterz.engine.fighters.bonuses import Totals
from referee.games.karacterz.engine.fighters.build import Build
from referee.games.karacterz.engine.moves import Adjust, Agree, Pass, Play
from referee.games.karacterz.engine.piles.cards import Item, Name
from referee.games.karacterz.engine.powers.lasting import Effect, Slot
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.powers import Power

DRAW, ACTION, ADD, FOLLOW_UP = "draw", "action", "added powers", "follow-up"
"""The kinds of decision."""

Uses = tuple[tuple[Item, int], ...]
"""A card and the index of its power, once for each use."""

T = TypeVar("T")


class Fetched(NamedTuple):
    """A card that left the discard pile without its name being given."""

    key: Key
    """The key that would name it."""
    by: str
    verb: str
    options: tuple[str, ...] = ()


class Answer(NamedTuple):
    """A trigger has fired by itself, for this other player's attack or block."""

    item: Item
    power: Power
    other: str
    slot: Slot
    totals: Totals
    """Those that it read."""


@dataclass(eq=False, slots=True)
class PlayerTurn:
    """One player's part in the turn under way or, between turns, in the last."""

    placed: Play | Pass | None = None
    """The move that lies face down."""
    actions: tuple[Action, ...] = ()
    pending: Action | None = None
    """The last of `actions`, until it has resolved."""
    declares: Slot | None = None
    """When the next action is declared."""
    passed: bool = False
    swapped: bool = False
    announced: str | None = None
    offers: tuple[Offer, ...] = ()
    uses: Uses = ()
    stat_powers: tuple[str, ...] = ()
    answered: tuple[Answer, ...] = ()
    dealt: int = 0
    incoming: int = 0
    """This step's damage. It lands when the step ends, so that seat order never matters."""
    defends_with: Totals | None = None
    """The totals as this step began, where something in it could change them."""
    began: "tuple[Build, tuple[Effect, ...], Pile[Item], int, bool, bool] | None" = None
    """Within a step: the player's state as it began, for `as_step_began`."""
    discards: tuple[Name, ...] = ()
    """The cards that the player has named to give up, should a power ask for any."""

    @property
    def retaliated(self) -> tuple[tuple[Item, str], ...]:
        """Each card that has answered an attack on the player, with the attacker."""
        return tuple((each.item, each.other) for each in self.answered if "attacked" in each.power.when)

    def key(self) -> Hashable:
        offers = tuple((offer.item.key, id(offer.power), offer.targets) for offer in self.offers)
        actions = tuple(action.key() for action in self.actions)
        choices = (self.placed, self.passed, self.swapped, self.announced, self.discards)
        return (*choices, actions, offers, self.declares, _uses_key(self.uses), self.dealt)


@dataclass(eq=False, slots=True)
class Player:
    name: str
    build: Build
    hand: Pile[Item]
    deck: Pile[Item]
    discard: Pile[Item]
    """Latest first."""
    damage: int = 0
    dropped_out: bool = False

    hand_at_most: int | None = None
    """What play has shown of a hand that is not counted."""
    shuffled: bool = False
    on_table: tuple[Item, ...] = ()
    """Played or paid, and not yet discarded."""
    paid_at: Key = ()
    """The key that would name the last card that left the hand unnamed."""
    fetched: tuple[Fetched, ...] = ()

    effects: tuple[Effect, ...] = ()
    round_uses: Uses = ()
    """With those of earlier rounds, for a power that works once in a game."""
    acted: bool = False
    early_half: bool = False
    recycled: bool = False
    has_blocked: bool = False
    turn: PlayerTurn = field(default_factory=PlayerTurn)

    known_totals: tuple[Totals, tuple[Effect, ...], Totals] | None = None
    """The build's totals and the effects from which `totals.totals` last worked, and what it found."""

    @property
    def at(self) -> Key:
        return ("players", self.name)

    @property
    def repeats(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.target is not None] if self.effects else []

    @property
    def exhausted(self) -> bool:
        """Whether the hand is known to be empty, with no card left to repeat."""
        return self.hand.counted and not self.hand.cards and not self.repeats

    def key(self) -> Hashable:
        piles = (_pile_key(self.hand, ordered=False), _pile_key(self.deck), _pile_key(self.discard))
        unseen = (
            self.hand_at_most,
            self.shuffled,
            len(self.fetched),
            tuple(each.key for each in self.on_table),
        )
        effects = tuple(effect.key() for effect in self.effects)
        flags = (self.dropped_out, self.acted, self.early_half, self.recycled, self.has_blocked)
        uses = _uses_key(self.round_uses)
        return (self.damage, self.build.key, piles, unseen, effects, flags, uses, self.turn.key())


@dataclass(eq=False, slots=True)
class TableTurn:
    """What the players share in the turn under way."""

    now: Slot = ()
    teams: Mapping[str, Agree] = field(default_factory=dict)
    """Under each of their players."""
    defence_met: Mapping[tuple[Agree, str], int] = field(default_factory=dict)
    """The target's defence of each type that a team's attacks have used up."""
    priority: tuple[str, ...] = ()
    taken: tuple[tuple[str, str, Item], ...] = ()
    """Who took which card from whose deck or pile."""
    empty_deck: str = ""
    """A player who had no Combat Deck when the latest actions were declared."""
    adjustments: tuple[Adjust, ...] = ()
    due: tuple[Due, ...] = ()

    def key(self) -> Hashable:
        teams = (frozenset(self.teams.values()), frozenset(self.defence_met.items()))
        return (self.now, *teams, self.priority, len(self.taken), len(self.adjustments), len(self.due))


@dataclass(eq=False, slots=True)
class Position:
    players: dict[str, Player]
    active: tuple[str, ...]
    """Those who have not dropped out."""
    round: int = 1
    round_assumed: bool = False
    """Whether the count of rounds rests on a board that gave none."""
    round_over: bool = False
    turns: int = 0
    """How many have been played in this round, as far as the board shows."""
    built: bool = False
    """Whether Phase 1 is behind: cards may have gone since, so it cannot be judged again."""
    ended: bool = False
    """Whether the game has been declared over."""
    winners: tuple[str, ...] | None = None
    watchful: bool = False
    """Whether a power that `needs_watching` has been in play. Until then, steps need not look for one."""

    decides: str = ACTION
    waiting: tuple[str, ...] = ()
    """Who has yet to make that decision."""
    in_turn: bool = False
    turn: TableTurn = field(default_factory=TableTurn)

    def copy(self) -> "Position":
        twin = shallow(self)
        twin.players = players = {}
        for name, player in self.players.items():
            players[name] = copy_of(player) if self.in_turn else shallow(player)
        if self.in_turn:  # Or else the next move replaces it.
            twin.turn = shallow(self.turn)
        return twin

    def key(self) -> Hashable:
        players = tuple(player.key() for player in self.players.values())
        stage = (self.round, self.round_over, self.winners, self.decides, self.waiting, self.in_turn)
        return (players, *stage, self.turn.key())

    def playing(self) -> list[Player]:
        return [self.players[name] for name in self.active]

    def opponents(self, name: str) -> list[str]:
        return [each for each in self.active if each != name]


Table = core.Table[Position, Card]


_VALUES: dict[type, Callable[[Any], tuple[Any, ...]]] = {
    each: attrgetter(*(field.name for field in fields(each)))
    for each in (Action, PlayerTurn, Player, TableTurn, Position)
}


def shallow(thing: T) -> T:
    """`copy.copy`, at a fifth of its cost."""
    return type(thing)(*_VALUES[type(thing)](thing))


def copy_of(player: Player) -> Player:
    twin = shallow(player)
    twin.turn = turn = shallow(player.turn)
    if turn.pending:
        turn.pending = shallow(turn.pending)
        turn.actions = (*turn.actions[:-1], turn.pending)
    return twin


def as_step_began(player: Player) -> Player:
    """A player as others' powers see them. So seat order never matters to what those ask."""
    if player.turn.began is None:
        return player
    twin = shallow(player)
    twin.build, twin.effects, twin.hand, twin.damage, twin.acted, twin.has_blocked = player.turn.began
    return twin


def _pile_key(pile: Pile[Item], ordered: bool = True) -> Hashable:
    keys: Iterable[tuple[Any, ...]] = [item.key if item else () for item in pile.cards]
    return (tuple(keys if ordered else sorted(keys)), pile.counted, pile.gone)


def _uses_key(uses: Uses) -> Hashable:
    return uses and tuple(sorted((item.key, index) for item, index in uses))
