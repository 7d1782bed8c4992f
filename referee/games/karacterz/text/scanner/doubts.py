"""Everyday words that are no table talk where they stand, since they could change what counts.

`Over` means nothing in `an argument over the rules`, and a good deal in `Enhancement Spell is over`.
"""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from referee.core.text.english import words
from referee.core.text.errors import Refused
from referee.core.text.lexicon import Lexicon, either
from referee.core.text.question.doubts import DOUBTS, NOT_NOW, check
from referee.core.text.reader import Reader
from referee.core.text.roles import forms
from referee.core.text.tokens import Token, tokens
from referee.games.karacterz.text.mentions import ENHANCE, Item, Mention, Word
from referee.games.karacterz.text.roles import AIMS, BREAKS, IDLE, PAST, PLACES, SUBJECTS
from referee.games.karacterz.text.scanner.neighbours import (
    ARTICLES,
    BACKWARDS,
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

_REPLYING = ("counter", "respond", "react", "repl", "retaliat")
_UNDOING = ("forg", "need", "expect", "hope", "den", "doubt")
"""The starts of verbs of saying that do more than tell of their object."""
_WISHING = ("wish", "pretend", "fear", "dread")
_INTENDED = ("wanted to", "planned to", "intended to", "hoped to", "meant to", "tried to", "supposed to")
_THINGS = words("stuff gear equipment item items card cards thing things something spell")
_UNLIKE = words("custom homebrew homemade promo different better bigger smaller major minor")
_KEPT = words("still owns ready available equipped carrying carries wears wearing other")
_COUNTED = words("turn card move point points time one")
_LYING = (*PLACES, *PAST, "in hand", "up", "at", "plays")
_HOLDING = words("has with in using plays uses activates")
_WHOSE = "a|an|the|my|his|her|their|your"
_SHEDS = either(*forms("discard, ditch, drop, dump, chuck, toss, sacrifice, pitch, burn, trash, bin, pay"))
_SHED = "discarded|ditched|dropped|dumped|chucked|tossed|sacrificed|pitched|burned|burnt|trashed|paid"
_AIMED = "vs|against|at|on|to|into|hit|hits|attack|attacks"
_RESULT = 'Give the result, as in "atk +2" or "atk -2"'
_ONE_TARGET = "calc takes one attacker and one target. `referee play` takes more"
_PHRASES = Lexicon(
    idioms={
        "almost|nearly O N": _RESULT,
        "S O for? each": _RESULT,
        "O S for? each": _RESULT,
        "N extra|more|additional $|to|on|from|because": _RESULT,
        "get|gets|got N off": _RESULT,
        "vs|against|with|has|have > N|O": _RESULT,
        f"{_AIMED} everyone|everybody": _ONE_TARGET,
        f"{_AIMED} N players|opponents|enemies|targets|guys|friends": _ONE_TARGET,
        "<play> R? says|reads attack S": "A known card's own plus is counted, so leave it out",
        "both turns": "calc answers for one turn. Ask about each",
        "the_first|one_of_them plays|attacks|uses|casts|hits": "Say who it is",
        ", - !N": NOT_NOW,
        "<gear>|<power> is|are|was|were|comes|came? now|already|still? off $": NOT_NOW,
        f"mean|meant|wait|sorry|correction|rather ,? only|just {_WHOSE}? <gear>|<power>": NOT_NOW,
        "enhance|enhances|enhanced|enhancing it? with|by magic|agility|physical N|S": ENHANCE,
        "enhance|enhances|enhanced|enhancing it? with|by N|S magic|agility|physical": ENHANCE,
        f"{_SHEDS}|{_SHED} {_WHOSE}? <gear>": NOT_NOW,
        f"throw|throws|threw|give|gives|gave away {_WHOSE}? <gear>": NOT_NOW,
        f"put_down|puts_down|gave_up|gives_up|rid_of {_WHOSE}? <gear>": NOT_NOW,
        "gave|give|gives me|him|her|them? my|his|her|their <gear>|<power>": NOT_NOW,
    }
)
"""`<gear>` is equipment, and `<power>` equipment that can be played or added to an attack."""


def check_phrases(text: str, items: list[Item]) -> None:
    """Refuses what is unclear wherever it stands. The name of a card holds no such phrase."""
    typed, line, start = tokens(text), [], 0
    for item in (each for each in items if each.typed):
        start = text.index(item.typed, start)
        if isinstance(item, Mention) and item.kind not in ("total", "nothing"):
            kind = "play" if item.is_action else "power" if item.is_played or item.is_added else "gear"
            line.append(Token("word", f"<{kind}>", start, start + len(item.typed)))
        else:
            line += [each for each in typed if start <= each.start < start + len(item.typed)]
        start += len(item.typed)
    for unclear in (DOUBTS, _PHRASES):
        check(Reader(text, part=line), unclear)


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
    """`his padded is useless`."""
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
    if text.startswith("round") and text.endswith(" up") and not place.is_opinion:
        is_asked = any(item.role in ("or", "asks") for item in place.after)
        return None if is_asked else 'the rules round down, so leave out "{}"'
    if text.endswith(("self", "selves")) and text.startswith("on ") and has_attack(place.before):
        return TWO if place.previous.role != "mention" or facts_in(place.before)[-1].sort != "boost" else None
    is_played = any(item.role in ("plays", "uses", "activates", "used") for item in place.before)
    if text == "already" and is_played and any(each.is_defensive for each in facts_in(place.before)):
        return UNCLEAR
    return _noun(place)


def _noun(place: Place) -> str | None:
    """`he plays a card`, `a staff and some other stuff`."""
    text = place.word.text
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


def _playing(place: Place) -> str | None:
    """`he counters it`."""
    is_reply = place.word.text.startswith(_REPLYING) and place.object.role not in ("bare", "it")
    return UNTOLD if place.is_a_deed and (is_reply or place.word.text.startswith("counter")) else None


def _betraying(place: Place) -> str | None:
    """With nobody as its object, `backstab` may be a card."""
    return None if place.object.role not in (".", "mention", "with") else UNNAMED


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


def _question(place: Place) -> str | None:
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


def _another(place: Place) -> str | None:
    """`my second play of the round`, `an extra bit`."""
    following = first_of(place.after, "opinion")
    is_lost = following.role in ("plays", "uses", "turn") or following.typed.lower() in _COUNTED
    if place.before and place.before[-1].typed.lower() == "how much":
        return SECOND
    return UNCLEAR if is_lost and not place.is_opinion else None


def _joining(place: Place) -> str | None:
    """`vs padded and then vs rondache`, `How much? And with a wand?`"""
    following = place.object.role
    is_aimed_again = following == "against" and any(item.role == "against" for item in place.earlier)
    is_asked_again = following in ("with", "if", ".") and any(
        item.typed == "?" for item in place.earlier[-1:]
    )
    is_new = (is_aimed_again and not has_attack(place.after)) or is_asked_again
    return SECOND if is_new and has_attack(place.earlier) else None


_CHECKS: dict[str, Callable[[Place], str | None]] = {
    "over": lambda place: UNCLEAR,
    "verb": _verb,
    "says": _saying,
    "hedge": _hedge,
    "other day": _other_day,
    "opinion": _opinion,
    "": _filler,
    "noun": _noun,
    "not": _denial,
    "uncounted": _denial,
    "new round": _new_round,
    "betrays": _betraying,
    "another": _another,
    "and": _joining,
    "then": _joining,
    "holding": _keeping,
    "my": _keeping,
    "asks": _question,
    "if": _question,
    "stops": _taking,
    "takes": _taking,
    "has": _having,
    "in": _having,
    "is": _having,
    "plays": _playing,
}
