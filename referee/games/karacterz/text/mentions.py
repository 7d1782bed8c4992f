"""A line as the things that it mentions, each with the small words before it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from referee.core.text.errors import Refused
from referee.core.text.words import Data
from referee.games.karacterz.schema.cards import Card, lasting_powers
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.schema.terms import BASIC_ACTIONS

Kind = Literal[
    "total", "equipment", "attack", "block", "boost", "combat", "nothing", "player", "word", "detail", "end"
]

_NEEDS_MORE = ("then", "against", "into", "with", "using", "+")
_VERBS = ("plays", "uses", "activates", "discards", "draws", "swaps")
_PLAYED = frozenset(("activate", "action", "follow-up"))


@dataclass
class Mention:
    kind: Kind
    """"combat" is a combat card of unknown kind. A "word" is one of the prompt's own, such as `mercy`,
    and a "detail" is more keys for the play before it."""
    name: str = ""
    """A card's key, an action's name, a total or a player."""
    amount: int = 1
    """A total's figure, or how many of a card."""
    card: Card | None = None
    definition: Data | None = None
    """Of an attack that was given by its figures alone."""
    choices: Data = field(default_factory=dict)
    """`choose` and `weapon`, as on a board."""
    before: list[str] = field(default_factory=list)
    """The roles of the small words since the mention before."""
    place: str = ""
    """The player's key under which the card lies, where the line says. Or "activated"."""
    typed: str = ""
    is_owned: bool = False
    """Whether a sentence said in so many words whose it is."""

    def follows(self, *roles: str) -> bool:
        return any(role in self.before for role in roles)

    def has_power(self, wanted: Callable[[Power], object]) -> bool:
        return self.card is not None and any(map(wanted, self.card.all_powers))

    @property
    def is_action(self) -> bool:
        """Whether it is a combat card, or a Half or Full action."""
        return self.kind in ("attack", "block", "boost", "combat")

    @property
    def is_played(self) -> bool:
        """Whether it is equipment with a power that is an action."""
        return self.has_power(lambda power: _PLAYED & set(power.when) or power.attack)

    @property
    def is_added(self) -> bool:
        """Whether it is equipment with a power that is added to an attack."""
        return self.has_power(lambda power: "with" in power.when)

    @property
    def may_attack(self) -> bool:
        return self.kind in ("attack", "combat") or self.has_power(lambda power: power.attack)

    @property
    def attack_type(self) -> str | None:
        """Of a Half or Full block or boost, this is its choice."""
        if self.card:
            return self.card.type
        if self.name in BASIC_ACTIONS:
            return BASIC_ACTIONS[self.name].choice
        return (self.definition or {}).get("type")

    def gives(self, stat: str) -> bool:
        bonuses = (self.card.bonuses or ()) if self.card else [self.name]
        return stat in bonuses or stat == self.choices.get("choose")

    @property
    def only_defends(self) -> bool:
        """Whether it is a total or equipment that could add nothing to an attack."""
        bonuses = (self.card.bonuses or ()) if self.card else [self.name]
        return bool(bonuses) and all("defend" in each for each in bonuses) and not self.has_power(bool)

    @property
    def costs_a_card(self) -> bool:
        if self.card is None:
            return self.name in BASIC_ACTIONS and BASIC_ACTIONS[self.name].form == "full"
        return self.has_power(lambda power: power.cost == "combat card")

    @property
    def lasts(self) -> bool:
        """Whether it can be in force from an earlier turn."""
        if self.card is None or self.card.options or self.card.unknown:
            return self.kind == "boost"
        return bool(lasting_powers(self.card))

    @property
    def is_defensive(self) -> bool:
        """Whether it tells of someone who is attacked, more than of an attacker."""
        if self.kind == "total":
            return "defend" in self.name or self.name == "damage"
        if self.kind == "equipment":
            return self.card is not None and self.card.kind in ("armor", "shield")
        if self.kind == "boost" and self.card is None:
            return BASIC_ACTIONS[self.name].choice == "defend"
        gains_defend = self.has_power(lambda power: any("defend" in bonus for bonus in power.gain or ()))
        return self.kind in ("block", "nothing") or gains_defend

    def data(self) -> Data:
        """The card or action, as on a board."""
        return {"card": self.name} | self.choices


def check_roles(mention: Mention) -> None:
    """Refuse a small word that would otherwise be passed over."""
    roles = mention.before
    if mention.follows("blocks") and not (mention.is_action or mention.is_played):
        raise Refused(
            'say how it is blocked: "full magic block", "half physical block" or a card, such as "dodge"'
        )
    if lost := next((role for role in roles if role in ("hidden", "used", "hand", "deck", "discard")), None):
        raise Refused(f'name the card that goes with "{lost}"')
    for before, role, after in zip(roles, roles[1:], [*roles[2:], mention.kind], strict=False):
        if role == "attacks" and before in ("they", "target", "who") and after in (",", "and", "end"):
            raise Refused('name the attack that is made, as in "if they play fireball"')
    if mention.follows("or"):
        raise Refused('"or" asks two questions. Ask each, or give `referee compare` several -a, -t or --or')
    if mention.follows("next turn"):
        raise Refused('for an earlier turn, write "fireball after enhancement spell". A bonus is "atk +3"')
    if mention.follows("in_force", "after"):
        raise Refused("name the card or boost that is in force from an earlier turn")
    if mention.follows("both"):
        raise Refused('say what each has, as in "I have padded, they have padded"')
    if mention.follows("enhances"):
        raise Refused('name the card that gives the Enhance, as in "fireball + magic stat"')
    if mention.kind == "end" and roles and roles[-1] in _NEEDS_MORE:
        raise Refused(f'the line stops short: name what comes after "{roles[-1]}"')
    if mention.kind == "end" and (verb := next((each for each in roles if each in _VERBS), None)):
        raise Refused(f'name the card that goes with "{verb}"')
    if mention.kind == "total" and mention.follows("swaps", "discards", "draws", "activates"):
        raise Refused(f'name a card in place of "{mention.typed}"')
