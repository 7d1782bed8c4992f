"""Why typed words were refused."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from referee.core.errors import Key, Missing, RefereeError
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
        self.unread = ""
        """The text from the word that was not understood on, where one was."""

    def quoting(self, typed: str) -> "Refused":
        """Idioms are read as plain words. This cuts an opening quote down to its longest typed part."""
        if not (quote := re.match(r'"([^"]+)" is not (?:understood|clear)', self.message)):
            return self
        words, typed = quote[1].replace(" / ", "/").split(), " ".join(typed.lower().split())
        parts = (" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
        part = max((each for each in parts if each.lower() in typed), key=len, default=quote[1])
        return Refused(f'"{part}{self.message[quote.end(1) :]}', self.option)


class Unknown(Refused):
    """A word that names nothing. Most such refusals are caught, so near names are sought only when shown."""

    def __init__(self, write: Callable[[], str], option: str, unread: str) -> None:
        self._write, self.option, self.unread = write, option, unread

    @cached_property
    def message(self) -> str:  # type: ignore[override]
        return self._write()

    def __str__(self) -> str:
        return self.message


class Repeated(Refused):
    """Words that tell what the referee has counted already. At the prompt they are no error."""


class Disputed(Refused):
    """A figure that is not the referee's. The prompt tries no other reading of the line."""


class NextTurn(Refused):
    """A line that goes on into another turn. The prompt plays `before`, and then reads `rest`."""

    def __init__(self, text: str, start: int, subject: str = "") -> None:
        """`subject` is the player that the rest is about, where it does not say."""
        self.before = re.sub(r"(?i)(?:[\s,;.]|\b(?:and|then|so)\b)+$", "", text[:start])
        self.rest = f"{subject} {text[start:]}".strip()
        super().__init__(f'"{self.rest[:80]}" is another turn: give it a line of its own')


class Unsaid(Refused):
    """A line that leaves words out. The prompt asks for them, and puts them between `head` and `tail`."""

    def __init__(self, message: str, text: str, head: str, tail: str) -> None:
        super().__init__(message)
        self.text, self.head, self.tail = text, head, tail


class Told(Missing):
    """What the set-up or a card lacks, and a line tells in passing. The prompt writes it down."""

    def __init__(self, key: Key, value: Any) -> None:
        super().__init__(
            key, f"the line gives figures that {key[1]} does not have yet", "number", example=value
        )


class Ambiguous(Refused):
    """Words with several meanings. Each candidate, typed in their place, has only one."""

    def __init__(self, typed: str, candidates: Sequence[str], option: str = "", start: int = -1) -> None:
        shown = list(candidates)
        if len(shown) > 2 * _FEW:
            shown[_FEW:] = [f"{len(shown) - _FEW} others"]
        super().__init__(f'"{typed}" could be {listed(shown, "or")}', option)
        self.typed, self.candidates = typed, candidates
        self.labels = candidates
        """What a question calls each candidate."""
        self.start = start
        """Where `typed` starts in the text that was read. If negative, it is at its first occurrence."""

    def place_in(self, text: str) -> tuple[int, int] | None:
        """Where `typed` stands in a text, which a reader may have seen in other words."""
        if self.start >= 0 and text.startswith(self.typed, self.start):
            return self.start, self.start + len(self.typed)
        found = re.search(rf"(?<!\w){re.escape(self.typed)}(?!\w)", text) or re.search(
            re.escape(self.typed), text
        )
        return found.span() if found else None
