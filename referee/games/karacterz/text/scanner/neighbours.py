"""A word among its neighbours, for judging whether it is table talk, and what to say if it is not."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.games.karacterz.text.mentions import Item, Mention, Word
from referee.games.karacterz.text.roles import IDLE, OWNERS

UNCLEAR = '"{}" may change what counts. Say only what each fighter has and plays now'
UNNAMED = 'say what "{}" is: a card, or a total such as "defend 2"'
SECOND = '"{}" asks a second question. Ask each, or give `referee compare` several -a, -t or --or'
FIGURE = '"{}" changes a figure. Give the result, as in "atk +2" or "atk -2"'
TWO = 'calc takes one attacker and one target, and not "{}". `referee play` takes more'
BACKWARDS = 'calc works out the damage of a given play, and not "{}". Try `referee best` or `referee build`'
UNTOLD = 'say with what card or total: "{}" alone changes nothing'

ARTICLES = ("the", "another", *OWNERS)


class Place(NamedTuple):
    """A word among its neighbours."""

    word: Word
    before: Sequence[Item]
    """The rest of its clause, with the mark or conjunction that opens it."""
    after: Sequence[Item]
    earlier: Sequence[Item]
    """The line before its clause."""
    later: Sequence[Item]

    @property
    def is_beside_a_fact(self) -> bool:
        """Or beside a word that speaks of one: `but it ended`, `leave the armor out`."""
        clause = [*self.before, *self.after]
        roles = [item.role for item in clause]
        is_objection = roles[:1] == ["but"] and ("it" in roles or "that" in [each.typed for each in clause])
        is_about_one = (is_objection or "bare" in roles) and not self.is_opinion
        return bool(facts_in(clause) or (is_about_one and facts_in(self.earlier)))

    @property
    def is_a_deed(self) -> bool:
        """Whether the clause tells of something done after the facts, and names no card for it."""
        clause = [*self.before, *self.after]
        is_named = any(each.name != "damage" for each in facts_in(clause))
        is_named = is_named or any(each.is_action or each.is_played for each in facts_in(self.later))
        is_denied = any(item.role in ("not", "if") and item.typed.lower() != "if" for item in clause)
        return bool(facts_in(self.earlier)) and not (is_named or is_denied or self.is_opinion)

    @property
    def is_opinion(self) -> bool:
        """Whether the clause asks, or tells what someone thinks."""
        is_asked = bool(self.later) and self.later[0].typed == "?"
        return is_asked or any(item.role in ("asks", "says") for item in self.before)

    @property
    def previous(self) -> Item:
        return first_of(self.before[::-1], *IDLE)

    @property
    def object(self) -> Item:
        return first_of(self.after, *IDLE, *ARTICLES)


def facts_in(items: Sequence[Item]) -> list[Mention]:
    return [item for item in items if isinstance(item, Mention) and item.kind not in ("nothing", "player")]


def first_of(items: Sequence[Item], *skipped: str) -> Item:
    return next((item for item in items if item.role not in skipped), Word("."))


def has_attack(items: Sequence[Item]) -> bool:
    return any(each.kind == "attack" for each in facts_in(items))
