"""Which command a line at the prompt means."""

import re
from collections.abc import Container

from referee.cli.prompt import command_words as said_as
from referee.cli.prompt import setting_up
from referee.cli.prompt.setting_up import Command
from referee.core.names import find
from referee.core.prompt.scorebook import Scorebook
from referee.core.prompt.table_talk import (
    CALLING_IT,
    has_word,
    is_chatter,
    player_called,
    reworded,
    says,
    says_any,
    talk,
    tidied,
)
from referee.core.text.english import words
from referee.core.text.lexicon import Lexicon
from referee.core.text.lines import split_command
from referee.core.text.reader import Reader, names
from referee.core.text.tokens import LONGEST_LINE

_FIRST_PERSON = words("i im ive ill me my")
_ANOTHER_COMMAND = re.compile(r"[;.] +(?=(?i:seat|card|adjust) [^;]*:)")
_QUESTION_MARK = re.compile(r"[\w)!]\?[?!.]*$")
_CHANGE_NOTHING = ("if", "score", "why", "moves", "best", "cards", "rules", "help", "nothing")
_LOOK_UPS = Lexicon({name: name for name in ("score", "moves", "cards", "rules")})
_LAST_CLAUSE = re.compile(r"(.*\w)[,;.!] +(?:and |so )?([^,;.]+?)\W*")


def is_leaving(line: str) -> bool:
    return bool(says(said_as.LEAVING, line))


def is_question(line: str, players: list[str]) -> bool:
    """A `?` that stands alone may be an unknown card, and a player may be called Will."""
    if split_command(line)[0] in ("seat", "card", "adjust") and ":" in line:
        return False
    said = _bare(line, players)
    is_worded = not says("P R?", said, players) and says_any(said_as.QUESTIONS, said, players)
    return bool(is_worded or _QUESTION_MARK.search(line))


def lines_in(line: str, book: Scorebook) -> list[str]:
    """Most often just the one. But `seat Ann: ...; seat Bo: ...` is two, and so is `ann dodge, score?`."""
    if len(line) > LONGEST_LINE or line.lower().startswith("if "):
        return [line]
    players = book.now.players
    if not book.now.has_begun:
        line = preface["R"] if (preface := says(said_as.PREFACE, line)) else line
        if seats := setting_up.seats_in(line, book):
            return seats
    found = _LAST_CLAUSE.fullmatch(line)
    is_move = found and (says("P O R?", line, players) or says(CALLING_IT, found[1]))
    if found and is_move and says_any(said_as.LOOKING, found[2], players):
        return [*_ANOTHER_COMMAND.split(found[1]), found[2]]
    return _ANOTHER_COMMAND.split(line)


def command_of(line: str, commands: Container[str], book: Scorebook) -> Command:
    """Whatever else a question could be read as, it changes nothing."""
    players = book.now.players
    if not is_question(line, players):
        return _command_of(line, commands, book)
    if says(said_as.IS_IT_OVER, _bare(line, players)):
        return Command("score", "")
    command = _command_of(line, commands, book)
    return command if command.name in _CHANGE_NOTHING else Command("question", "")


def _command_of(line: str, commands: Container[str], book: Scorebook) -> Command:
    players, (first, rest) = book.now.players, split_command(line)
    if len(line) > LONGEST_LINE or first == "adjust":
        return Command("", line)
    if first in ("seat", "if", "cards", "rules", "ruling"):
        return Command(first, rest)
    said = _bare(line, players)
    if found := says_any(said_as.UNDOING, said, players):
        return Command("undo", found["N"], found["R"])
    found = says(said_as.ABOUT_A_CARD, said)
    if found and (found["W"] or line.endswith("?")) and book.now.cards.peek(found["R"]):
        return Command("cards", found["R"])
    if not find(said, players):
        said = said_as.COMMANDS.whole(talk(said, players)) or said
        said = _unslipped(said, players)
    first, rest = split_command(said or "help")
    if first == "card":
        return setting_up.card_command(rest, book)
    if first in commands:
        return Command(first, _in_full(rest, book) if first in ("if", "best", "moves", "score") else rest)
    return _question(line, said, book) or _statement(line, said, book)


