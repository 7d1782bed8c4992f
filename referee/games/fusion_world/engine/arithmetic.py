"""The rules of a battle that are plain arithmetic. The engine and the searches share them."""

from referee.core.rules import Rule
from referee.games.fusion_world import rules
from referee.games.fusion_world.engine import figures
from referee.games.fusion_world.engine.figures import Status

COMBO_UNIT = 5000
"""Combo power is printed in multiples of this."""
LOST_LIFE_GOES_TO = "hand"


def in_combos(power: int) -> int:
    """How many of the smallest combos it takes to make up this power."""
    return -(-power // COMBO_UNIT)


def lead(attack: int, defense: int) -> int:
    """The power that the target must gain to hold. The attack hits if that is above 0."""
    return attack - defense + 1


def lack(attack: int, defense: int) -> int:
    """The power that the attacker must gain to hit."""
    return 1 - lead(attack, defense)


def damage_of(attacker: Status) -> list[tuple[str, int, Rule | None]]:
    """What a hit on a Leader deals, by cause."""
    parts: list[tuple[str, int, Rule | None]] = [("Hit", 1, None)]
    if figures.has(attacker, "double-strike"):
        parts.append(("Double Strike", 1, rules.DOUBLE_STRIKE))
    return parts


def life_goes_to(attacker: Status) -> str:
    return "drop" if figures.has(attacker, "critical") else LOST_LIFE_GOES_TO


def capped(damage: int, cap: int, taken: int = 0) -> int:
    """What is left of some damage under a cap for one battle, in which `taken` has got through."""
    return min(damage, max(cap - taken, 0))


def falls(power: int) -> bool:
    """Whether a Battle Card with this power goes to the Drop."""
    return power <= 0


def is_blocker(card: Status) -> bool:
    return figures.has(card, "blocker")


def bans_on_attacking(kind: str) -> tuple[str, ...]:
    """Each `cannot` that keeps a card from attacking a card of this kind."""
    return ("attack", "attack-leader") if kind == "leader" else ("attack",)
