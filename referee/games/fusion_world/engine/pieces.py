"""The physical cards. They never change: where a card is, and what has happened to it, is in the position."""

from typing import NamedTuple

from referee.core.caching import cached_property
from referee.core.errors import Key, Missing
from referee.core.names import fold
from referee.games.fusion_world.schema.cards import FusionCard, Side
from referee.games.fusion_world.schema.naming import UNKNOWN
from referee.games.fusion_world.schema.skills import Skill

FACE_DOWN = FusionCard.model_construct(name="an unknown card")


class Face(NamedTuple):
    """The side of a card that is up, laid out for quick lookup."""

    power: int | None
    keywords: frozenset[str]
    skills: list[Skill]
    by_timing: dict[str, list[tuple[int, Skill]]]
    """The skills with each `when`, and their places in `skills`."""


class Piece:
    """One card. Two copies of a number are two pieces."""

    def __init__(
        self,
        owner: str,
        key: str = UNKNOWN,
        card: FusionCard = FACE_DOWN,
        serial: int = -1,
        id: str | None = None,
        inline: Key | None = None,
        kind: str = "",
        awakened: bool = False,
    ) -> None:
        self.owner, self.key, self.card, self.id, self.awakened = owner, key, card, id, awakened
        self.serial = serial
        """Tells it from every other card in a position's key."""
        self.inline = inline
        """Where the board gives this card's own figures, if it does."""
        self.kind = kind or card.kind
        self.known = card is not FACE_DOWN
        self.stays = self.kind == "battle" or "field" in card.keywords
        """Whether playing it puts it in the Battle Area."""

    @cached_property
    def flipped(self) -> "Piece":
        """A Leader's awakened side."""
        return Piece(self.owner, self.key, self.card, self.serial, self.id, self.inline, self.kind, True)

    @property
    def side(self) -> Side:
        if not self.awakened:
            return self.card
        if self.card.awakened is None:
            key = (*self.inline, "figures") if self.inline else ("stated", self.key)
            message = f"the awakened side of {self.key} is not known: copy it from the card"
            example = {"power": 20000, "keywords": [], "skills": []}
            raise Missing((*key, "awakened"), message, "figures", example=example)
        return self.card.awakened

    @cached_property
    def face(self) -> Face:
        side = self.side
        by_timing: dict[str, list[tuple[int, Skill]]] = {}
        for number, skill in enumerate(side.skills):
            for when in skill.when:
                by_timing.setdefault(when, []).append((number, skill))
        return Face(side.power, frozenset(side.keywords), side.skills, by_timing)

    def skills(self, timing: str) -> list[tuple[int, Skill]]:
        return self.face.by_timing.get(timing, [])

    @cached_property
    def names(self) -> list[str]:
        return self.card.names_on(self.awakened)

    @cached_property
    def folded_names(self) -> frozenset[str]:
        return frozenset(map(fold, self.names))

    @cached_property
    def traits(self) -> frozenset[str]:
        return frozenset(map(fold, self.card.traits_on(self.awakened)))

    @cached_property
    def title(self) -> str:
        name = self.names[0] or self.key
        if self.kind == "leader":
            return f"Leader {name}"
        text = f"{self.key} {name}" if self.key not in (UNKNOWN, name) else name
        return f'{text} "{self.id}"' if self.id and self.id != text else text

    @property
    def full_name(self) -> str:
        return f"{self.owner}'s {self.title}"

    def __repr__(self) -> str:
        return self.title


class Unseen(Piece):
    """Stands for a card that nobody has named, while a skill handles it."""

    def __init__(self, owner: str, area: str, from_bottom: bool = False, any_card: bool = False) -> None:
        super().__init__(owner)
        self.area, self.from_bottom = area, from_bottom
        self.any_card = any_card
        """Whether it could also be one of the area's known cards."""
        self.origin = area
        """Where a board would have to name it."""

    def moved_to(self, area: str) -> "Unseen":
        moved = Unseen(self.owner, area)
        moved.origin = self.origin
        return moved


def unknown_combo(owner: str, power: int, serial: int) -> Piece:
    """A card from the hand of which nothing is said but its combo power."""
    return Piece(owner, UNKNOWN, FusionCard.model_construct(name="an unknown card", combo=power), serial)
