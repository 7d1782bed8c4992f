"""Effects that are still at work: a boost, a block, a trigger that waits, a repeat."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field

from referee.games.karacterz.engine.cards import Item
from referee.games.karacterz.schema.powers import Power

Slot = tuple[int, ...]
"""A moment in a turn. Earlier ones sort first."""


@dataclass(eq=False, slots=True)
class Effect:
    """Once a player has it, it never changes, so that positions can share it."""

    source: str
    lasts: str
    """The "turn", the "round", or "next turn", which sleeps until this one ends."""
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

    def in_next_turn(self) -> "Effect":
        if not self.slot and self.lasts == "round":
            return self
        lasts = "turn" if self.lasts == "next turn" else self.lasts
        return Effect(
            self.source,
            lasts,
            self.item,
            self.power,
            self.gain,
            self.blocks,
            self.modifies,
            self.waiting,
            self.target,
        )

    def is_up(self, now: Slot, escapes_blocks: bool = False) -> bool:
        """Whether it is in time for an opponent's damage."""
        return not (self.slot == now or self.lasts == "next turn" or (self.ordinary_block and escapes_blocks))

    @property
    def inferred(self) -> bool:
        return bool(self.power and self.power.inferred)

    def key(self) -> Hashable:
        state = (self.waiting, self.target, self.slot, self.ordinary_block)
        return (self.source, self.lasts, id(self.power), *self.gain.items(), *state)
