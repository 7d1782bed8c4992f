"""A line as the things that it mentions, each with the small words before it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, cast

from referee.core.errors import Missing
from referee.core.text.errors import Refused
from referee.core.text.words import Data
from referee.games.karacterz.schema.cards import Card, lasting_powers
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS
from referee.games.karacterz.schema.powers import Power
from referee.games.karacterz.text.roles import PAST

Kind = Literal[
    "total", "equipment", "attack", "block", "boost", "combat", "nothing", "player", "word", "detail", "end"
]

_NEEDS_MORE = ("then", "against", "into", "with", "using", "+")
_VERBS = ("plays", "uses", "activates", "discards", "draws", "swaps")
_PLAYED = frozenset(("activate", "action", "follow-up"))

ENHANCE = (
    'Name the card that gives it, as in "fireball + magic stat", '
    'or give the attack by its figures: "agility attack +1, enhance agility 2"'
)
_PLAINER = {"is": "has", "in": "with", "but": "and", "if": "asks", ".": ",", ")": ",", "hit by": "from"}
_PLAINER |= {"holding": "with"}
_PLAINER |= dict.fromkeys(("person", "opponent", "woman", "man", "companion"), "they")
_PLAINER |= dict.fromkeys(
    ("noun", "combo", "again", "turn", "the", "another", "says", "now", "gets", "correction"), ""
)
"""Only the grammar of a sentence tells these roles from the plainer ones."""


@dataclass(eq=False, repr=False)
class Word:
    """A phrase that is no mention."""

    role: str
    """One of `roles.py`. Or, with an error: "unknown", "number", "bare" (`armor`, `magic`) or "unclear"."""
    typed: str = ""
    about: str = ""
    """Who a person is, or the stat or kind of card that a bare word names."""
    error: Callable[[], Refused | Missing] | None = None
    """Makes the refusal, in case nothing explains the word."""
    is_amid_talk: bool = False
    """Whether an unknown word has so many plain ones around it that it may be table talk."""

    @property
    def text(self) -> str:
        return self.typed.casefold().replace("\u2019", "'")


@dataclass(eq=False, repr=False)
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
    """Of a card whose figures the line gives."""
    choices: Data = field(default_factory=dict)
    """`choose` and `weapon`, as on a board."""
    before: list[str] = field(default_factory=list)
    """The roles of the small words since the mention before."""
    place: str = ""
    """The player's key under which the card lies, where the line says. Or "activated"."""
    typed: str = ""
    is_owned: bool = False
    """Whether a sentence said in so many words whose it is."""
    is_definite: bool = False
    """Whether `the` or `my` came before it, so that it may have been mentioned already."""
    is_whole: bool = False
    """Whether a total includes what the fighter's cards give."""
    when: str = ""
    """For a play of an earlier turn, the role of the words that say so."""
    is_part_of_hand: bool = False
    """Whether a card is said to be in hand, with no list of the whole hand."""
    sentence: int = 0
    """Which of the line's sentences it is in."""
    is_another: bool = False
    """Whether `another` or `a second` came before it."""
    is_now: bool = False
    """Whether `now` or `this turn` sets it apart from what was played before."""

    @property
    def role(self) -> str:
        """So that a `Word` and a `Mention` can be asked alike."""
        return "mention"

    def follows(self, *roles: str) -> bool:
        return any(role in self.before for role in roles)

    def has_power(self, wanted: Callable[[Power], object]) -> bool:
        return self.card is not None and any(map(wanted, self.card.all_powers))

    @property
    def sort(self) -> str:
        """A card's kind, or a total's name."""
        return self.card.kind if self.card else self.name if self.kind == "total" else self.kind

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
    def waits_for_action(self) -> bool:
        return self.has_power(lambda power: power.condition and power.condition.acted)

    @property
    def needs_both_to_attack(self) -> bool:
        return self.has_power(lambda power: power.condition and power.condition.both_attack)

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

    def strength(self, stat: str) -> int:
        """What it adds to a stat, leaving powers aside."""
        if self.card is None or self.place == "hidden":
            return self.amount if self.name == stat else 0
        choice = self.choices.get("choose")
        card = (self.card.options or {}).get(choice, self.card) if isinstance(choice, str) else self.card
        return self.amount * ((card.bonuses or {}).get(stat, 0) + card.chosen_bonus * (choice == stat))

    @property
    def needed_stat(self) -> str | None:
        """The stat without which a play does nothing, or is not known."""
        if self.card and self.card.known_if:
            return next(iter(self.card.known_if.at_least or ()), None)
        is_by_stat = self.kind == "attack" or (self.kind == "block" and self.name.startswith("Half "))
        return self.attack_type if is_by_stat else None

    @property
    def is_change(self) -> bool:
        """Whether a total is worded as coming on top of the rest."""
        words = self.typed.lower().split()
        is_extra = any(
            word in words for word in ("more", "extra", "bonus", "plus", "base", "additional", "other")
        )
        return self.amount < 0 or "+" in self.typed or self.follows("+", "gives", "uncounted") or is_extra

    @property
    def only_attacks(self) -> bool:
        """Whether it could do nothing for a fighter who makes no attack."""
        if self.kind in ("total", "word"):
            return self.name in ("atk", "full", "combo", "first strike", "acted")
        is_boost = self.is_action and not self.is_defensive and (self.kind == "boost" or bool(self.place))
        is_boost = is_boost and (self.place == "in_force" or not (self.place or self.follows("plays")))
        return is_boost and (self.card is not None or self.attack_type == "atk")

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
            bonuses = (self.card.bonuses or ()) if self.card else ()
            is_guard = bool(bonuses) and all("defend" in each for each in bonuses)
            return self.card is not None and (self.card.kind in ("armor", "shield") or is_guard)
        if self.kind == "boost" and self.card is None:
            return BASIC_ACTIONS[self.name].choice == "defend"
        gains_defend = self.has_power(lambda power: any("defend" in bonus for bonus in power.gain or ()))
        return (self.kind in ("block", "nothing") or gains_defend) and (self.lasts or not self.when)

    def data(self) -> Data:
        """The card or action, as on a board."""
        return {"card": self.name} | self.choices


