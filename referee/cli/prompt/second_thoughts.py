"""Whether a line puts an earlier one right, or is a further move. Where it could be either, that is asked."""

from collections.abc import Container

from referee.cli.prompt.command_words import TAKING_BACK
from referee.cli.prompt.correcting import LastLine, Said
from referee.cli.prompt.phrasing import command_of, is_question
from referee.cli.prompt.setting_up import reads
from referee.core.errors import RefereeError
from referee.core.prompt.scorebook import Scorebook
from referee.core.prompt.table_talk import is_chatter, says, says_any
from referee.core.text.errors import Ambiguous, Refused, Repeated

_INTERRUPTING = "oh|no|,* wait|hold_on|hang_on R"
_OUT_OF_REACH = "the last turn is not the line just typed, so it cannot be put right in part"


def meaning_of(
    line: str, refused: Said | None, kept: Said | None, book: Scorebook, commands: Container[str]
) -> Said | str:
    """An earlier line as it was meant, or else the line to go on with. `refused` came after `kept`."""
    last, now = refused or kept, book.now
    if is_question(line, now.players):
        return line
    if last and (meant := _corrected(last, line, book)):
        return Said(meant, last.before, now)
    kept = kept if kept and kept.is_move else None
    if not kept and says_any(TAKING_BACK, line, now.players) and len(now.actors) > 1:
        raise Refused(f"{_OUT_OF_REACH}. `undo` takes back the whole of it")
    said = LastLine(kept or Said("", now, now), book.words.is_line_a_turn).unplaced(line)
    if not (said and (kept or now.has_begun)):
        return line
    if is_chatter(line, now.players) or command_of(said, commands, book).name:
        return line
    if _is_surely_further(line, said, book):
        return said
    if not kept:
        raise Refused(f'{_OUT_OF_REACH}. `undo` back to it, and type it anew. For a new move, type "{said}"')
    meant = _corrected(kept, line, book) if refused else None
    if not (meant or reads(book.drafts.position(kept.before).read, said)):
        if refused or reads(book.position().read, said):
            return said
        raise Refused(f'it is not clear what that changes in "{kept.line}". `undo`, and type it anew')
    meanings = (f'a correction of "{kept.line}"', "a further move")
    is_correction = book.drafts.asker.which(Ambiguous(said, meanings)) == meanings[0]
    return Said(meant or said, kept.before, now) if is_correction else said


def _corrected(last: Said, line: str, book: Scorebook) -> str | None:
    try:
        return LastLine(last, book.words.is_line_a_turn).corrected(line)
    except Ambiguous as error:
        return book.drafts.asker.which(error).strip('"')


def _is_surely_further(line: str, said: str, book: Scorebook) -> bool:
    """A change to the score, the end of a round or a game, or a reply such as `wait, bo blocks`."""
    try:
        entry = book.position().read(said)
    except RefereeError as error:
        return isinstance(error, Repeated)
    is_nobodys = book.words.is_line_a_turn and not says("R? P X=R?", said, book.now.players)
    is_nobodys = is_nobodys and (entry.continues or "play" not in entry.turn)  # Not `oops, both dodged`.
    return entry.is_adjustment or is_nobodys or bool(entry.continues and says(_INTERRUPTING, line))
