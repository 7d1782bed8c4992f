"""The state of a fight, as plain objects."""

from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from referee.core.engine.ledger import Ledger
from referee.core.errors import BoardError, Key
from referee.core.legacy import Table
from referee.core.names import fold
from referee.games.karacterz.schema.board import Copy, Named
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.schema.powers import Power

if TYPE_CHECKING:
    from referee.games.karacterz.actions import Action, Offer

Slot = tuple[int, ...]
"""A moment in a turn. Earlier ones sort first."""


class Item:
    """One physical card. It never changes: its state is its fighter's."""

    __slots__ = ("at", "card", "entry", "name", "option", "printed")

    def __init__(self, card: Card, entry: Copy, at: Key, option: str | None = None) -> None:
        self.printed = card
        self.card = card.options[option] if option and card.options else card
        """The card under the option chosen for it."""
        self.entry = entry
        self.at = at
        self.option = option
        self.name = card.name or entry.id or card.kind.capitalize()

    def unchosen(self) -> "Item":
        return Item(self.printed, self.entry, self.at) if self.option else self

    def is_named(self, wanted: Copy) -> bool:
        entry = self.entry
        if wanted.id and fold(wanted.id) not in (fold(entry.id or ""), fold(self.name)):
            return False
        return wanted.card == entry.card if wanted.card else wanted.figures in (None, entry.figures)

    def is_called(self, name: str) -> bool:
        return fold(name) in map(fold, (self.name, self.entry.id or "", *self.card.aliases))


class Choice(NamedTuple):
    stat: str
    weapon: str | None = None


class Force:
    """An effect that is still at work: a boost, a block, a waiting trigger, a repeat."""

    __slots__ = (
        "blocks",
        "gain",
        "item",
        "lasts",
        "modifies",
        "ordinary_block",
        "power",
        "slot",
        "source",
        "target",
        "waiting",
    )

    def __init__(self, source: str, lasts: str, item: Item | None = None, power: Power | None = None) -> None:
        self.source = source
        self.lasts = lasts
        """The turn, the round, or "next turn", which sleeps until this one ends."""
        self.item = item
        self.power = power
        self.gain: dict[str, int] = {}
        self.blocks: tuple[str, ...] = ()
        self.modifies = False
        """Whether its power's First Strike, Enhance and the like are in force."""
        self.target: str | None = None
        self.slot: Slot = ()
        """When in this turn it began."""
        self.ordinary_block = False
        self.waiting = False
        """Whether it is a combat card's trigger, yet to fire."""

    def meets(self, now: Slot, attack: "Action | None") -> bool:
        """Whether it is up in time for an opponent's damage."""
        if self.slot == now or self.lasts == "next turn":
            return False
        return not (self.ordinary_block and attack and attack.escapes_blocks)

    @property
    def reason(self) -> str:
        """Tells an equipped card's power from its permanent bonus."""
        return "its power" if self.item and not self.item.card.is_combat else ""

    @property
    def inferred(self) -> bool:
        return bool(self.power and self.power.inferred)


class Part(NamedTuple):
    """One source's share of one of a fighter's totals."""

    bonus: str
    amount: int
    source: str
    reason: str = ""
    inferred: bool = False
    force: Force | None = None


class Kit(NamedTuple):
    """What follows from the equipment alone."""

    parts: list[Part]
    standing: list[tuple[Item, Power]]
    """Powers that add to the totals."""
    shaping: list[tuple[Item, Power]]
    """Powers that are weighed for each attack."""
    triggered: list[tuple[Item, Power]]
    automatic: list[tuple[Item, Power]]


