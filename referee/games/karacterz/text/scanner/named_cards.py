"""A card in words, with how many and what was chosen for it: `two swords`, `combat mastery (agility)`."""

from collections.abc import Callable
from typing import TypeVar

from referee.core.files.library import Library
from referee.core.text.english import phrases
from referee.core.text.reader import Reader, Vocabulary, names
from referee.core.text.vocabulary import Fit
from referee.games.karacterz.schema.cards import Card
from referee.games.karacterz.text.mentions import Mention, kind_in_line
from referee.games.karacterz.text.scanner.actions import lone_stat
from referee.games.karacterz.text.vocabulary import BONUSES, STATS, card_names, is_plain_word

T = TypeVar("T")

_PAIR = ("pair of", "couple of", "twin", "dual", "double")
_ONE_HAND = ("one handed", "1 handed", "1h", "1 hand", "one hand", "in one hand", "in 1 hand")
_TWO_HANDS = ("two handed", "2 handed", "2h", "2 hands", "two hands", "in two hands", "in both hands")
_CHOOSING = phrases(":, (, on, in, for, to, naming, choosing, set to, converting, with, held, wielded")


def read_card(reader: Reader, cards: Library[Card]) -> Mention | None:
    known, start = card_names(cards), reader.at
    count = hands = None
    # A name may itself start with a number, or with `dual`.
    if not any(match.length > 1 or match.fit == Fit.EXACT for match in reader.matches(known)):
        hands = _hands(reader)
        count = None if hands else _count_before(reader)
    key = _name_reversed(reader, known) or _name(reader, known, is_counted=count is not None)
    if key is None and count is None:
        key = _name_after_its_deck(reader, cards)
    if key is None:
        return None
    card = cards[key]
    if count is not None and card.kind != "stat":
        reader.check_not_bonus(start)
    last = reader.typed(reader.at - 1).lower()
    is_plural = last.endswith("s") and last[-2:-1].isalpha() and not key.endswith("s")
    if count is None:
        count = _count_after(reader)
    if count is None and is_plural and card.kind in ("weapon", "stat"):
        raise reader.refusal(f'say how many: "2 {reader.typed(start)}"')
    mention = Mention(kind_in_line(card), key, reader.count(1 if count is None else count, start), card)
    _skip_kind(reader, card, known)
    if mention.kind == "attack" and mention.lasts and reader.skip("bonus", "buff", "boost"):
        mention.place = "in_force"
    if start and reader.tokens[start - 1].text == "the" and not _starts_a_total(reader):
        reader.skip("one")  # `the fireball one`
    if card.hands and hands is None:
        hands = _choice(reader, lambda: _hands(reader))
    mention.choices = _holding(reader, key, card, hands) if hands else _choices(reader, mention, card, known)
    return mention


def _name(reader: Reader, known: Vocabulary[str], is_counted: bool) -> str | None:
    is_short = all(
        each.length == 1 and (is_counted or each.fit > Fit.RESPELLED) for each in reader.matches(known)
    )
    # `magic` and `full` are the game's own words, whatever cards start with them.
    is_other = (is_short and reader.matches(BONUSES)) or is_plain_word(reader, known)
    return None if is_other else reader.take(known)


def _name_reversed(reader: Reader, known: Vocabulary[str]) -> str | None:
    """`stats of agility`."""
    start = reader.at
    if reader.skip("stats of", "stat of", "stat cards of", "stats in") and (stat := lone_stat(reader, known)):
        return Reader(f"{stat} stat").take(known)
    reader.at = start
    return None


def _name_after_its_deck(reader: Reader, cards: Library[Card]) -> str | None:
    """`magic wand`."""
    stat = None if reader.sees("a") else reader.take(STATS)
    found = reader.matches(card_names(cards))
    if stat and len(found) == 1 and cards[found[0].name.meaning].deck == [stat]:
        return reader.take(card_names(cards))
    return None


def _starts_a_total(reader: Reader) -> bool:
    following = reader.peek(1)
    return following is not None and following.text not in ("and", ",", ".", "on", "at", "against", "with")


