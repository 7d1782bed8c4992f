"""Effects that are still at work: a boost, a block, a trigger that waits, a repeat."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from referee.games.karacterz.engine.piles.cards import Item
from referee.games.karacterz.schema.powers import Power

Slot = tuple[int, ...]
"""A moment in a turn. Earlier ones sort first."""


@dataclass(eq=False, slots=True)
class Effect:
    """Once a player has it, it never changes, so that positions can share it."""

    source: str
    lasts: str
    """The "turn", the "round", the "game", or "next turn", which sleeps until this one ends."""
    item: Item | None = None
    power: Power | None = None
    gain: Mapping[str, int] = field(default_factory=dict)
    blocks: tuple[str, ...] = ()
    modifies: bool = False
    """Whether its power's First Strike, Enhance and the like are in force."""
    waiting: bool = False
    """Whether it is a combat card's trigger, yet to fire."""
    target: str | None = None
    """For a repeat: whom it is aimed at."""
    slot: Slot = ()
    """When in this turn it began."""
    ordinary_block: bool = False
    by: str = ""
    """The player whose power it is, where that is another."""
    states: frozenset[str] = frozenset()
    """Its power's keys that are at work besides: a guard, a disarming, damage in each turn and the like."""
    turns: int = 1
    """For one that counts turns: how many it has left."""
    times: int = 1
    """What `per` made of its damage or healing in each turn."""

    def is_up(self, now: Slot, escapes_blocks: bool = False) -> bool:
        """Whether it is in time for an opponent's damage."""
        began_now = self.slot == now and bool(now)
        return not (began_now or self.lasts == "next turn" or (self.ordinary_block and escapes_blocks))

    @property
    def inferred(self) -> bool:
        return bool(self.power and self.power.inferred)

    @property
    def is_automatic(self) -> bool:
        return self.power is not None and "automatic" in self.power.when

    @property
    def does_anything(self) -> bool:
        return bool(self.gain or self.blocks or self.modifies or self.states)

    def key(self) -> Hashable:
        state = (self.waiting, self.target, self.slot, self.ordinary_block, self.by, self.turns, self.times)
        return (self.source, self.lasts, id(self.power), *self.gain.items(), *state)


def in_next_turn(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """This turn's effects lapse, and next turn's wake."""
    left = []
    for each in effects:
        if each.lasts in ("round", "game") and not each.slot:
            left.append(each)
        elif each.lasts != "turn" or each.turns > 1:
            lasts = "turn" if each.lasts == "next turn" else each.lasts
            state = (each.gain, each.blocks, each.modifies, each.waiting, each.target, (), False)
            more = (each.by, each.states, each.turns - (each.lasts == "turn"), each.times)
            left.append(Effect(each.source, lasts, each.item, each.power, *state, *more))
    return tuple(left)
