"""Why typed words were refused."""

import re
from collections.abc import Sequence

from referee.core.errors import RefereeError
from referee.core.names import listed

_FEW = 6
"""How many meanings a message names, where there are too many to read."""


class Refused(RefereeError):
    """Words that have no meaning in their place."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.option = option
        """The option of `calc` that held the words, where that helps to find them."""


class NextTurn(Refused):
    """A line that goes on into another turn. The prompt plays `before`, and then reads `rest`."""

    def __init__(self, text: str, start: int) -> None:
        self.before, self.rest = re.sub(r"(?i)(?:[\s,;.]|\band\b|\bthen\b)+$", "", text[:start]), text[start:]
        super().__init__(f'"{self.rest[:80]}" is another turn: give it a line of its own')


class Ambiguous(Refused):
    """Words with several meanings. Each candidate, typed in their place, has only one."""

    def __init__(self, typed: str, candidates: Sequence[str], option: str = "", start: int = -1) -> None:
        shown = list(candidates)
        if len(shown) > 2 * _FEW:
            shown[_FEW:] = [f"{len(shown) - _FEW} others"]
        super().__init__(f'"{typed}" could be {listed(shown, "or")}', option)
        self.typed, self.candidates = typed, candidates
        self.start = start
        """Where `typed` starts in the text that was read. If negative, it is at its first occurrence."""