def kind_in_line(card: Card) -> Kind:
    return cast(Kind, card.kind) if card.is_combat else "equipment"


Item = Word | Mention


def item_at(items: Sequence[Item], at: int) -> Item:
    """A line starts and ends as a sentence does."""
    return items[at] if 0 <= at < len(items) else Word(".")


def role_at(items: Sequence[Item], at: int) -> str:
    return items[at].role if 0 <= at < len(items) else "."


def gathered(items: Sequence[Item]) -> list[Mention]:
    """Each mention with the roles before it. The last is of the kind "end", and has those that are left."""
    found: list[Mention] = []
    roles: list[str] = []
    for item in [*items, Mention("end")]:
        if isinstance(item, Word):
            if item.error:
                raise item.error()
            if item.role in (".", "asks", "against", "I", "they", "person"):
                # A verb that its clause ends with says nothing of the next card.
                roles = [
                    role
                    for role in roles
                    if role not in ("plays", "uses", "using")
                    or (item.role != "." and "," not in roles and item.role not in ("against", "asks"))
                ]
            roles.append(item.role)
            continue
        is_possessed = roles[-1:] in (["my"], ["their"])
        item.is_definite = (item.is_definite or is_possessed) and "another" not in roles
        # Once a sentence's owners are known, `my` would only stand between `with` and its card.
        roles = roles[:-1] if is_possessed and item.is_owned else roles
        item.before = [plain for role in roles if (plain := _PLAINER.get(role, role))]
        item.is_now |= "now" in roles
        item.is_another = "another" in roles
        item.sentence = (found[-1].sentence if found else 0) + ("." in roles)
        if found and roles[:1] == ["now"] and found[-1].is_action:
            found[-1].is_now = True
        found.append(item)
        roles = []
    return found


def check_roles(mention: Mention) -> None:
    """Refuse a small word that would otherwise be passed over."""
    roles = mention.before
    if mention.follows("blocks") and not (mention.is_action or mention.is_played):
        raise Refused(
            'say how it is blocked: "full magic block", "half physical block" or a card, such as "dodge"'
        )
    if lost := next(
        (role for role in roles if role in ("hidden", "used", "spent", "hand", "in hand", "deck", "discard")),
        None,
    ):
        raise Refused(f'name the card that goes with "{lost}"')
    if mention.follows("or"):
        raise Refused('"or" asks two questions. Ask each, or give `referee compare` several -a, -t or --or')
    if mention.follows("next turn"):
        raise Refused('for an earlier turn, write "fireball after enhancement spell". A bonus is "atk +3"')
    if mention.follows("instead"):
        raise Refused('"instead" asks a second question. Ask each, or give `referee compare` both')
    if mention.follows("in_force", "after", *PAST):
        raise Refused("name the card or boost that is in force from an earlier turn")
    if mention.follows("both", "same"):
        raise Refused('say what each has, as in "I have padded, they have padded"')
    if mention.follows("betrays", "second action", "third action"):
        raise Refused("give each action of the turn, and its target")
    if mention.follows("enhances"):
        raise Refused(f"the Enhance has no source. {ENHANCE}")
    if mention.kind == "end" and roles and roles[-1] in _NEEDS_MORE:
        raise Refused(f'the line stops short: name what comes after "{roles[-1]}"')
    if mention.kind == "end" and (verb := next((each for each in roles if each in _VERBS), None)):
        raise Refused(f'name the card that goes with "{verb}"')
    if mention.kind == "total" and mention.follows("swaps", "discards", "draws", "activates"):
        raise Refused(f'name a card in place of "{mention.typed}"')


def past(items: list[Item], at: int, roles: tuple[str, ...], step: int = 1) -> int:
    """The place of the next item with none of these roles."""
    while 0 <= at < len(items) and items[at].role in roles:
        at += step
    return at


def mention_at(items: list[Item], at: int) -> Mention | None:
    item = items[at] if 0 <= at < len(items) else None
    return item if isinstance(item, Mention) else None


def mentions_in(items: list[Item]) -> list[Mention]:
    return [item for item in items if isinstance(item, Mention)]
