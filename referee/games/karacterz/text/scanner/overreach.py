"""Words that ask for more than one attack on one target, or that change a figure by a sum."""

from referee.games.karacterz.text.mentions import Mention
from referee.games.karacterz.text.scanner.neighbours import (
    BACKWARDS,
    FIGURE,
    SECOND,
    TWO,
    UNCLEAR,
    Place,
    facts_in,
    first_of,
    has_attack,
)

_COUNTED = ("turn", "card", "move", "point", "points", "time", "one")


def check_question(place: Place) -> str | None:
    text, card = place.word.text, place.object
    needs = [each.typed.lower() for each in place.after if each.role in ("says", "")]
    if text in ("how much", "how many", "what") and not {"need", "need to"}.isdisjoint(needs):
        is_owed = any(each.role in ("takes", "gives", "deals") for each in place.after)
        return None if is_owed else BACKWARDS.replace("{}", "{} ... need")
    if text == "how many" and isinstance(card, Mention) and card.card:
        return BACKWARDS
    if text not in ("what if", "what about", "how about", "how bout") or not has_attack(place.earlier):
        return None
    is_whole = any(item.role in ("against", "into", "asks") for item in place.earlier)
    is_reply = all(each.kind == "block" for each in facts_in(place.after)) and facts_in(place.after)
    is_new = facts_in(place.after) or any(item.role == "number" for item in place.after)
    return SECOND if is_whole and is_new and not is_reply else None


def check_each(place: Place) -> str | None:
    """`+1 atk for each card`."""
    total = first_of(place.before[::-1], "for")
    is_rate = isinstance(total, Mention) and total.kind == "total" and total.is_change
    return FIGURE if place.word.text == "each" and is_rate else None


def check_another(place: Place) -> str | None:
    """`my second play of the round`, `an extra bit`."""
    following = first_of(place.after, "opinion")
    is_lost = following.role in ("plays", "uses", "turn") or following.typed.lower() in _COUNTED
    if place.before and place.before[-1].typed.lower() == "how much":
        return SECOND
    return UNCLEAR if is_lost and not place.is_opinion else None


def check_joining(place: Place) -> str | None:
    """`vs padded and then vs rondache`, `How much? And with a wand?`"""
    following = place.object.role
    is_aimed_again = following == "against" and any(item.role == "against" for item in place.earlier)
    is_asked_again = following in ("with", "if", ".") and any(
        item.typed == "?" for item in place.earlier[-1:]
    )
    is_new = (is_aimed_again and not has_attack(place.after)) or is_asked_again
    return SECOND if is_new and has_attack(place.earlier) else None


def check_sign(place: Place) -> str | None:
    """`vs >2 defend`."""
    is_bound = place.word.typed == ">" and place.previous.role in ("against", "with", "has")
    return FIGURE if is_bound else None


def check_number(place: Place) -> str | None:
    """`against two players`, `it does 3 extra`."""
    is_change = place.after and place.after[0].typed.lower() in ("extra", "more", "off", "additional")
    if is_change and not place.is_opinion and facts_in(place.earlier):
        return FIGURE.replace("{}", f"{{}} {place.after[0].typed}")
    is_several = bool(place.after) and place.after[0].role in ("someone", "opponent", "target", "companion")
    is_several = is_several and place.after[0].typed.lower().endswith("s")
    return TWO.replace("{}", f"{{}} {place.after[0].typed}") if is_several and place.before else None