def _unslipped(said: str, players: list[str]) -> str:
    """`scroe`. Only a command that changes nothing is guessed at."""
    found = _LOOK_UPS.mistyped(said.lower()) if said.isalpha() and not player_called(said, players) else None
    return found.meaning if found else said


def _question(line: str, said: str, book: Scorebook) -> Command | None:
    """A turn that is asked as a question is only tried."""
    players = book.now.players
    if (asked := said_as.ODDS.whole(talk(said, players))) and not says("P !'s R", said, players):
        return Command("if", _in_full(reworded(asked, players, said_as.SUCCESS), book))
    if found := says("what's|what_is|what_are|tell_me_about|describe a|an|the? A", said):
        return Command("rules", found["A"])
    if is_question(line, players):
        return Command("if", _in_full(line, book))
    return Command("if", thought) if (thought := _supposed(_by_name(line, book), book)) else None


def _supposed(line: str, book: Scorebook) -> str | None:
    """The move of `ann might fireball bo`. Such a word may also be in a card's name, or in a reason."""
    reader = talk(line, book.now.players)
    if said_as.SUPPOSING.plainly(reader) == line or has_word(line, words("because")):
        return None
    typed = {word.text for word in reader.tokens}
    known = names(name for name in book.now.cards if not typed.isdisjoint(name.lower().split()))

    def name_length(place: Reader) -> int:
        """One more than it is, since an idiom of the same length would win."""
        return max((each.length + 1 for each in place.matches(known)), default=0)

    plain = tidied(said_as.SUPPOSING.plainly(reader, name_length))
    return plain if plain != tidied(line) and setting_up.reads(lambda: book.position().read(plain)) else None


def _statement(line: str, said: str, book: Scorebook) -> Command:
    """A turn, if it can be read as one."""
    players, position = book.now.players, book.now.position
    if position and position.outcome.get("winners") and says(said_as.ENDING, said, players):
        return Command("score", "")
    if more := setting_up.forgotten(said, book):
        return more
    typed, line, said = line, _by_name(line, book), _by_name(said, book)
    is_seat = setting_up.is_surely_a_seat(said, book)
    if not is_seat and setting_up.reads(lambda: book.position().read(line)):
        return Command("", line)
    other = next(setting_up.meanings(said, book), None)
    is_preface = not book.now.has_begun and says(said_as.ABOUT_THE_GAME, said)
    if not other and (is_preface or is_chatter(typed, players) or said_as.NO_MOVE.whole(talk(said, players))):
        other = Command("nothing", "")
    return other or Command("", line)


def _bare(line: str, players: list[str]) -> str:
    """Without the words before and after it that mean nothing."""
    if not says("P R?", line, players) and (found := says(said_as.OPENING, line)):
        line = found["R"] if any(map(str.isalnum, found["R"])) else line
    found = None if "{" in line else says(said_as.CLOSING, line)
    return "" if line == "?" else found["R"] if found else line


def _in_full(asked: str, book: Scorebook) -> str:
    """With the attacker, where a question names only the target of two players."""
    players, asked = book.now.players, _by_name(asked, book)
    if found := says("!P R at Q", asked, players):
        others = [name for name in players if name != player_called(found["Q"], players)]
        return f"{others[0]} {asked}" if len(others) == 1 else asked
    return asked


def _by_name(said: str, book: Scorebook) -> str:
    """With `I` as the player who has said their name, or else as one called Me."""
    players = book.now.players
    if not has_word(said, _FIRST_PERSON) or find("I", players):
        return said
    is_seating = says("i_have|i've|i'm|i_am R", said) and len(players) < book.words.players
    if not (me := find(book.speaker or "Me", players) or ("Me" if is_seating else "")):
        return said
    named = reworded(said, players, said_as.first_person(me))
    return me + named[len(me) :] if named.startswith(f"{me.lower()} ") else named
