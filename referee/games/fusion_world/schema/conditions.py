"""What a skill waits for, and what it tests."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from referee.core.schema.model import Lazy, Many, Model, Number, words
from referee.games.fusion_world.schema.filters import Area, Filter, Place, Tally, Whose, no_choice

_When = Literal[
    "on-play", "attacking", "blocking", "ko", "defeats", "hits", "combo", "you-combo", "used", "moved",
    "readied", "damaged", "marker-removed", "end-of-turn",
    "auto", "leaving", "permanent", "main", "battle", "awaken",
]  # fmt: skip
_Cause = Literal["skill", "your-skill", "opponents-skill", "this-skill", "battle", "opponent"]

When = Annotated[_When, words(_When, "timing", when_attacking="attacking", when_blocking="blocking")]

WATCHED = frozenset({"on-play", "attacking", "blocking", "ko", "defeats", "hits", "used", "moved", "readied"})
"""The events of one card that can trigger another's skill."""
EVENTS = WATCHED | {"combo", "you-combo", "damaged", "marker-removed"}
"""What can have happened."""
_CAUSED = frozenset({"on-play", "ko", "moved", "readied", "damaged", "leaving"})


class Event(Model):
    """Something that happens to this card or, with `of`, to another; or that happens to you."""

    when: Many[When] = Field(min_length=1, description="What triggers it, or when it may be activated.")
    of: Lazy[Filter] | None = Field(
        None, description="The cards whose event it is, if not just this one. One that left, as it last was."
    )
    areas: Many[Area] = Field(
        [],
        alias="from",
        description="Where a played or comboed card must come from, or where a permanent skill works.",
    )
    to: Many[Place] = Field([], description='For "moved": where the card must go. By default, anywhere.')
    by: Annotated[_Cause, words(_Cause, "cause")] | None = Field(
        None, description='Its cause. "opponent" is their skill or their attack; "this-skill", this card\'s.'
    )
    by_card: Lazy[Filter] | None = Field(
        None, description="What the card must be whose skill or attack caused it."
    )

    @model_validator(mode="after")
    def _fits_its_timing(self) -> Self:
        if self.of and not (WATCHED | {"leaving"}).issuperset(self.when):
            raise ValueError("`of` goes with on-play, attacking, blocking and ko, or another event of a card")
        if self.to and self.when != ["moved"]:
            raise ValueError('`to` goes with when = "moved"')
        if (self.by or self.by_card) and not _CAUSED.issuperset(self.when):
            raise ValueError(f"`by` and `by_card` go with {', '.join(sorted(_CAUSED))}")
        no_choice(self.of, self.by_card)
        return self


class Condition(Model):
    """One test. Give one of `count`, `cards`, `this`, `leader`, `chosen`, `foe`, `happened` and `any`."""

    count: Tally | None = Field(
        None, description='What to count. "affected" is the cards on which the last effect took place.'
    )
    whose: Whose = Field("you", description="Whose `count` it is.")
    cards: Lazy[Filter] | None = Field(None, description="Count the cards that fit.")
    happened: Event | None = Field(None, description="Count the times that this has happened this turn.")
    min: Number | None = Field(None, description="The lowest count. 1 if there is no `max` either.")
    max: Number | None = Field(None, description="The highest count.")
    this: Lazy[Filter] | None = Field(None, description="What this card must be.")
    leader: Lazy[Filter] | None = Field(None, description="What your Leader must be.")
    chosen: Lazy[Filter] | None = Field(
        None, description="What the card last chosen must be. One that has moved since, as it was."
    )
    foe: Lazy[Filter] | None = Field(None, description="What this card must be in a battle with.")
    alternatives: "Many[Condition]" = Field([], alias="any", description="Tests of which one must hold.")

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        filters = (self.cards, self.this, self.leader, self.chosen, self.foe)
        if sum(map(bool, (self.count, self.happened, self.alternatives, *filters))) != 1:
            raise ValueError("give exactly one of count, cards, this, leader, chosen, foe, happened and any")
        if self.whose != "you" and not self.count:
            raise ValueError("`whose` goes with `count`, or inside the filter")
        if (self.min, self.max) != (None, None) and not (self.count or self.cards or self.happened):
            raise ValueError("`min` and `max` go with `count`, `cards` or `happened`")
        if self.happened and not EVENTS.issuperset(self.happened.when):
            raise ValueError(f"what can have happened is one of: {', '.join(sorted(EVENTS))}")
        no_choice(*filters)
        return self

    @property
    def bounds(self) -> tuple[int | None, int | None]:
        return (1, None) if self.min is None and self.max is None else (self.min, self.max)

    @property
    def parts(self) -> list["Condition"]:
        """This test and every one inside it."""
        return [self, *(part for each in self.alternatives for part in each.parts)]
