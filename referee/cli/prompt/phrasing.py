"""Which command a line at the prompt means."""

import re
from collections.abc import Callable, Container, Iterator
from typing import NamedTuple

from referee.cli.prompt import command_words as said_as
from referee.core.errors import Missing, RefereeError
from referee.core.names import find
from referee.core.prompt.scorebook import Scorebook
from referee.core.prompt.table_talk import has_word, is_chatter, player_called, reworded, says, says_any, talk
from referee.core.text.english import pronoun_of, words
from referee.core.text.errors import Ambiguous
from referee.core.text.lines import split_command
from referee.core.text.tokens import LONGEST_LINE


class Command(NamedTuple):
    name: str
    """Empty for a turn."""
    rest: str
    unread: str = ""
    """A remark after the command, on which nothing is done."""


_FIRST_PERSON = words("i im ive ill me my")
_ANOTHER_LINE = re.compile(r"[;.] +(?=(?i:seat|card|adjust) [^;]*:|(?i:score|why)\W*$)")
_BETWEEN_NAMES = r"(?:,? and|,| &| vs?\.?| versus) "
_ROLL_CALL = re.compile(
    rf"(?i:(?:the |\w+ )?players(?: are|:|,)?) (\w+(?:{_BETWEEN_NAMES}\w+)+)\.?"
    r"|(?i:seat )?([A-Z]\w+(?:(?:, [A-Z]\w+)*(?:,? and| &| vs?\.?| versus) [A-Z]\w+)+)\.?"
)
_ANOTHER_SEAT = re.compile(r"(?:[;.,] +(?:and )?| and )(?=[A-Z]\w+(?: has| is|'s castle)\b)")


def is_leaving(line: str) -> bool:
    return bool(says(said_as.LEAVING, line))


def lines_in(line: str, book: Scorebook) -> list[str]:
    """Most often just the one. But `seat Ann: ...; seat Bo: ...` is two."""
    if len(line) > LONGEST_LINE or line.lower().startswith("if "):
        return [line]
    line = preface["R"] if (preface := says(said_as.PREFACE, line)) else line
    has_begun = book.now.position and book.now.position.turn
    if not has_begun and (me := says(said_as.INTRODUCING, line)) and _is_introduction(me["O"], book):
        book.speaker = me["O"]
        seat = [] if find(me["O"], book.now.players) else [f"seat {me['O']}"]
        return [*seat, me["R"]] if me["R"] else seat or ["score"]
    if not book.now.players and (found := _ROLL_CALL.fullmatch(line)):
        return [f"seat {name}" for name in re.split(_BETWEEN_NAMES, found[1] or found[2])]
    parts = _ANOTHER_SEAT.split(line)
    is_seating = not book.now.players and len(parts) > 1 and _seat_in(parts[0])
    return (
        parts
        if is_seating and reads(book.read_seat, "", parts[1].split(maxsplit=2)[-1])
        else _ANOTHER_LINE.split(line)
    )


def _is_introduction(name: str, book: Scorebook) -> bool:
    """`I'm Jo`, but not `I'm first`."""
    return name.istitle() or bool(find(name, book.now.players) or pronoun_of(name))


def command_of(line: str, commands: Container[str], book: Scorebook) -> Command:
    """A turn that is asked as a question is only tried."""
    players, (first, rest) = book.now.players, split_command(line)
    if len(line) > LONGEST_LINE or first == "adjust":
        return Command("", line)
    if first in ("seat", "if", "cards", "rules", "ruling"):
        return Command(first, rest)
    said = _bare(line, players)
    if found := says_any(said_as.UNDOING, said, players):
        return Command("undo", found["N"], found["R"])
    if not find(said, players):
        said = said_as.COMMANDS.whole(talk(said, players)) or said
    first, rest = split_command(said or "help")
    if first == "card":
        return _card(rest, book)
    if first == "if" and (found := says("!P R at Q", rest, players)):
        others = [name for name in players if name != player_called(found["Q"], players)]
        return Command(first, f"{others[0]} {rest}" if len(others) == 1 else rest)
    if first in commands:
        return Command(first, rest)
    if (asked := said_as.ODDS.whole(talk(said, players))) and not find(first, players):
        return Command("if", reworded(asked, players, said_as.SUCCESS))
    if book.now.position and book.now.position.outcome.get("winners") and says(said_as.ENDING, said, players):
        return Command("score", "")
    if found := says_any(said_as.FORGOTTEN, said, players):
        name, more = found["P"], found["R"]
        if reads(lambda: book.read_seat(name, more, adds=True)):
            return Command("seat more", f"{name}: {more}")
    if found := says("what's|what_is|what_are a|an|the? A", said):
        return Command("cards" if book.now.cards.peek(found["A"]) else "rules", found["A"])
    if re.search(r"\w\?+$", line):
        return Command("if", line)
    if me := _speaker(said, book):
        line, said = (reworded(each, players, said_as.first_person(me)) for each in (line, said))
        said = me + said[len(me) :] if said.startswith(f"{me.lower()} ") else said
    other = next(_other_meanings(said, book), Command("nothing", "") if is_chatter(line) else None)
    if other and (_is_surely_a_seat(other, said, book) or not reads(lambda: book.position().read(line))):
        return other
    return Command("", line)


