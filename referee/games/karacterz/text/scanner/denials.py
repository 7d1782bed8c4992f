"""What a line takes back: a denial, or a correction."""

from dataclasses import replace
from functools import partial

from referee.core.text.errors import Refused
from referee.games.karacterz.text.mentions import (
    Item,
    Mention,
    Word,
    item_at,
    mention_at,
    mentions_in,
    past,
    role_at,
)
from referee.games.karacterz.text.roles import BREAKS, NAMES, OWNERS

USING = ("used", "uses", "using", "activates", "discards", "plays")
_BEFORE_DENIED = (
    *("the", "another", "has", "is", "in", "with", "holding", "gets", "deals", "used", "swaps", "for", "to"),
    *(*OWNERS, *USING),
)
_DENIABLE = ("bare", "blocks", "attacks", "it", "enhances", "combo", "second action", "third action")
_ASKING = ("doesnt", "dont", "didnt", "isnt", "arent", "wont", "wouldnt", "shouldnt", "cant", "couldnt")


def correct(items: list[Item], at: int) -> None:
    """`magic 9, no wait, 10` and `padded, I mean chain mail`."""
    word = items[at]
    if not isinstance(word, Word) or word.role != "correction":
        return
    start, end = past(items, at - 1, (",", ".", "("), -1), past(items, at + 1, (",", "the", "it", "is"))
    wrong, right = mention_at(items, start), item_at(items, end)
    # In `sword and dagger, I mean sword`, nobody can tell whether a card is replaced or left out.
    is_repeated = (
        isinstance(right, Mention) and right.kind == "equipment" and right.name in _listed(items, start)
    )
    if is_repeated:
        word.error = partial(Refused, f'leave out "{word.typed}" and what it takes back')
    elif wrong and wrong.kind == "total" and isinstance(right, Word) and right.role == "number":
        items[start : end + 1] = [replace(wrong, amount=int(right.about))]
    elif wrong and isinstance(right, Mention) and wrong.sort == right.sort:
        items[start : end + 1] = [right]
    elif isinstance(right, Mention) and role_at(items, start) in ("unknown", *NAMES):
        items[past(items, start, ("unknown", *NAMES), -1) + 1 : end] = []
    elif mentions_in(items[:at]):
        word.error = partial(Refused, f'leave out "{word.typed}" and what it takes back')
    else:
        word.role = ","


def _listed(items: list[Item], at: int) -> list[str]:
    """The names in the list that ends here, before its last."""
    start = past(items, at, ("mention", "and", ",", "+", "the"), -1)
    return [each.name for each in mentions_in(items[start + 1 : at])]


def deny(items: list[Item], at: int) -> None:
    """A denial becomes a mention of nothing, whose name is the card that is denied."""
    word = items[at]
    if not isinstance(word, Word) or word.role != "not":
        return
    end = past(items, at + 1, _BEFORE_DENIED)
    verbs, denied = {each.role for each in items[at + 1 : end]}, role_at(items, end)
    card, previous = mention_at(items, end), mention_at(items, past(items, at - 1, ("is", "deals"), -1))
    refusal = partial(Refused, f'leave out "{word.typed}" and what it denies')
    is_asking = word.text.replace("'", "") in _ASKING and role_at(items, at - 1) in (*BREAKS, "says")
    if denied == "stops" and not verbs:
        del items[at]  # What a card stops is for the rules to say.
    elif is_asking and verbs <= {"the", *OWNERS} and denied not in ("blocks", "attacks", "says"):
        if card and card.is_action and not verbs and role_at(items, end + 1) in BREAKS:
            items[at : end + 1] = [Mention("nothing", card.name, typed=card.typed)]
        else:
            word.role = "asks"  # `doesn't padded stop some of it?`
    elif card or denied in _DENIABLE:
        if denied == "it" and not verbs.isdisjoint(USING):
            card = antecedent(items[:at])
        is_use = not verbs.isdisjoint(USING) and card is not None and (card.is_played or card.is_added)
        name = card.name if card and not (is_use or "swaps" in verbs) else ""
        kind = items[end]
        if isinstance(kind, Word) and kind.about in ("armor", "shield") and word.text != "no other":
            name = "" if verbs - {"the", "in", "has"} or _is_one_phrase(items, end) else kind.about
        while role_at(items, end + 1) in ("or", "it") or _is_one_phrase(items, end):
            following = past(items, end + 1, ("or", "the", "it", *OWNERS))
            is_denied = role_at(items, following) in ("mention", "bare", "blocks")
            end = following if is_denied and role_at(items, end + 1) != "it" else end + 1
        if (
            _is_open_list(items, at, end)
            or (denied == "enhances" and previous)
            or (denied == "it" and "has" in verbs)
        ):
            word.error = refusal
        else:
            end += role_at(items, end + 1) == "in_force"
            items[at : end + 1] = [Mention("nothing", name, typed=card.typed if card else word.typed)]
    elif "swaps" in verbs and denied in BREAKS:
        del items[at:end]
    elif previous and not verbs.isdisjoint(USING) and previous.kind == "equipment":
        is_held = previous.is_played or previous.is_added  # `buckler, not activated`
        items[at:end] = [Mention("nothing", "" if is_held else previous.name, typed=previous.typed)]
    elif denied in ("in_force", "hidden", "hand") or (previous and "has" in verbs):
        word.error = refusal
    elif verbs & {"has", "in", "deals", *USING} and denied in BREAKS and not previous:
        items[at:end] = [Mention("nothing", typed=word.typed)]
    else:
        word.error = refusal  # Unless it turns out to be table talk.


def _is_open_list(items: list[Item], denial: int, end: int) -> bool:
    """Whether a denial may reach past its first card: `without mage and staff`."""
    card, joint, following = mention_at(items, end), role_at(items, end + 1), mention_at(items, end + 2)
    is_alike = card is not None and following is not None and card.sort == following.sort
    if items[denial].typed.lower() == "without":
        return card is not None and (joint == "and" or (is_alike and joint in ("+", ",")))
    return is_alike and joint in ("and", "+")


def _is_one_phrase(items: list[Item], at: int) -> bool:
    """`defend bonuses`, `magic armor`, `block cards`."""
    return role_at(items, at) in ("bare", "combo") and role_at(items, at + 1) in ("bare", "blocks")


def antecedent(items: list[Item], verb: str = "") -> Mention | None:
    """The latest card that can be used so."""
    for mention in reversed(mentions_in(items)):
        is_power = mention.is_played or mention.is_added
        if is_power or (mention.is_action and verb not in ("activates", "with")):
            return mention
    return None