def _skip_kind(reader: Reader, card: Card, known: Vocabulary[str]) -> None:
    """`buckler shield`, `full plate mail` and `fireball attack` are one card each."""
    following = reader.peek(1)
    has_figure = following is not None and (following.kind == "number" or following.text == ":")
    is_verb = following is not None and following.text in ("my", "your", "his", "her", "their", "a", "the")
    if not (has_figure or is_verb) and all(match.length == 1 for match in reader.matches(known)):
        reader.skip(card.kind, "ability", "power", *(("armour", "mail") if card.kind == "armor" else ()))


def _count_before(reader: Reader) -> int | None:
    if reader.skip("dual wielding two", "dual wielding 2"):
        return 2
    previous = reader.peek(-1)
    if token := reader.token("number") or reader.token("times"):
        is_bonus = token.signed and previous is not None and previous.text in ("a", "my", "his", "her")
        if not is_bonus:  # `a +1 sword` is some other card.
            return token.value
        reader.at -= 1
    weapons = reader.peek(2)
    if weapons and weapons.text.endswith("s") and reader.skip("dual wielding"):
        return 2
    return 2 if reader.skip(*_PAIR) else None


def _count_after(reader: Reader) -> int | None:
    start = reader.at
    if reader.skip("(") and (token := reader.token("times")) and reader.skip(")"):
        return token.value
    reader.at = start
    if reader.skip("(two of them)", "(2 of them)", ", two of them", ", 2 of them", "(two)", "(both)"):
        return 2
    return 2 if reader.skip("twice", "in each hand") else reader.times_after()


def _hands(reader: Reader) -> int | None:
    if reader.skip(*_ONE_HAND):
        return 1
    return 2 if reader.skip(*_TWO_HANDS) else None


def _holding(reader: Reader, name: str, card: Card, hands: int) -> dict[str, str]:
    for option, held in (card.options or {}).items():
        if held.hands == hands:
            return {"choose": option}
    if card.hands != hands:
        raise reader.refusal(f"{name} is not held in {'one hand' if hands == 1 else 'two hands'}")
    return {}


def _choices(reader: Reader, mention: Mention, card: Card, known: Vocabulary[str]) -> dict[str, str]:
    if options := card.options:
        option = _choice(reader, lambda: reader.take(names(options)))
        return {"choose": option} if option else {}
    bonus = card.chosen_bonus or max((power.gain_chosen for power in card.all_powers), default=0)
    converts = mention.has_power(lambda power: power.convert)
    if not (bonus or converts or mention.has_power(lambda power: power.attack and not power.attack.type)):
        return {}
    if converts and reader.skip("none", ": none", "(none)"):
        return {"choose": "none"}
    stat = _choice(reader, lambda: _stat(reader, known, bonus))
    if stat and converts and (weapon := _choice(reader, lambda: _weapon(reader, known))):
        return {"choose": stat, "weapon": weapon}
    return {"choose": stat} if stat else {}


def _stat(reader: Reader, known: Vocabulary[str], bonus: int) -> str | None:
    """The `+2` of `independently studied (+2 magic)` is the card's own, and no further total."""
    start = reader.at
    figure = reader.figure(STATS)
    if figure and figure[1] == bonus and any(token.signed for token in reader.tokens[start : reader.at]):
        return figure[0]
    reader.at = start
    return lone_stat(reader, known)


def _weapon(reader: Reader, known: Vocabulary[str]) -> str | None:
    return reader.take(known) if reader.skip("of", "from") else None


def _choice(reader: Reader, read: Callable[[], T | None]) -> T | None:
    """What `read` finds next, or after a colon, a bracket or a word such as `on`."""
    start = reader.at
    choice = read()
    if choice is None:
        reader.at = start
        opening = reader.skip(*_CHOOSING)
        choice = read() if opening else None
        if opening == "(":
            reader.skip(")")
    if choice is None:
        reader.at = start
    return choice