def _bare(line: str, players: list[str]) -> str:
    """Without the words before and after it that mean nothing."""
    if not says("P R?", line, players) and (found := says(said_as.OPENING, line)):
        line = found["R"] if any(map(str.isalnum, found["R"])) else line
    found = None if "{" in line else says(said_as.CLOSING, line)
    return "" if line == "?" else found["R"] if found else line


def _speaker(said: str, book: Scorebook) -> str:
    """Whom a line means by `I`: who has said their name, or else a player called Me."""
    if not has_word(said, _FIRST_PERSON) or find("I", book.now.players):
        return ""
    is_seating = says("i_have|i've|i'm|i_am R", said) and len(book.now.players) < book.words.players
    return find(book.speaker or "Me", book.now.players) or ("Me" if is_seating else "")


def _seat_in(said: str) -> dict[str, str] | None:
    """Anyone may be named, so any `'s` is set apart."""
    return says(said_as.SEATING, re.sub(r"^(\w+)['’]s ", r"\1 's ", said))


def _is_surely_a_seat(command: Command, said: str, book: Scorebook) -> bool:
    """Equipment may be played, too. But not by one who `has` it, or who was seated with nothing."""
    name = find(command.rest.partition(":")[0], book.now.players)
    is_bare = name and not book.now.seats.get(name, "?") and says("O :|- R", said)
    is_had = says("O and_P? also|both|each? has|have R", said, book.now.players)
    return command.name.startswith("seat") and bool(is_bare or is_had)


def _other_meanings(said: str, book: Scorebook) -> Iterator[Command]:
    """What a line may mean that is no turn: a seat, more for a seat, a card, or nothing."""
    now, players = book.now, book.now.players
    has_begun = bool(now.position and now.position.turn)
    seat, card = None if has_begun else _seat_in(said), says(said_as.DEFINING, said)
    definition = None
    if card and _is_a_name(card["A"], players) and reads(lambda: book.drafts.read_card(card["A"], card["R"])):
        definition = Command("card", f"{card['A']}: {card['R']}")
    found = None if has_begun or not players else says(said_as.EVERYONE_HAS, said, players)
    if found and not (len(players) > 2 and " and " in found["W"]):
        yield Command("seat everyone", found["R"])
    if not has_begun and (found := says("P goes_first|starts", said, players)):
        seat = _seat_in(f"{found['P']}: goes first")
    if seat and not find(seat["O"], players):
        # Once a turn could be played, `eli uses buckler` may be one with a wrong name.
        most = book.words.players if says(said_as.PLAYS, seat["W"]) else book.words.most_players
        seat = seat if len(players) < most else None
    if definition and seat and seat["W"] == "is" and not has_word(seat["R"], words("has with and")):
        yield definition  # `Axe is a d8`, but `Ann is a two-hander with a d8`.
    if seat and reads(lambda: book.read_seat(seat["O"], seat["R"], adds=True)):
        yield Command("seat more", f"{seat['O']}: {seat['R']}")
    if definition:
        yield definition
    is_preface = not has_begun and says(said_as.ABOUT_THE_GAME, said)
    if is_preface or said_as.NO_MOVE.whole(talk(said, players)):
        yield Command("nothing", "")
    if seat and not find(seat["O"], players) and len(players) < book.words.players:
        yield Command("seat more", f"{seat['O']}: {seat['R']}")  # Its refusal says more than a turn's would.


def _is_a_name(typed: str, players: list[str]) -> bool:
    """Of a card: one word, or a title, and not a player's."""
    is_title = all(not word[0].islower() or word in ("of", "the") for word in typed.split()[1:])
    return is_title and not says("P R?", typed, players)


def _card(text: str, book: Scorebook) -> Command:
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


def reads(read: Callable[..., object], *words: object) -> bool:
    """Whether words are understood, perhaps after a question."""
    try:
        read(*words)
    except RefereeError as error:
        return isinstance(error, Ambiguous) or (isinstance(error, Missing) and error.kind != "figures")
    return True
