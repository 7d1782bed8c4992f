"""Which command a line at the prompt means."""

import re
from collections.abc import Container, Sequence

from referee.core.names import find
from referee.core.text.lines import split_command

_OTHER_WORDS = {
    r"\?": "help",
    r"(?:status|scores|(?:what|who)(?:['\u2019]?s| is) (?:the score|winning|ahead))\W*": "score",
    r"(?:oops|take (?:that |it )?back)\W*": "undo",
    r"(?:add|new) player:? (.+)": r"seat \1",
    r"what does (.+) do\W*": r"cards \1",
    r"(?:(?:and )?what (?:happens )?if|what about|suppose) (.+)": r"if \1",
}
"""How else people put a command."""
_SEATING = re.compile(r"(\w+)(?::| has) (.+)")


def command_of(
    line: str, commands: Container[str], players: Sequence[str], is_seating: bool
) -> tuple[str, str]:
    """A line's command and the rest. A turn that is asked as a question is only tried."""
    for pattern, plain in _OTHER_WORDS.items():
        if (found := re.fullmatch(pattern, line, re.IGNORECASE)) and not find(line.split()[0], players):
            return split_command(found.expand(plain))
    command, rest = split_command(line)
    if command.rstrip("?") in commands or command == "adjust":
        return command.rstrip("?"), rest
    found = _SEATING.fullmatch(line)
    if found and is_seating and not find(found[1], players):
        return "seat", f"{found[1]}: {found[2]}"
    return ("if", line) if re.search(r"\w\?+$", line) else (command, rest)
