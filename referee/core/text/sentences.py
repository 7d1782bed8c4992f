"""Cutting a sentence: a question into attacker and target, and an adjustment into change and reason."""

import re
from collections.abc import Callable
from itertools import pairwise, takewhile

from referee.core.text.english import AGAINST, ARTICLES, CHATTER, is_possessive, phrases
from referee.core.text.reader import Reader, Token
from referee.core.text.tokens import LONGEST_LINE

Halves = tuple[list[Token], list[Token]]

_AIMED = (*AGAINST, *phrases("into, ->, targeting, targets, do to, deal to, do against, deal against"))
_VERBS = phrases(
    "attacks, attacking, hits, hitting, fights, fighting, fight, kills, kill, killing, beats, beat, hunts",
    "hunting, bites, stabs, shoots, strikes, smacks, whacks, punches, charges, swings at, swings into",
    "finish off, finishes off, take out, takes out, takes on, goes for, goes after, destroy, slay, one shot",
    "slays, eliminate, eliminates, going for, going after, go for, knock down, swinging at",
)
_BEFORE_AN_ARTICLE = phrases("at, on, to, hit, attack")
_NO_TARGET = phrases("for, with, twice, at, on, of, and, rolls, rolling, rolled, it, him, them, first")
_PASSIVE = (
    *(f"{be}{done} by" for be in ("", "is ", "gets ", "get ", "was ") for done in ("attacked", "hit")),
    *(f"{verb} {blow} from" for verb in ("survive", "take", "takes") for blow in ("a hit", "an attack")),
    *phrases("take from, takes from"),
)
_JOINS = (",", ";", ".", "and", "but", "while")
_ME = phrases("i, im, ive, my, mine, attacker")
_MY_STATE = phrases("i am, i have, i has, im, ive, my, mine")
_THEM = phrases("he, hes, she, shes, they, theyre, his, her, hers, their, theirs")
_ROLES = phrases("defender, target, blocker, opponent, enemy")
_IDLE = frozenset((*CHATTER, *ARTICLES, "of", "to"))
_RESPELLINGS = (
    (r"(?:['\u2019](?:s|ve)|(?<=\bi)ve|(?<=he)s| has| have) got\b", " has"),  # This `got` is no roll.
    (r"\bgot (an? \d+ on)\b", r"rolled \1"),
    (r"\b(kill|slay|beat|hit|eliminate|against|vs) one (with|that|who)\b", r"\1 a guy \2"),
    (r"\b(\w+) ?[:=] ?(?:no|none)(?= *(?:[,;.]|$))", r"no \1"),
    (r"\[([^][]*)\]", r"(\1)"),
)
HEALTH_OUT_OF = (
    (r"(?<![\d/])(\d+)(?:/| of | out of )(\d+) ?(?:hp|health|life)\b(?! *\d)", r"health \1 max health \2"),
    (r"\b(?:hp|health|life):? ?(\d+)(?:/| of | out of )(\d+)\b(?!/)", r"health \1 max health \2"),
)
"""Respellings of `3/6 hp`."""


def plainly(text: str, *respellings: tuple[str, str]) -> str:
    """The text with its idioms in plain words. A game adds its own, as patterns and their replacements."""
    if len(text) > LONGEST_LINE:  # The reader refuses it.
        return text
    for pattern, plain in (*_RESPELLINGS, *respellings):
        text = re.sub(pattern, plain, text, flags=re.IGNORECASE)
    return text


def halves(reader: Reader, is_target: Callable[[Reader], object] = lambda _: False) -> Halves | None:
    """The attacker's tokens and the target's. `is_target` knows one that needs no article, as a leader."""
    line = reader.tokens
    if cut := _find(reader, lambda: reader.skip(*_PASSIVE)):
        return line[cut[1] :], line[: cut[0]]
    mine = _find(reader, lambda: reader.skip(*_JOINS) and reader.sees(*_ME))
    cut = _attack(reader, is_target)
    if mine and cut and cut[0] < mine[0] and not _says_something(line[: cut[0]]):
        return line[mine[1] :], line[cut[1] : mine[0]]  # `hunting a boar, my hunter has ...`
    if mine and _opens_with_another(reader):
        if cut is None:
            return line[mine[1] :], line[: mine[0]]
        if cut[0] > mine[0]:  # `he has no champion, I swing at his castle`
            return line[mine[1] : cut[0]], line[: mine[1]] + line[cut[1] :]
    cut = cut or _find(reader, lambda: _turns_to_another(reader))
    if cut is None:
        return None
    ours, theirs = line[: cut[0]], line[cut[1] :]
    if _opens_with_another(reader) or not theirs or theirs[0].text in (*_ME, "me"):
        return ours, theirs
    start, end = _afterthought(Reader(reader.text, part=theirs))
    return ours + theirs[start:end], theirs[:start] + theirs[end:]