class Fighter:
    def __init__(self, name: str) -> None:
        self.name = name
        self.damage = 0
        self.bonuses: dict[str, int] = {}
        self.drew_from: list[str] | None = None
        self.dropped_out = False

        self.equipped: list[Item] = []
        """Attached cards too."""
        self.wild: list[Item] = []
        self.revealed = False
        self.carrier: dict[Item, Item] = {}
        self.choices: dict[Item, Choice] = {}

        self.hand: list[Item] | None = None
        self.unnamed_discards = 0
        self.deck: list[Item] | None = None
        self.shuffled = False
        self.discard: list[Item] = []
        self.discard_tracked = False
        self.on_table: list[Item] = []
        """Played or paid, and not yet discarded."""
        self.questions: list[BoardError] = []
        """What to ask about each card that was fetched unnamed."""

        self.forces: list[Force] = []
        self.round_uses: dict[tuple[Item, int], int] = {}
        self.acted = self.early_half = self.recycled = False

        self.kit: Kit | None = None
        self.parts: list[Part] | None = None
        """Both are worked out when asked for. Whatever changes them sets them back to None."""
        self.snapshot: list[Part] | None = None
        """The parts as this step began, if it has since cost the fighter a card."""
        self.begin_turn()

    def begin_turn(self) -> None:
        self.dealt = 0
        self.actions: list[Action] = []
        self.offers: list[Offer] = []
        self.turn_uses: dict[tuple[Item, int], int] = {}
        self.stat_powers: list[str] = []
        self.retaliated: list[tuple[Item, str]] = []

    @property
    def at(self) -> Key:
        return ("players", self.name)

    @property
    def is_whole(self) -> bool:
        return any(item.card.kind == "core" for item in self.equipped)

    @property
    def exhausted(self) -> bool | None:
        return None if self.hand is None else not self.hand

    @property
    def repeats(self) -> list[Force]:
        return [force for force in self.forces if force.target is not None] if self.forces else []

    def in_use(self) -> list[Item]:
        """The cards whose bonuses and powers count."""
        items = [item for item in self.equipped if not item.card.is_combat]
        if self.revealed and self.wild and self.wild[0].card.hands is None:
            items += self.wild
        return items

    def copies_of(self, named: Named) -> list[Item]:
        """The equipment that a name may mean, the Wild spot's last."""
        items = self.equipped * (named.hidden is not True) + self.wild * (named.hidden is not False)
        return [item for item in items if item.is_named(named)]

    def is_reminder(self, named: Named) -> bool:
        """Whether a play only points at a card in use that works by itself. That is no action."""
        return any(item.card.works_by_itself and item.is_named(named) for item in self.in_use())

    def with_load(self, item: Item) -> list[Item]:
        """A card, and all that it carries."""
        carried = [each for each, carrier in self.carrier.items() if carrier is item]
        return [item, *(part for each in carried for part in self.with_load(each))]

    def remove(self, item: Item) -> list[Item]:
        """Take a card and its load off the fighter."""
        gone = self.with_load(item)
        self.equipped = [each for each in self.equipped if each not in gone]
        self.wild = [each for each in self.wild if each not in gone]
        self.carrier.pop(item, None)
        self.kit = self.parts = None
        return gone

    def recount(self) -> None:
        """Something has changed that a standing power may ask about."""
        if self.kit and self.kit.standing:
            self.parts = None

    def add_force(self, force: Force) -> None:
        self.forces.append(force)
        if force.gain:
            self.parts = None

    def copy(self) -> "Fighter":
        twin = Fighter.__new__(Fighter)
        twin.__dict__ = {
            key: value.copy() if type(value) in (list, dict) else value for key, value in vars(self).items()
        }
        if self.forces:
            twin.forces, twin.parts = [copy(force) for force in self.forces], None
        return twin


class Fight:
    def __init__(self, table: Table[Card], ledger: Ledger) -> None:
        self.cards = table.cards
        self.readings = table.readings
        self.ledger = ledger
        self.fighters: dict[str, Fighter] = {}
        self.active: list[Fighter] = []
        """Those who have not dropped out."""
        self.round = 1
        self.round_over = False
        self.winners: list[str] | None = None
        self.judged = False
        """Whether Phase 1 is behind: cards may have gone since, so it cannot be judged again."""
        self.begin_turn(())

    def begin_turn(self, at: Key) -> None:
        self.at = at
        self.now: Slot = ()
        self.phase = ""
        self.pending: list[tuple[Fighter, int]] = []
        """This step's damage. It lands when the step ends, so that seat order never matters."""
        self.taken: list[tuple[str, Fighter, Item]] = []
        """Who took which card from whose deck or pile in this step."""
        self.priority: list[str] = []
        self.will_attack: set[str] = set()
        self.empty_decks: list[str] = []
        self.events: list[str] = []

    def seat(self, fighters: list[Fighter]) -> None:
        self.fighters = {fighter.name: fighter for fighter in fighters}
        self.active = [fighter for fighter in fighters if not fighter.dropped_out]

    def copy(self) -> "Fight":
        """The same state, with a fresh ledger."""
        twin = copy(self)
        twin.ledger = Ledger()
        twin.seat([fighter.copy() for fighter in self.fighters.values()])
        return twin
