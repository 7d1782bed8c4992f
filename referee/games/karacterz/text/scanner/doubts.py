"""Everyday words that are no table talk where they stand, since they could change what counts.

`Over` means nothing in `an argument over the rules`, and a good deal in `Enhancement Spell is over`.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from referee.core.text.errors import Refused
from referee.games.karacterz.text.mentions import Item, Mention, Word
from referee.games.karacterz.text.roles import AIMS, BREAKS, IDLE, OBJECTS, OWNERS, PAST, PLACES, SUBJECTS
from referee.games.karacterz.text.scanner.neighbours import (
    ARTICLES,
    FIGURE,
    SECOND,
    TWO,
    UNCLEAR,
    UNNAMED,
    UNTOLD,
    Place,
    facts_in,
    first_of,
    has_attack,
)
from referee.games.karacterz.text.scanner.overreach import (
    check_another,
    check_each,
    check_joining,
    check_number,
    check_question,
    check_sign,
)

_REPLYING = ("counter", "respond", "react", "repl", "retaliat")
_UNDOING = ("forg", "need", "expect", "hope", "den", "doubt")
"""The starts of verbs of saying that do more than tell of their object."""
_WISHING = ("wish", "pretend", "fear", "dread")
_INTENDED = ("wanted to", "planned to", "intended to", "hoped to", "meant to", "tried to", "supposed to")
_THINGS = (
    "stuff",
    "gear",
    "equipment",
    "item",
    "items",
    "card",
    "cards",
    "thing",
    "things",
    "something",
    "spell",
)
_UNLIKE = (
    "custom",
    "homebrew",
    "homemade",
    "promo",
    "different",
    "better",
    "bigger",
    "smaller",
    "major",
    "minor",
)
_KEPT = (
    "still",
    "owns",
    "ready",
    "available",
    "equipped",
    "carrying",
    "carries",
    "wears",
    "wearing",
    "other",
)
_LYING = (*PLACES, *PAST, "in hand", "up", "at", "plays")
_RULES = ("rule", "rules", "variant")
_HOLDING = ("has", "with", "in", "using", "plays", "uses", "activates")


def with_doubts(items: list[Item]) -> list[Item]:
    """Each such word is given its refusal."""
    starts = [0, *(at for at, item in enumerate(items) if item.role in BREAKS), len(items)]
    marked = list(items)
    for start, end in pairwise(starts):
        for at in range(start, end):
            word = items[at]
            if isinstance(word, Word) and word.role in _CHECKS:
                place = Place(word, items[start:at], items[at + 1 : end], items[:start], items[end:])
                if _is_correction(place):
                    marked[at] = Word("correction", word.typed)
                elif message := _CHECKS[word.role](place):
                    refusal = partial(Refused, message.format(word.typed))
                    marked[at] = Word("unclear", word.typed, error=refusal)
    return marked


def _is_correction(place: Place) -> bool:
    """`padded, actually chain mail`."""
    if place.word.text not in ("actually", "sorry", "oops", "wait"):
        return False
    wrong = first_of([*place.earlier, *place.before][::-1], ",", ".", "(")
    right = first_of([*place.after, *place.later], ",", "the")
    is_one = isinstance(wrong, Mention) and wrong.sort not in ("weapon", "stat")
    return is_one and isinstance(wrong, Mention) and isinstance(right, Mention) and wrong.sort == right.sort


def _verb(place: Place) -> str | None:
    """`he wants padded`, `the spell ended`, `I wish I had a staff`."""
    if first_of(place.before[::-1], "").role in (*ARTICLES, "opinion"):
        return None  # It is a noun.
    if place.word.text.startswith(_WISHING) and facts_in(place.after):
        return UNCLEAR
    ends = [at for at, item in enumerate(place.after) if item.role in SUBJECTS]
    is_said_of_it = place.is_beside_a_fact and not place.is_opinion and place.previous.role not in SUBJECTS
    is_said_of_it = is_said_of_it and not facts_in(place.after)
    return UNCLEAR if facts_in(place.after[: min(ends, default=None)]) or is_said_of_it else None


def _saying(place: Place) -> str | None:
    """`forget the padded`, `he needs a buckler`."""
    card = place.object
    is_undone = place.word.text.startswith(_UNDOING) and isinstance(card, Mention) and card.kind != "attack"
    return UNCLEAR if is_undone else None


def _hedge(place: Place) -> str | None:
    text, previous = place.word.text, place.previous
    if text == "left" and isinstance(previous, Mention) and previous.kind in ("total", "nothing"):
        return None  # `2 cards in hand left`
    if text == "out" and previous.role == "mention" and place.object.role != "mention":
        return None  # `he has a buckler out`
    if text == "over" and any(item.role in ("says", "noun", "verb") for item in place.before[-1:]):
        return None  # `an argument over fireball`
    is_result = place.is_opinion and (previous.role in ("asks", "is") or not facts_in(place.after))
    return UNCLEAR if place.is_beside_a_fact and not is_result else None


def _other_day(place: Place) -> str | None:
    """`last night he hit me` sets the scene, but not after the attack has been told."""
    return UNCLEAR if place.is_beside_a_fact and facts_in(place.earlier) else None


def _opinion(place: Place) -> str | None:
    """`his padded is useless`, `custom rule`."""
    following = place.after[0].typed.lower() if place.after else ""
    if place.word.text in ("custom", "homebrew", "homemade") and following in _RULES:
        return UNCLEAR
    is_before_card = bool(place.after) and isinstance(place.after[0], Mention) and place.after[0].card
    is_title = place.word.typed.istitle() and bool(place.before) and place.before[-1].role not in (".", ":")
    if is_before_card and (is_title or place.word.text in _UNLIKE):
        return f'unknown card "{{}} {place.after[0].typed}". Give its figures with --card'
    if place.word.text in _INTENDED:
        return _filler(place)
    if place.word.text == "expected":
        return _saying(place)
    said_of = first_of(place.before[::-1], *IDLE, "is")
    is_fact = said_of.role == "bare" or bool(facts_in([said_of]))
    if place.word.text == "false" and facts_in(place.earlier):
        return UNCLEAR
    is_predicate = place.previous.role == "is" and place.object.role != "mention"
    return UNCLEAR if is_fact and is_predicate and not place.is_opinion else None


def _filler(place: Place) -> str | None:
    text = place.word.text
    is_to_come = text.startswith(("hop", "plan", "intend")) and text.endswith((" to", " on"))
    if (text in _INTENDED or is_to_come) and facts_in(place.after) and not has_attack(place.after):
        return UNCLEAR
    is_later = text in ("next", "next up") and not facts_in(place.after)
    if is_later and any(each.is_defensive and each.is_action for each in facts_in(place.before)):
        return UNCLEAR  # `he will play Elemental Shield next`
    if text in ("everyone", "everybody") and place.previous.role in AIMS:
        return TWO
    if text.startswith("round") and text.endswith(" up") and not place.is_opinion:
        is_asked = any(item.role in ("or", "asks") for item in place.after)
        return None if is_asked else 'the rules round down, so leave out "{}"'
    if text.endswith(("self", "selves")) and text.startswith("on ") and has_attack(place.before):
        return TWO if place.previous.role != "mention" or facts_in(place.before)[-1].sort != "boost" else None
    is_played = any(item.role in ("plays", "uses", "activates", "used") for item in place.before)
    if text == "already" and is_played and any(each.is_defensive for each in facts_in(place.before)):
        return UNCLEAR
    return _one_of_them(place) or _noun(place)


def _noun(place: Place) -> str | None:
    """`he plays a card`, `a staff and some other stuff`."""
    text, following = place.word.text, place.after[0].typed.lower() if place.after else ""
    if text == "house" and following in _RULES:
        return 'give a "{} rule" with --ruling, or as a total such as "atk +2"'
    if text == "difference" and place.is_opinion and not place.is_beside_a_fact:
        return SECOND
    subject = first_of(place.before[::-1], "is")
    if place.word.role == "noun" and place.previous.role == "is" and place.before[-1].role == "is":
        return UNCLEAR if isinstance(subject, Mention) and subject.kind == "equipment" else None
    lead = first_of(place.before[::-1], *IDLE, *ARTICLES)
    is_listed = lead.role in ("and", "+") and bool(facts_in(place.earlier[-1:]))
    is_held = lead.role in _HOLDING and not any(item.role == "not" for item in place.before)
    is_named = place.object.role not in (".", *AIMS, *PAST) or any(
        each.role == ":" for each in place.later[:1]
    )
    is_named = is_named or any(each.definition for each in facts_in(place.later[:3]))
    return UNNAMED if text in _THINGS and (is_listed or is_held) and not is_named else None


def _denial(place: Place) -> str | None:
    """A denial with nothing after it takes back what came before: `but he doesn't`, `padded: no`."""
    has_bare = any(item.role == "bare" for item in [*place.before, *place.after])
    is_verb = place.word.role == "uncounted" or (place.after and place.after[0].role in ("says", "", "stops"))
    if has_bare and is_verb and place.is_beside_a_fact and not facts_in([*place.before, *place.after]):
        return UNCLEAR  # `don't count the armor`
    if place.word.role == "uncounted":
        return None
    if place.object.role == "says" and place.object.typed.lower() in ("think", "believe", "reckon"):
        held = [item.role for item in place.after if item.role in ("has", "in", "plays", "mention")]
        return UNCLEAR if held[:1] not in ([], ["mention"]) and "mention" in held else None
    rest = [item for item in place.after if item.role not in ("has", "is", "in", "it", "deals", "", "hedge")]
    is_bare = not rest and not facts_in(place.before) and not any(item.role == "" for item in place.after[:1])
    is_retort = any(item.role in ("says", "or", "asks") for item in place.before)
    is_answer = place.word.text in ("no", "nope", "nah") and any(
        each.typed == "?" for each in place.later[:1]
    )
    return UNCLEAR if is_bare and facts_in(place.earlier) and not (is_retort or is_answer) else None


def _taking(place: Place) -> str | None:
    """`subtract 2 atk`, `he stops it`."""
    if place.word.role == "stops" and place.is_a_deed:
        return UNTOLD
    if isinstance(place.object, Mention) and place.object.kind == "boost" and place.word.role == "stops":
        return UNCLEAR
    total = place.object
    is_atk = isinstance(total, Mention) and total.name == "atk" and total.amount > 0
    return FIGURE if is_atk else None


def _having(place: Place) -> str | None:
    """A combat card that someone `still has` or `has ready` is in hand, or else played."""
    cards = [each for each in facts_in(place.after) if each.card and each.is_action]
    if not cards or cards[0] is not place.object or any(item.role in _LYING for item in place.after):
        return None
    said = {item.typed.lower() for item in (*place.before, place.word, *place.after)}
    is_kept = cards[0].kind != "attack" and not said.isdisjoint(_KEPT)
    is_kept = is_kept and not (cards[0].kind == "boost" and "still" in said)
    listed = place.later[1] if place.later[1:] and place.later[0].role == "and" else None
    is_hand = cards[0].kind == "attack" and isinstance(listed, Mention) and listed.kind == "boost"
    is_hand = is_hand and first_of(place.later[2:], *IDLE).role not in _LYING
    return f'say whether "{cards[0].typed}" is played or in hand' if is_kept or is_hand else None


def _giving(place: Place) -> str | None:
    """`he gave me his padded`."""
    card = first_of(place.after, *IDLE, *ARTICLES, *OBJECTS)
    is_handed = place.previous.role in SUBJECTS and any(item.role in OWNERS for item in place.after[:2])
    return UNCLEAR if is_handed and isinstance(card, Mention) and card.kind == "equipment" else None


def _playing(place: Place) -> str | None:
    """`he dropped his padded`, `he counters it`."""
    card = place.object
    if place.word.text.startswith(_REPLYING) and place.is_a_deed and card.role not in ("bare", "it"):
        return UNTOLD
    if place.word.text.startswith("counter") and place.is_a_deed:
        return UNTOLD
    is_held = isinstance(card, Mention) and card.kind == "equipment" and not (card.is_played or card.is_added)
    is_shed = place.word.role == "discards" or place.word.text.startswith(
        ("drop", "toss", "chuck", "put down")
    )
    return UNCLEAR if is_held and is_shed else None


def _betraying(place: Place) -> str | None:
    """With nobody as its object, `backstab` may be a card."""
    return None if place.object.role not in (".", "mention", "with") else UNNAMED


def _dash(place: Place) -> str | None:
    """`vs padded, -rondache`."""
    is_minus = place.word.typed == "-" and [item.typed for item in place.earlier[-1:]] == [","]
    return UNCLEAR if is_minus else None


def _keeping(place: Place) -> str | None:
    """`he has Dodge but keeps it`, `wait, that's mine`."""
    is_last = first_of(place.after, *IDLE, "it").role == "."
    is_about_it = "it" in (place.previous.role, place.object.role) or any(
        item.role == "it" for item in place.before[-2:]
    )
    return (
        UNCLEAR if is_last and is_about_it and facts_in(place.earlier) and place.word.text != "my" else None
    )


def _new_round(place: Place) -> str | None:
    """It ends what was played before."""
    return UNCLEAR if any(each.lasts and each.is_action for each in facts_in(place.earlier)) else None


def _one_of_them(place: Place) -> str | None:
    """`one of them plays`, `the first plays`."""
    is_someone = place.word.text == "one of them" or (place.word.text, place.previous.role) == (
        "first",
        "the",
    )
    is_subject = bool(place.after) and place.after[0].role in ("plays", "attacks", "uses")
    return 'say who "{}" is' if is_someone and is_subject and place.after[0].typed.endswith("s") else None


def _almost(place: Place) -> str | None:
    is_figure = isinstance(place.object, Mention) and place.object.kind == "total"
    return FIGURE if is_figure and place.word.text in ("almost", "nearly") else _denial(place)


_CHECKS: dict[str, Callable[[Place], str | None]] = {
    "over": lambda place: UNCLEAR,
    "verb": _verb,
    "says": _saying,
    "hedge": _hedge,
    "other day": _other_day,
    "opinion": _opinion,
    "": _filler,
    "noun": _noun,
    "not": _almost,
    "uncounted": _denial,
    "new round": _new_round,
    "it": _one_of_them,
    "betrays": _betraying,
    "another": check_another,
    "and": check_joining,
    "then": check_joining,
    "into": check_sign,
    ",": _dash,
    "holding": _keeping,
    "my": _keeping,
    "asks": check_question,
    "if": check_question,
    "stops": _taking,
    "takes": _taking,
    "both": check_each,
    "has": _having,
    "in": _having,
    "is": _having,
    "gives": _giving,
    "plays": _playing,
    "discards": _playing,
    "number": check_number,
}