def _afterthought(target: Reader) -> tuple[int, int]:
    """Where the target's words go back to the speaker: `, and I am bleeding`."""
    back = _find(target, lambda: target.skip(*_JOINS) and target.sees(*_MY_STATE))
    if back is None:
        return 0, 0
    away = _find(
        target, lambda: target.at > back[0] and target.skip(*_JOINS) and target.sees(*_THEM, *_ROLES)
    )
    return back[0], away[0] if away else len(target.tokens)


def in_words(reader: Reader, half: list[Token]) -> str:
    """A half as it was typed. It may be of two stretches of the line."""
    neighbours = set(pairwise(reader.tokens))
    breaks = [n for n, pair in enumerate(pairwise(half), 1) if pair not in neighbours]
    part = Reader(reader.text, part=half)
    return " ".join(part.typed(start, end) for start, end in pairwise([0, *breaks, len(half)]))


def _find(reader: Reader, takes: Callable[[], object]) -> tuple[int, int] | None:
    """Where the first words that `takes` accepts start and end."""
    for place in range(len(reader.tokens)):
        reader.at = place
        if takes():
            return place, reader.at
    return None


def _attack(reader: Reader, is_target: Callable[[Reader], object]) -> tuple[int, int] | None:
    aimed = _find(reader, lambda: reader.skip(*_AIMED))

    def is_verb() -> bool:
        before, figure = reader.peek(-1), reader.peek(-2)
        if not reader.skip(*_VERBS) or (after := reader.peek()) is None or after.kind == "mark":
            return False
        # In `3 attacks speed 4` it is a noun, and in `speed 3 attacks guard` it is not.
        is_counted = before and before.kind == "number" and (not figure or figure.text in (*_JOINS, "with"))
        if reader.sees(*_NO_TARGET, *_AIMED) or (is_counted and not reader.sees(*ARTICLES)):
            return False
        return not aimed or (reader.at < aimed[0] and after.kind != "number")

    def is_preposition() -> object:
        if not (_says_something(reader.tokens[: reader.at]) and reader.skip(*_BEFORE_AN_ARTICLE)):
            return False
        after = reader.peek(2)
        is_roll = (face := reader.peek(1)) and face.kind == "number" and (not after or after.text in _JOINS)
        return (reader.sees(*ARTICLES) and not is_roll) or is_target(reader)

    return _find(reader, is_verb) or aimed or _find(reader, is_preposition)


def _says_something(part: list[Token]) -> bool:
    return any(each.kind != "mark" and each.text not in _IDLE for each in part)


def _opens_with_another(reader: Reader) -> bool:
    """Whether the first to be spoken of is not the speaker."""
    for place, token in enumerate(reader.tokens):
        if token.text in _THEM or (is_possessive(reader, place) and token.text not in CHATTER):
            return True
        if token.text in _ME or token.kind == "number":
            break
    return False


def _turns_to_another(reader: Reader) -> bool:
    """Takes the comma before a clause about someone new: `she has`, `the zombie has`, `defender`."""
    earlier = {token.text for token in reader.tokens[: reader.at]}
    if not (_says_something(reader.tokens[: reader.at]) and reader.skip(*_JOINS)):
        return False
    clause = list(takewhile(lambda word: word not in _JOINS, (t.text for t in reader.tokens[reader.at :])))
    if set(clause) & {*_ROLES} or (reader.sees(*_THEM) and earlier & {"i", "im", "ive", "me", "mine"}):
        return True
    if clause and clause[0] not in (*earlier, *CHATTER) and is_possessive(reader, reader.at):
        return any(is_possessive(reader, place) for place in range(reader.at))
    subject = next((clause[:n] for n, word in enumerate(clause[:4]) if word in ("has", "have")), [])
    is_plain = all(word.isalpha() and word not in (*_ME, "it") for word in subject)
    is_named = bool(subject) and is_plain and (subject[0] in (*ARTICLES, *_THEM) or len(subject) == 1)
    return is_named and subject[-1] not in earlier


def split_reason(text: str, *also: str) -> tuple[str, dict[str, str]]:
    """An adjustment's changes, and its `because` key if a reason is given. `also` may start one too."""
    reader = Reader(text)
    cut = _find(reader, lambda: reader.skip("because", "because of", "due to", "thanks to", "since", *also))
    if cut is None:
        return text, {}
    reason = reader.rest()
    if reader.tokens[cut[0]].text == "(":
        reason = reason.removesuffix(")")
    return text[: reader.tokens[cut[0]].start], {"because": reason} if reason else {}
