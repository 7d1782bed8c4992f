"""Cards that stand in for what a question takes for granted, so that the rules need know nothing of it."""

from referee.core.text.words import Data
from referee.games.karacterz.schema.keywords import BASIC_ACTIONS, STATS
from referee.games.karacterz.text.mentions import Kind, Mention

EARLIER_ACTION = "Earlier Action"


def _card(mentioned_as: Kind, name: str, **definition: object) -> Mention:
    return Mention(mentioned_as, name, definition=dict(definition), typed=name)


def first_strike() -> Mention:
    """For `my attack has first strike`, with no card named for it."""
    return _card("boost", "Stated First Strike", kind="boost", first_strike=True, lasts="round")


def earlier_action() -> Mention:
    """For `as my second action`: it does nothing but let another follow."""
    return _card("boost", EARLIER_ACTION, kind="boost", grants="combat")


def follow_up(action: Mention) -> Mention:
    """The power that lets a Half or Full Attack follow another action."""
    basic = BASIC_ACTIONS[action.name]
    attack: Data = {"form": basic.form, "type": basic.choice}
    return _card("equipment", "Stated Follow-Up", kind="wild", when="follow-up", attack=attack)


def to_judge(fighter: list[Mention], is_question: bool) -> list[Mention]:
    """What lets the rules judge a fighter of whom some cards are known only by a stated total.

    A Core makes a fighter whole, and only then are requirements checked, and a weapon asked for.
    `is_question`: nothing is played, so that the question is whether the fighter is allowed.
    """
    cards = [each.card for each in fighter if each.card and each.kind == "equipment"]
    stated = {each.name for each in fighter if each.name in STATS}
    has = {stat: sum(each.strength(stat) for each in fighter if not each.is_whole) for stat in stated}
    has |= {each.name: each.amount for each in fighter if each.is_whole and each.name in stated}
    needs = [need for card in cards if card.needs for need in (card.needs.stats or {}).items()]
    is_short = is_question and any(has.get(stat, least) < least for stat, least in needs)
    kinds = {card.kind for card in cards}
    added = [_card("equipment", "Any Core", kind="core")] if is_short and "core" not in kinds else []
    if stated and (added or "core" in kinds) and "weapon" not in kinds:
        added.append(_card("equipment", "Any Weapon", kind="weapon", hands=1))
    return added
