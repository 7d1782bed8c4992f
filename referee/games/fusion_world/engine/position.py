"""The state of play. Every field of a position is replaced and never changed, so that a copy is cheap."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from referee.core.engine import position
from referee.core.engine.piles import Pile
from referee.core.schema.model import Model
from referee.games.fusion_world.engine.doubts import Doubt
from referee.games.fusion_world.engine.figures import Modifier, Status
from referee.games.fusion_world.engine.index import Index
from referee.games.fusion_world.engine.pieces import Piece, Unseen
from referee.games.fusion_world.engine.tasks import Event, Resolution, Task
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.filters import Filter

PILES = ("hand", "drop", "deck")
UNTRACKED: Pile[Piece] = Pile.of(None)


@dataclass
class Player:
    """One side of the table. A figure that is None, or a pile that is not counted, is not tracked."""

    name: str
    opponent: str
    leader: Piece | None = None
    life: int | None = None
    markers: int | None = None
    energy: Counter[str] | None = None
    """Active energy, by color."""
    rested_energy: Counter[str] = field(default_factory=Counter)
    any_color: Counter[str] = field(default_factory=Counter)
    """Energy rested in this turn for costs that any color would have paid."""
    energy_cards: tuple[Piece, ...] = ()
    """Those of the energy cards that are known."""
    battle: tuple[Piece, ...] = ()
    """In the order of their numbers, so that the order in which they were listed decides nothing."""
    battle_given: bool = True
    departed: frozenset[str] = frozenset()
    """For a Battle Area that is not given: the numbers of the cards that have left it."""
    combo: tuple[Piece, ...] = ()
    hand: Pile[Piece] = UNTRACKED
    drop: Pile[Piece] = UNTRACKED
    deck: Pile[Piece] = UNTRACKED
    shuffled: tuple[Piece, ...] | None = None
    """The cards that the deck's unknown places can hold. None if they can hold any."""
    discounts: tuple[tuple[Effect, Piece], ...] = ()
    """What applies to the next card used this turn, and the card that says so."""

    @property
    def in_play(self) -> tuple[Piece, ...]:
        return (self.leader, *self.battle) if self.leader else self.battle

    @property
    def total_energy(self) -> int | None:
        return None if self.energy is None else self.energy.total() + self.rested_energy.total()

    @property
    def has_every_color(self) -> bool:
        return self.leader is not None and "every-color" in self.leader.card.keywords

    def pile(self, area: str) -> Pile[Piece]:
        pile: Pile[Piece] = getattr(self, area)
        return pile

    def key(self) -> Hashable:
        energy = (self.energy, self.rested_energy, self.any_color)
        return (
            self.life,
            self.markers,
            *[frozenset(each.items()) if each else None for each in energy],
            self.leader and self.leader.awakened,
            tuple([(each.serial, each.key) for each in self.battle]),
            *map(_in_any_order, (self.combo, self.energy_cards, self.hand.cards, self.drop.cards)),
            self.hand.gone,
            tuple([each and each.key for each in self.deck.cards]),
            self.shuffled and _in_any_order(self.shuffled),
            self.discounts and _frozen(self.discounts),
        )


class Battle(NamedTuple):
    attacker: Piece
    target: Piece
    left: Piece | None = None
    """The fighter that has left play, which ends the battle."""
    damaged: tuple[str, ...] = ()
    """A player's name for each point of damage that they have taken in it."""
    powers: tuple[int, int] | None = None
    """Both powers at the last decision."""

    def fighter(self, player: str) -> Piece:
        return self.attacker if self.attacker.owner == player else self.target


class Result(NamedTuple):
    """How the last battle ended."""

    hit: bool | None = False
    power: Mapping[str, int] | None = None
    margin: int | None = None
    damage: int = 0


class LastingRule(NamedTuple):
    """A change to whichever cards fit, for as long as it lasts."""

    source: Piece
    covers: Filter
    modifier: Modifier


