"""Lines that seat a player or define a card without the command: `Ann has a katana`, `Jab is a +2 attack`."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from referee.core.errors import Missing, RefereeError
from referee.core.names import find
from referee.core.prompt.scorebook import Scorebook
from referee.core.prompt.table_talk import has_word, player_called, says, says_any
from referee.core.text import everyday
from referee.core.text.english import phrases, pronoun_of, words
from referee.core.text.errors import Ambiguous, Disputed
from referee.core.text.lexicon import either


class Command(NamedTuple):
    name: str
    """Empty for a turn."""
    rest: str
    unread: str = ""
    """A remark after the command, on which nothing is done."""


_NOBODY = either(
    "it, it's, this, that, that's, there, the, a, an, all, we, he, she, they, what, who, how, both, each",
    "everyone, everybody, turn, round, game, setup, mode, let, here, where, when, why, nobody, someone",
)
_OWNS = "has|have|got|is_playing|is_using|brings|starts_with|joins_with|with|wields|wears|carries|equips"
_PLAYS = "gets|plays|uses|takes|runs|picks|rolls"
"""These may tell of a seat, but also of a move."""
_SEATING = f"!{_NOBODY}|N A also? W={_OWNS}|{_PLAYS}|:|-|=|is|'s also|got? !it R"
_LISTING = ("A ( R )", "A ,|on? R")
"""With no verb, a seat is only told from a card by a name that people have."""
_EVERYONE = "each_player|each|both|both_players|everyone|everybody|they|we|P_and_P"
_EVERYONE_HAS = f"W={_EVERYONE} both|each? also? {_OWNS}|{_PLAYS} also? R each?"
_FORGOTTEN = (
    "i|we? forgot that? ,? P also? has|had R all_along|too?",
    "P also_has|also_had|had R all_along|too? ,? i_forgot?",
)
"""What a player has had from the start, which may be said at any time."""
_DEFINING = "the|a|an? !N A is|has|costs|should_be|:|= a|an? R"
_INTRODUCING = "i'm|i_am|my_name_is|call_me O ,|.|and* R?"
_BETWEEN_NAMES = re.compile(r"(?i)(?:,? and|,| &| vs?\.?| versus) ")
_ANOTHER_SEAT = re.compile(r"(?:([;.,]) +(?:and )?| and )(?=(\w+)(?: has\b| is\b|'s \w+ (?:has|is)\b|:))")
_LONGEST_NAME = 3
"""In words."""


def reads(read: Callable[..., object], *words: object) -> bool:
    """Whether words are understood, perhaps after a question."""
    try:
        read(*words)
    except RefereeError as error:
        is_asked = isinstance(error, Missing) and error.kind != "figures"
        return is_asked or isinstance(error, Ambiguous | Disputed)
    return True


def seats_in(line: str, book: Scorebook) -> list[str]:
    """A line for each player, where one seats several, or says who is typing."""
    players = book.now.players
    if (me := says(_INTRODUCING, line)) and (me["O"].istitle() or _is_person(me["O"], players)):
        book.speaker = me["O"]
        lines = [] if find(me["O"], players) else [f"seat {me['O']}"]
        return [*lines, me["R"]] if me["R"] else lines or ["score"]
    if not players and (names := _roll_call(line)):
        return [f"seat {name}" for name in names]
    parts, start = [], 0
    for joint in _ANOTHER_SEAT.finditer(line):
        is_new = not players and (joint[2].istitle() or joint[1] == ";")
        if (is_new or _is_person(joint[2], players)) and (
            seat := _seat_in(line[start : joint.start()], players)
        ):
            following = _seat_in(_ANOTHER_SEAT.split(line[joint.end() :])[0], players)
            if (
                following
                and reads(book.read_seat, "", following["R"])
                and reads(book.read_seat, "", seat["R"])
            ):
                parts.append(line[start : joint.start()])
                start = joint.end()
    return [*parts, line[start:]] if parts else []


def _roll_call(line: str) -> list[str]:
    found = says_any(("O? W=players are|:|,? R .?", "seat? R .?"), line)
    names = _BETWEEN_NAMES.split(found["R"]) if found else []
    if not found or len(names) < 2 or not all(name.isalnum() and not name.isdigit() for name in names):
        return []
    is_match = found["W"] or has_word(line, words("v vs versus"))
    is_list = has_word(line, words("and")) or "&" in line
    return names if is_match or all(_is_person(x, []) or (is_list and x.istitle()) for x in names) else []


def forgotten(said: str, book: Scorebook) -> Command | None:
    found = says_any(_FORGOTTEN, said, book.now.players)
    name = player_called(found["P"], book.now.players) if found else ""
    if found and reads(book.read_seat, name, found["R"], True):
        return Command("seat more", f"{name}: {found['R']}")
    return None


def is_surely_a_seat(said: str, book: Scorebook) -> bool:
    """Equipment may be played, too. But not by one who `has` it, or who was seated with nothing."""
    now = book.now
    listed = says("P :|-|gets|picks R", said, now.players)
    is_bare = listed and not now.seats.get(player_called(listed["P"], now.players), "?")
    is_had = says(
        "P|both|each|everyone|we|they and_P? also|both|each? has|have|wears|equips R", said, now.players
    )
    return not now.has_begun and bool(is_bare or is_had)


def meanings(said: str, book: Scorebook) -> Iterator[Command]:
    """What a line may mean that is no turn: a seat, more for a seat, or a card."""
    players, has_begun = book.now.players, book.now.has_begun
    found = None if has_begun or not players else says(_EVERYONE_HAS, said, players)
    if found and not (len(players) > 2 and " and " in found["W"]):
        yield Command("seat everyone", found["R"])
    if not has_begun and (found := says("P goes_first|starts", said, players)):
        said = f"{found['P']}: goes first"
    seat, definition = None if has_begun else _seat_in(said, players), _definition(said, book)
    if seat and not find(seat["A"], players):
        # Once a turn could be played, `eli uses buckler` may be one with a wrong name.
        most = book.words.players if not seat["W"] or says(_PLAYS, seat["W"]) else book.words.most_players
        seat = seat if len(players) < most else None
    is_thing = seat and seat["W"] == "is" and not has_word(seat["R"], words("has with and"))
    if definition and seat and (is_thing or " " in seat["A"]) and not _is_person(seat["A"], players):
        yield definition  # `Axe is a d8`, but `Zed is a two-hander with a d8`.
    if seat and (_is_small_talk(seat, book) or says("A at|against P", seat["R"], players)):
        seat = None
    if seat and reads(book.read_seat, seat["A"], seat["R"], True):
        yield Command("seat more", f"{seat['A']}: {seat['R']}")
    if definition:
        yield definition
    if seat and seat["W"] and not find(seat["A"], players) and len(players) < book.words.players:
        yield Command("seat more", f"{seat['A']}: {seat['R']}")  # Its refusal says more than a turn's would.


def _is_small_talk(seat: dict[str, str], book: Scorebook) -> bool:
    """`pizza is here` and `mom has cookies` give nothing to a seat. But `Ann is here` may seat Ann."""
    name, is_had = seat["A"], says(f"{_OWNS}|{_PLAYS}", seat["W"])
    if has_word(seat["R"], words("no nothing none")):
        return False
    is_new = not find(name, book.now.players)
    if is_new and not is_had and (name.istitle() or _is_person(name, book.now.players)):
        return False
    with suppress(RefereeError):
        return book.read_seat(name, seat["R"]) == book.read_seat(name, "")
    return False


def _seat_in(said: str, players: list[str]) -> dict[str, str] | None:
    """Anyone may be named, so any `'s` is set apart."""
    if found := says(_SEATING, re.sub(r"^([\w ]+?)['’]s ", r"\1 's ", said)):
        name = found["A"].split()
        found["A"] = player_called(found["A"], players) or found["A"]
        if len(name) == 1 or found["A"] in players or (len(name) <= _LONGEST_NAME and _is_full_name(name)):
            return found
    found = says_any(_LISTING, said)
    return found if found and not find(found["A"], players) and _is_person(found["A"], []) else None


def _is_full_name(name: list[str]) -> bool:
    return all(word.istitle() for word in name) and any(_is_person(word, []) for word in name)


def _is_person(name: str, players: list[str]) -> bool:
    first = name.lower().split()[0]
    return bool(player_called(name, players) or pronoun_of(first) or first in phrases(everyday.OTHER_NAMES))


def _definition(said: str, book: Scorebook) -> Command | None:
    """A card's name is one word or a title, and no player's."""
    if not (found := says(_DEFINING, said)) or says("P R?", found["A"], book.now.players):
        return None
    name, figures = found["A"], f"cost {found['R']}" if says("A costs R", said) else found["R"]
    in_play = [each.card for each in book.words.counts(book.now.position.table)] if book.now.position else []
    if find(name, in_play) and not book.now.cards.peek(name):  # No card of that name would change it.
        return None
    figures = book.amended_card(name, figures)
    is_title = all(not word[0].islower() or word in ("of", "the") for word in name.split()[1:])
    if (is_title or book.now.cards.peek(name)) and reads(book.drafts.read_card, name, figures):
        return Command("card", f"{name}: {figures}")
    return None


def card_command(text: str, book: Scorebook) -> Command:
    """With no colon, the name ends where the figures can be read from."""
    if ":" in text or "{" in text:
        return Command("card", text)
    if book.now.cards.peek(text):
        return Command("cards", text)
    for gap in re.finditer(r"(?: *[=,]| -| is(?: an?)?| has)? +|=", text):
        name, figures = text[: gap.start()], text[gap.end() :]
        if not gap[0].isspace() or reads(book.drafts.read_card, name, figures):
            return Command("card", f"{name}: {figures}")
    return Command("card", text)
