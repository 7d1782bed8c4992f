"""One physical card."""

from dataclasses import dataclass

from referee.core.errors import Key, Missing
from referee.core.names import fold
from referee.games.castles.schema.cards import Card, Kind, Power

CASTLE, CHAMPION, NONE = "castle", "champion", "none"
"""The words that stand for a target without naming it."""
SUPPORT = "support"
"""Any unit zone."""


@dataclass(slots=True, eq=False)
class Piece:
    """Only a piece on the field is ever changed, so positions share all the others."""

    card: Card
    library_key: str | None
    """None where the board writes the figures out."""
    at: Key
    """Where the board gives it. Only errors read this."""
    kind: Kind | None
    key: str
    """Equal for copies of one card, and empty for a card that the board does not name."""
    figures: str
    """Equal for cards that are printed alike."""
    names: frozenset[str]
    powers: list[Power]
    lasting: list[Power]
    """Those of its powers that hold while it is in play."""
    id: str | None
    full: int | None
    left: int | None
    """Its own health, before bonuses. It goes below zero where damage outruns it."""
    zone: str | None = None
    """A support's zone, if that is known. Off the field, `SUPPORT` marks a support that was lost."""
    boosts: tuple[tuple[str, Power], ...] = ()
    """Bonuses that end with the turn, each with its source."""
    carried: tuple["Piece", ...] = ()
    """The equipment that followed it out of the champion zone, under that house rule."""
    moved: bool = False
    """Whether it has had its one move of the turn, under that house rule."""
    survives: bool = False
    """Whether it is taken to outlast any damage, where its health is not known."""

    @classmethod
    def of(
        cls, card: Card, library_key: str | None, at: Key, id: str | None = None, kind: Kind | None = None
    ) -> "Piece":
        """`kind` serves where the card states none."""
        kind = card.kind or kind
        figures = library_key or (repr(sorted(card.written().items())) if card.model_fields_set else "")
        key = fold(library_key or card.name) or figures
        names = frozenset(fold(name) for name in (library_key, card.name, *card.aliases) if name)
        powers = card.all_powers(kind)
        lasting = [power for power in powers if power.time(kind) != "invoked"]
        health = card.health
        return cls(card, library_key, at, kind, key, figures, names, powers, lasting, id, health, health)

    def copy(self) -> "Piece":
        return Piece(
            self.card, self.library_key, self.at, self.kind, self.key, self.figures, self.names, self.powers,
            self.lasting, self.id, self.full, self.left, self.zone, self.boosts, self.carried, self.moved,
            self.survives,
        )  # fmt: skip

    @property
    def name(self) -> str:
        return self.card.name or self.label

    @property
    def label(self) -> str:
        """What tells it from its twins."""
        return self.id or self.card.name or self.kind or "card"

    def answers_to(self, name: str) -> bool:
        return fold(name) in self.names or self.has_id(name)

    def has_id(self, name: str) -> bool:
        return self.id is not None and fold(self.id) == fold(name)

    def likeness(self) -> tuple[object, ...]:
        """Equal for pieces that no fight tells apart."""
        boosts = (
            tuple(sorted((power.attack, power.defence) for _, power in self.boosts)) if self.boosts else ()
        )
        carried = tuple(sorted(each.figures for each in self.carried)) if self.carried else ()
        return self.figures, self.left, self.full, boosts, carried

    def figure_at(self, figure: str) -> Key:
        return ("cards", self.library_key, figure) if self.library_key else (*self.at, figure)

    def lacks(self, figure: str, why: str, *options: str) -> Missing:
        message = f"{why}, so its {figure} is needed"
        if figure == "faction":
            return Missing(self.figure_at(figure), message, example=options[0])
        if options:
            return Missing(self.figure_at(figure), message, options=options)
        return Missing(self.figure_at(figure), message, "number", example=3)
