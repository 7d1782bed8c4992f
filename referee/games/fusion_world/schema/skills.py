"""The vocabulary in which skills are written: when, if, pay, do."""

from typing import Self

from pydantic import Field, model_validator

from referee.core.caching import cached_property
from referee.core.schema.model import Count, Many
from referee.games.fusion_world.schema.conditions import Condition, Event
from referee.games.fusion_world.schema.effects import Effect, timed
from referee.games.fusion_world.schema.filters import Filter, Orbs, Whose

_CHANGEABLE = {"keyword", "min_cost", "max_cost", "cost_is", "cost_at_most", "min_power", "max_power"}


class Skill(Event):
    """One skill of a card. With when = "leaving", paying its cost keeps the card in the Battle Area."""

    turn: Whose = Field("any", description="In whose turn it works.")
    once: bool = Field(False, description="Whether it is once per turn.")
    energy: Count = Field(0, description="The energy that it costs.")
    specified: Orbs = Field("", description='The colored part of `energy`, such as "G".')
    pay: Many[Effect] = Field([], description="Its other costs.")
    conditions: Many[Condition] = Field([], alias="if", description="What must hold, once it is paid for.")
    do: Many[Effect] = Field([], description="Its effects, in order.")
    unread: str = Field("", description="The text of a skill that is not written in this vocabulary.")

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.unread and self.do:
            raise ValueError("a skill with `do` is no longer `unread`: remove one of them")
        if self.unread:
            return self
        if "auto" in self.when:
            raise ValueError('"auto" is only for unread skills: name the trigger, such as "attacking"')
        if "leaving" in self.when:
            if len(self.when) > 1 or not (self.pay or self.energy):
                raise ValueError('"leaving" stands alone, with the cost that is paid instead under `pay`')
        elif not self.do and "awaken" not in self.when:
            raise ValueError("say what the skill does, with `do`")
        if len(self.specified) > self.energy:
            raise ValueError("`specified` is a part of `energy`, so it cannot be larger")
        if "permanent" not in self.when:
            timed(self.pay + self.do)
        elif len(self.when) > 1 or self.pay or self.energy or self.once or not all(map(_standing, self.do)):
            raise ValueError("a permanent skill only changes cards: it has no cost, choice, move or duration")
        self._check_areas()
        return self

    def _check_areas(self) -> None:
        permanent = "permanent" in self.when
        allowed = {"battle", "hand", "combo", "deck"} if permanent else set()
        if {"combo", "you-combo", "on-play"}.intersection(self.when):
            allowed = {"battle", "hand", "drop", "deck", "energy"}
        if not allowed.issuperset(self.areas):
            raise ValueError("`from` is for a combo skill, an on-play skill or a permanent one")
        if permanent and "combo" not in self.areas and any(each.combo and not each.each for each in self.do):
            raise ValueError('combo power counts only in the Combo Area: add from = "combo"')

    @cached_property
    def effects(self) -> list[Effect]:
        """Its costs and effects, with those under `else` and `one_of`."""
        return [part for effect in self.pay + self.do for part in effect.parts]

    @cached_property
    def tests(self) -> list[Condition]:
        """Its own conditions and those of its effects, with those under `any`."""
        outer = self.conditions + [test for effect in self.effects for test in effect.conditions]
        return [part for test in outer for part in test.parts]

    @cached_property
    def filters(self) -> list[Filter]:
        """Every description of cards that it tests, counts or acts on without a choice."""
        found = [each for test in self.tests for each in (test.cards, test.this, test.leader, test.foe)]
        found += [each for effect in self.effects for each in (effect.each, effect.per)]
        return [part for each in found if each for part in each.parts]

    @cached_property
    def reads_changes(self) -> bool:
        """Whether it tests a figure or keyword that another skill could change."""
        return any(each.model_fields_set & _CHANGEABLE for each in self.filters)

    @property
    def tests_when_triggered(self) -> bool:
        """Whether its `if` is part of its trigger, and so is tested at the event and not later."""
        return self.once and not (self.pay or self.energy)

    def works_from(self, area: str) -> bool:
        """For a permanent or unread skill."""
        return area in (self.areas or ("battle",))


def _standing(effect: Effect) -> bool:
    others = (effect.choose, effect.next, effect.do, effect.to, effect.lasts, effect.at, effect.otherwise)
    return effect.on_cards and effect.on != "chosen" and not any(others)