@dataclass
class Position:
    players: dict[str, Player]
    turn_player: str
    stack: tuple[Task, ...] = ()
    """What is still to happen in this turn, the next thing first. Empty once the game is over."""
    triggers: tuple[Resolution, ...] = ()
    """Skills that have triggered, and wait until nothing else is resolving."""
    chain: int = 0
    """How many have resolved since a player last acted."""
    phase: str = "set-up"
    clock: int = 0
    """The board's turn, counted from 0."""
    number: int | None = None
    """The game's turn, counted from 1."""
    may_be_first: bool = False
    """Whether nothing on the board rules out that this is the game's first turn."""
    charged: bool = False
    """Whether a Charge Phase has been played."""
    battle: Battle | None = None
    result: Result | None = None
    losers: tuple[tuple[str, str], ...] = ()
    """Who has lost, each with what ran out: "life" or "deck"."""

    rested: frozenset[Piece] = frozenset()
    used: frozenset[tuple[Piece, int]] = frozenset()
    """The once-per-turn skills that are spent, by card and number."""
    spent_bans: frozenset[tuple[Piece | str, str]] = frozenset()
    """The permanent once-per-turn protections that are spent, by whom they protect and their source."""
    markers_paid: Mapping[Piece, int | None] = field(default_factory=dict)
    modifiers: Mapping[Piece | str, tuple[Modifier, ...]] = field(default_factory=dict)
    """What skills have done to each card, and under their name to each player."""
    lasting: tuple[LastingRule, ...] = ()
    standing: Mapping[Piece | str, tuple[Modifier, ...]] = field(default_factory=dict)
    """What permanent skills and lasting rules now do. It follows from the rest: see `permanents.apply`."""
    delayed: tuple[tuple[str, Resolution], ...] = ()
    """Effects that are put off, each with its moment."""
    history: tuple[Event, ...] = ()
    """What has happened in this turn."""

    index: Index = field(default_factory=Index)
    stated: Mapping[str, FusionCard] = field(default_factory=dict)
    """The definitions that the board's `[stated]` completes."""
    ids: frozenset[str] = frozenset()
    """The labels that the board has given to cards, folded."""
    blocked_by: Doubt | None = None
    """What an End Phase left open. No turn can follow until it is answered."""
    unsaid: Doubt | None = None
    """What play can go on without, but a saved board cannot."""
    main_phase: "Position | None" = None
    """Between turns: the position before the End Phase, from which the turn can still be continued."""

    def copy(self) -> "Position":
        twin = _shallow(self)
        twin.players = {name: _shallow(player) for name, player in self.players.items()}
        return twin  # type: ignore[no-any-return]

    def key(self) -> Hashable:
        remembered = self.index.remembered
        history = [_frozen(event) for event in self.history if event.kind in remembered] if remembered else []
        modifiers = [
            (_frozen(holder), frozenset(Counter(map(_effect_of, each)).items()))
            for holder, each in self.modifiers.items()
        ]
        return (
            self.turn_player,
            self.clock,
            self.number,
            self.losers,
            frozenset([(name, player.key()) for name, player in self.players.items()]),
            frozenset([piece.serial for piece in self.rested]),
            frozenset([(piece.serial, number) for piece, number in self.used]),
            frozenset(map(_frozen, self.spent_bans)),
            frozenset([(piece.serial, count) for piece, count in self.markers_paid.items()]),
            frozenset(modifiers),
            frozenset(Counter(history).items()) if history else None,
            self.battle and _frozen(self.battle[:4]),
            *[each and _frozen(each) for each in (self.stack, self.triggers, self.lasting, self.delayed)],
        )

    @property
    def in_play(self) -> tuple[Piece, ...]:
        """The turn player's cards, then the opponent's."""
        player = self.players[self.turn_player]
        return player.in_play + self.players[player.opponent].in_play

    @property
    def winners(self) -> list[str]:
        return sorted(self.opponent(loser) for loser, _ in self.losers)

    def opponent(self, player: str) -> str:
        return self.players[player].opponent

    def is_in_play(self, piece: Piece) -> bool:
        player = self.players[piece.owner]
        return piece is player.leader or piece in player.battle

    def is_new(self, piece: Piece) -> bool:
        """Whether a move names this card for the first time: until now, it was an unknown one."""
        return piece.serial >= self.index.size

    def area(self, piece: Piece) -> str:
        """Where a card is. Empty once it is out of sight."""
        if isinstance(piece, Unseen):
            return piece.area
        player = self.players[piece.owner]
        if piece.kind == "leader":
            return "leader"
        if piece in player.battle:
            return "battle"
        for area in PILES:
            if piece in player.pile(area).cards:
                return area
        return "combo" if piece in player.combo else "energy" if piece in player.energy_cards else ""

    def modifiers_on(self, holder: Piece | str) -> tuple[Modifier, ...]:
        found = self.standing.get(holder, ())
        if own := self.modifiers.get(holder):
            found += tuple([each for each in own if each.first <= self.clock])
        return found

    def foe(self, piece: Piece) -> Piece | None:
        if battle := self.battle:
            if piece is battle.attacker:
                return battle.target
            if piece is battle.target:
                return battle.attacker
        return None

    def status(self, piece: Piece) -> Status:
        return Status(piece, self.modifiers_on(piece), piece in self.rested, self.foe(piece))

    def likeness(self, piece: Piece) -> Hashable:
        """Equal for twins that no rule tells apart."""
        if not self.is_in_play(piece):
            return piece.owner, id(piece.card), self.area(piece), _frozen(self.modifiers.get(piece))
        used = frozenset([number for each, number in self.used if each is piece])
        spent = frozenset([source for each, source in self.spent_bans if each is piece])
        due = [any(each.piece is piece for each in task.context.chosen) for _, task in self.delayed]
        state = piece in self.rested, self.foe(piece), _frozen(self.modifiers.get(piece))
        return piece.owner, id(piece.card), *state, used, spent, *due

    def modify(self, holder: Piece | str, *modifiers: Modifier) -> None:
        self.modifiers = {**self.modifiers, holder: self.modifiers.get(holder, ()) + modifiers}

    def push(self, *tasks: Task) -> None:
        self.stack = (*tasks, *self.stack)

    def pop(self) -> Task:
        task, self.stack = self.stack[0], self.stack[1:]
        return task


Table = position.Table[Position, FusionCard]


def _shallow(original: Any) -> Any:
    # Several times as fast as `copy.copy`, and searches do little else.
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__.copy()
    return twin


def _in_any_order(cards: Iterable[Piece | None]) -> tuple[str, ...]:
    return tuple(sorted([each.key if each else "" for each in cards]))


def _effect_of(modifier: Modifier) -> Hashable:
    terms = modifier.terms if modifier.kind == "cannot" else None
    return modifier.kind, modifier.value, modifier.first, modifier.last, modifier.doubt, id(terms)


def _frozen(value: Any) -> Hashable:
    """A task or an event as a part of a key. Definitions never change, so their identity serves."""
    if isinstance(value, Piece):
        return value.serial
    if isinstance(value, Doubt):
        return value.key
    if isinstance(value, tuple):
        return tuple([each if type(each) is str else _frozen(each) for each in value])
    return id(value) if isinstance(value, Model) else value
