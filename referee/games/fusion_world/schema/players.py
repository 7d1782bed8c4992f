"""A board's keys for a player, and for a card on the table."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from referee.core.schema import common
from referee.core.schema.common import CardList, OrCount
from referee.core.schema.model import Before, Count, InScope, Lazy, Many, Model, Scope, distinct_keys
from referee.games.fusion_world.schema.cards import FusionCard
from referee.games.fusion_world.schema.effects import READY_BANS, Change
from referee.games.fusion_world.schema.filters import Color, Few, Filter
from referee.games.fusion_world.schema.naming import UNKNOWN, SharedNameError, the_one


def _number(name: str, info: ValidationInfo, leader: bool = False) -> str:
    """A shared name serves if only one of its cards can stand here."""
    assert isinstance(info.context, Scope)
    try:
        return info.context.find_card(name)
    except SharedNameError as error:
        fits = [entry for entry in error.fits if (entry.card.kind == "leader") == leader]
        return the_one(name, fits or error.fits).key


def _held(name: str, info: ValidationInfo) -> str:
    return UNKNOWN if name.strip() == UNKNOWN else _number(name, info)


def card_in_outcome(name: str, info: ValidationInfo) -> str:
    """For an outcome, where a card given by its own figures goes by its id or name."""
    assert isinstance(info.context, Scope)
    if name in info.context.own_cards:
        return name
    try:
        return _number(name, info)
    except SharedNameError:
        raise
    except ValueError:
        return name


def _leader(value: Any, info: ValidationInfo) -> Any:
    table = {"card": value} if type(value) is str else value
    if type(table) is dict and type(table.get("card")) is str:
        return table | {"card": _number(table["card"], info, leader=True)}
    return value


class Lasting(Change):
    """A change that a card already has when the board starts."""

    source: str = Field("an earlier skill", description="What caused it, for the breakdown.")
    after: Few = Field(0, description="How many of the board's turns pass before it starts.")
    turns: Few = Field(1, description="How many turns it then lasts.")

    @model_validator(mode="after")
    def _is_no_cost_of_a_next_card(self) -> Self:
        if self.repeat:
            raise ValueError("`repeat` goes with a skill's `next`")
        return self


class LastingRule(Lasting):
    """A change to a player, or to whichever cards fit, that is in force when the board starts."""

    each: Lazy[Filter] | None = Field(
        None,
        description='The cards that it covers, as this player sees them. With none, "ready" holds 1 energy.',
    )

    @model_validator(mode="after")
    def _has_a_subject(self) -> Self:
        for kind, value in self.changes:
            on_player = kind == "max_damage" or value in _PLAYER_BANS
            if on_player == bool(self.each) and value not in READY_BANS:
                raise ValueError('give `each`, unless it is max_damage, "take-damage" or "lose-by-deck"')
        return self


_PLAYER_BANS = ("take-damage", "lose-by-deck")


class Copy(common.Copy):
    """A card on the board."""

    card: Annotated[str, InScope(_held)] | None = Field(
        None, description='The card\'s number or name, or "?" for one not known. "3x FS01-10" is three.'
    )
    figures: Lazy[FusionCard] | None = Field(None, description="The figures of a card that no library has.")
    rested: bool = Field(False, description="Whether it is in Rest Mode.")
    awakened: bool = Field(False, description="Whether this Leader has flipped.")
    used: bool = Field(False, description="Whether its once-per-turn skills are spent this turn.")
    effects: Many[Lazy[Lasting]] = Field([], description="Changes that it already has.")

    @model_validator(mode="after")
    def _goes_by_its_own_name(self, info: ValidationInfo) -> Self:
        if self.figures and isinstance(info.context, Scope):
            info.context.own_cards.add(self.figures.name or self.id or "")
        return self


Hidden = Annotated[CardList[Copy], OrCount({"card": UNKNOWN})]
Energy = Annotated[dict[Color, Count], Before(distinct_keys)]


class BoardPlayer(Model):
    """One side of the table. What is left out is not tracked."""

    leader: Annotated[Copy, BeforeValidator(_leader)] | None = Field(None, description="The Leader.")
    life: Count | None = Field(None, description="The cards in the Life Area.")
    energy: Energy | None = Field(None, description="Active energy, by color.")
    rested_energy: Energy | None = Field(None, description="Energy in Rest Mode, by color.")
    energy_cards: CardList[Copy] = Field([], description="The cards in energy, where a skill asks which.")
    markers: Count | None = Field(None, description="Energy markers. 0 if `energy` is given.")
    hand: Hidden | None = Field(None, description="The cards in hand, or how many there are.")
    battle: CardList[Copy] | None = Field(
        None, description="The Battle Area. Left out, it has only the cards that act."
    )
    drop: Hidden | None = Field(None, description="The cards in the Drop, or how many there are.")
    deck: Hidden | None = Field(None, description="The deck from the top, or how many cards it has.")
    shuffled: CardList[Copy] = Field(
        [], description='The cards, in any order, that each "?" of `deck` is among.'
    )
    effects: Many[Lazy[LastingRule]] = Field(
        [], description="What this player's earlier skills have set in force."
    )
