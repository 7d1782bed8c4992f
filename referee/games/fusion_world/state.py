"""The table as it stands while a board is played."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from referee.core.engine.ledger import FoulPlay, Ledger, Outcome, Step
from referee.core.errors import BoardError, Key
from referee.core.legacy import Table
from referee.core.names import toml_key
from referee.core.rules import Rule
from referee.games.fusion_world import rules
from referee.games.fusion_world.naming import UNKNOWN
from referee.games.fusion_world.schema.board import Move
from referee.games.fusion_world.schema.cards import FusionCard, Side
from referee.games.fusion_world.schema.effects import Effect
from referee.games.fusion_world.schema.skills import Skill
from referee.games.fusion_world.wording import SAMPLES

if TYPE_CHECKING:
    from referee.games.fusion_world.picks import Picks

BATTLE = -1
"""As a change's last turn: it ends with the battle."""
FACE_DOWN = FusionCard.model_construct(name="an unknown card")


class Doubt(NamedTuple):
    """Something that the board does not say. It is an error only once the answer depends on it."""

    key: Key
    message: str

    def error(self) -> BoardError:
        return BoardError(self.key, self.message)


Objection = str | Doubt
"""Why a test fails, or why it cannot be made. Empty when it passes."""


class GameOver(Exception):
    """Stops play at the moment a player loses."""


class Mod(NamedTuple):
    """One change to a card. `kind` is a key of `Change`, or "combined" for combo power that has arrived."""

    kind: str
    value: int | str
    source: str
    first: int = 0
    last: int = BATTLE
    doubt: Doubt | None = None


class Piece:
    """One physical card."""

    __slots__ = (
        "area", "awakened", "card", "id", "idle", "inline", "key", "markers_paid", "mods", "owner",
        "rested", "standing", "used",
    )  # fmt: skip

    def __init__(self, owner: "Seat", area: str, key: str = UNKNOWN, card: FusionCard = FACE_DOWN) -> None:
        self.owner, self.area, self.key, self.card = owner, area, key, card
        self.id: str | None = None
        self.inline: Key | None = None
        """Where the board gives this card's own figures, if it does."""
        self.awakened = False
        self.reset()

    def reset(self) -> None:
        """A card that changes area forgets what happened to it."""
        self.rested = False
        self.mods: list[Mod] = []
        self.standing: list[Mod] = []
        """What permanent skills now do to it."""
        self.idle: list[tuple[Mod, str]] = []
        """The power that they would give it, and why they do not."""
        self.used: set[int] = set()
        self.markers_paid: int | None = 0

    @property
    def known(self) -> bool:
        return self.card is not FACE_DOWN

    @property
    def in_play(self) -> bool:
        return self.area in ("leader", "battle")

    @property
    def kind(self) -> str:
        return "leader" if self.area == "leader" else self.card.kind

    @property
    def stays(self) -> bool:
        """Whether playing it puts it in the Battle Area."""
        return self.kind == "battle" or "field" in self.card.keywords

    @property
    def side(self) -> Side:
        if not self.awakened:
            return self.card
        if self.card.awakened is None:
            raise BoardError(
                ("players", self.owner.name, "leader"),
                f"the awakened side of {self.key} is not known. Copy it from the card:\n"
                f"[{toml_key('stated', self.key, 'awakened')}]\npower = POWER\nkeywords = []\n"
                'skills = []  # such as [{ when = "attacking", do = { draw = 1 } }]',
            )
        return self.card.awakened

    def __str__(self) -> str:
        name = self.card.name or self.key
        if self.area == "leader":
            return f"Leader {name}"
        text = f"{self.key} {name}" if self.known and name != self.key else name
        return f'{text} "{self.id}"' if self.id and self.id != text else text

    @property
    def full_name(self) -> str:
        return f"{self.owner.name}'s {self}"

    def lacks(self, figure: str) -> Doubt:
        at = self.inline or ("cards", self.key)
        sample = '"red"' if figure == "color" else "NUMBER"
        where = "to its awakened side" if self.awakened and figure == "power" else "to its definition"
        return Doubt(at, f"the {figure} of {self} matters here. Add {where}:\n{figure} = {sample}")


class Area:
    """Cards in one place. One that is not tracked holds none, and may hide any."""

    __slots__ = ("cards", "owed", "tracked")

    def __init__(self, tracked: bool = True) -> None:
        self.tracked = tracked
        self.cards: list[Piece] = []
        self.owed = 0
        """How many of `cards` have left without the board saying which."""

    @property
    def size(self) -> int:
        return len(self.cards) - self.owed


