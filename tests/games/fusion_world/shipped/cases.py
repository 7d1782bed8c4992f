"""A board for one shipped card: `case(card, moves, set-up).gives(outcome)`.

Each outcome was worked out from the printed card. Both players start with 8 life, 9 energy and a deck of 20.
"""

from dataclasses import dataclass, field, replace

from referee.games.fusion_world import GAME
from tests.games.fusion_world.table import awakened, board, powers
from tests.helpers import rule

X = "THE CARD"
"""Stands for the card that a case is about."""

# Cards with no skill, by cost. Their powers are 15000, 20000, 25000, 30000 and 40000.
C1, C2, C3, C4, C6 = "FS04-14", "FS04-08", "FS04-13", "FS04-06", "FS03-09"
ZAP = "FB03-077"  # A green Extra that KOs any one card.
GREEN = {"green": 9}
CHOICE, CONDITION = ["choice"], ["condition"]
_CARDS = {entry.key: entry for entry in GAME.shipped_cards.entries.values()}


@dataclass(frozen=True)
class Case:
    """A key is Ann's, or with bo_ Bo's. `then` has the later turns, and `end` Ann's End Phase picks."""

    number: str
    actions: tuple
    setup: dict
    expect: dict = field(default_factory=dict)

    def gives(self, **expect):
        return replace(self, expect=expect)

    def expected(self):
        found = {"fouls": []} | self.expect
        for key, value in self.expect.items():
            if isinstance(value, list):
                cards = [self.number if each == X else each for each in value]
                found[key] = cards if key.endswith("deck_cards") else sorted(cards)
        return found

    def outcome(self):
        outcome = rule(self.text()).outcome
        return {key: _figure(outcome, key) for key in self.expected()}

    def text(self):
        card, setup = _CARDS[self.number].card, dict(self.setup)
        then, end = setup.pop("then", ()), setup.pop("end", None)
        usual = {"energy": {card.color: 9}, "hand": [], "battle": [], "drop": [], "deck": 20}
        sides = {"Ann": dict(usual), "Bo": usual | {"battle": [C1, C2, C3, C4, C6]}}
        for key, value in setup.items():
            name, key = _owner(key)
            sides[name][key] = {card.color: value} if "energy" in key and isinstance(value, int) else value
        if X not in str(setup):
            self._place(card, sides["Ann"])
        turn = {"end": {"choose": end}} if end else None
        return board(*sides.values(), *self.actions, then=then, turn=turn).replace(X, self.number)

    def _place(self, card, ann):
        """Where the set-up does not say, the card is where its moves need it."""
        if card.kind == "leader":
            ann["leader"] = awakened(X)
        else:
            area = "hand" if card.kind == "extra" or f"'play': '{X}'" in str(self.actions) else "battle"
            ann[area] = [X, *ann[area]]


def case(number, *actions, **setup):
    return Case(number, actions, setup)


def _owner(key):
    return ("Bo", key.removeprefix("bo_")) if key.startswith("bo_") else ("Ann", key)


def _figure(outcome, key):
    if key == "power":
        return powers(outcome)
    if key == "fouls":
        return outcome[key]
    name, key = _owner(key)
    return outcome[key][name]