class Seat:
    """One player."""

    opponent: "Seat"

    def __init__(self, name: str) -> None:
        self.name = name
        self.leader: Piece | None = None
        self.life: int | None = None
        self.markers: int | None = None
        self.energy: Counter[str] | None = None
        self.rested_energy: Counter[str] = Counter()
        self.any_color: Counter[str] = Counter()
        """Energy rested in this turn for costs that any color would have paid."""
        self.areas = {area: Area() for area in ("battle", "combo", "hand", "drop", "deck")}
        self.discounts: list[tuple[Effect, Piece]] = []
        """What the next card used this turn will cost less, and the card that says so."""
        self.energy_spent = 0
        self.battle_given = False
        self.departed: set[str] = set()
        """The numbers of the cards that have left the Battle Area."""

    @property
    def in_play(self) -> list[Piece]:
        cards = self.areas["battle"].cards
        return [self.leader, *cards] if self.leader else list(cards)

    def untracked(self, key: str, why: str) -> Doubt:
        table = toml_key("players", self.name)
        return Doubt(
            ("players", self.name, key),
            f"{why} depends on {self.name}'s {key}. Add under [{table}], for example:\n{SAMPLES[key]}",
        )

    def need_leader(self, why: str) -> Piece:
        if self.leader is None:
            raise self.untracked("leader", why).error()
        return self.leader

    def color(self, why: str) -> str:
        """The Leader's color, which is that of the markers and of every card in the deck."""
        leader = self.need_leader(why)
        if leader.card.color is None:
            raise leader.lacks("color").error()
        return leader.card.color


class Battle:
    __slots__ = ("attacker", "left", "moves_made", "shown", "target")

    def __init__(self, attacker: Piece, target: Piece) -> None:
        self.attacker, self.target = attacker, target
        self.left = ""
        """The fighter that has left play, which ends the battle."""
        self.moves_made = 0
        self.shown = ""
        """The powers as the breakdown last gave them."""

    def fighter(self, seat: Seat) -> Piece:
        return self.attacker if self.attacker.owner is seat else self.target


class Trigger(NamedTuple):
    source: Piece
    number: int
    skill: Skill
    event: str
    origin: str
    """The area that a comboed card came from."""


class State:
    """Everything that the rules read and write."""

    picks: "Picks"
    step: Step

    def __init__(self, table: Table[FusionCard], seats: list[Seat]) -> None:
        self.table = table
        self.ledger = Ledger()
        self.seats = seats
        self.definitions: dict[str, FusionCard] = {}
        """The cards that `[stated]` completes."""
        self.ids: set[str] = set()
        self.player = seats[0]
        self.clock = 0
        """The board's turn, counted from 0."""
        self.number: int | None = None
        self.may_be_first = False
        """Whether nothing on the board rules out that this is the game's first turn."""
        self.charged = False
        """Whether a Charge Phase has been played."""
        self.watcher: Watcher | None = None
        """Told when a player's battle step ends, for `best` to see what that player has."""
        self.phase = "set-up"
        self.actions_begun = 0
        self.at: Key = ()
        self.move: Move | None = None
        self.mover: Piece | None = None
        """The card whose unread skill the move's `effect` states."""
        self.effect_stated = False
        self.payment_made = False
        """Whether the move's `pay` has been used. It is for the first cost only."""
        self.battle: Battle | None = None
        self.pending: list[Trigger] = []
        self.result: Outcome = {}
        self.last_damage = 0
        self.story = ""
        """The turn's last battle, in a sentence."""
        self.revealed: list[Key] = []
        """The moves that have named an unknown card."""
        self.winners: list[str] = []
        self.unsaved: Doubt | None = None
        """What the verdict could do without, but a saved board cannot."""

    @property
    def in_play(self) -> list[Piece]:
        return self.player.in_play + self.player.opponent.in_play

    def definition(self, key: str) -> FusionCard:
        return self.definitions.get(key) or self.table.cards[key]

    def battling(self, piece: Piece) -> bool:
        return self.battle is not None and piece in (self.battle.attacker, self.battle.target)

    def begin(self, seat: Seat, title: str, rule: Rule, target: str = "", label: str = "") -> Step:
        self.step = self.ledger.step(self.phase, seat.name, title, rule, target, label)
        return self.step

    def unchecked(self, rule: Rule, seat: Seat, key: str) -> None:
        self.ledger.unchecked(rule, "players", seat.name, key)

    def check_defeat(self) -> None:
        """Raises `GameOver` if a player has no life or no deck."""
        for seat in self.seats:
            deck = seat.areas["deck"]
            if seat.life == 0 or (deck.tracked and not deck.cards):
                rule, lacks = (rules.LIFE_OUT, "life") if seat.life == 0 else (rules.DECK_OUT, "deck")
                self.begin(seat, f"has no {lacks} left, and loses", rule)
                self.winners.append(seat.opponent.name)
        if self.winners:
            raise GameOver


Watcher = Callable[[State, Seat], None]


def foul(rule: Rule, seat: Seat, message: str) -> FoulPlay:
    return FoulPlay(rule, seat.name, message)
