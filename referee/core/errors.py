"""The one family of errors. A foul is no error: it is part of a verdict."""

from collections.abc import Iterable, Sequence
from string import capwords
from typing import Any, Literal, NamedTuple

from referee.core.names import toml_key

Key = tuple[str | int, ...]
"""A path into a file, such as `("turn", 0, "play", "Ann")`. Indexes count from 0."""


class Problem(NamedTuple):
    """One thing wrong with the input, and where it is."""

    message: str
    file: str = ""
    line: int | None = None
    key: str = ""

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return ": ".join(part for part in (place, self.key, self.message) if part)


class RefereeError(Exception):
    """The base of every error that the package raises."""


class InputError(RefereeError):
    """A file or a call is wrong. `problems` has everything that was found."""

    def __init__(self, problems: Iterable[Problem] | str) -> None:
        self.problems = (Problem(problems),) if isinstance(problems, str) else tuple(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class BoardError(RefereeError):
    """Raised by a game's rules when the board makes no sense, or as `Missing`, does not say enough.

    Rules know keys, not files: the caller turns this into an `InputError` with file and line.
    """

    def __init__(self, key: Key, message: str) -> None:
        super().__init__(key, message)
        self.key = key
        self.message = message

    @property
    def headline(self) -> str:
        """The message on one line, without the TOML to add."""
        return self.message.splitlines()[0].rstrip(":")

    @property
    def needs(self) -> str:
        """What the board lacks, and where."""
        return f"{toml_key(*self.key)}: {self.headline}"


class Missing(BoardError):
    """The answer depends on something that the board does not say.

    A file shows it as TOML to add, `calc` as words to add, and the prompt as a question.
    """

    def __init__(
        self,
        key: Key,
        message: str,
        kind: Literal["choice", "card", "figures", "number", "roll"] = "choice",
        options: Sequence[Any] = (),
        example: Any = None,
        found_at: Key | None = None,
        near: Sequence[str] = (),
    ) -> None:
        """`key` is the very key to set, and `message` says why, with no word of TOML.

        `options` are all the values that the key can take, where they are known. `example` is one value,
        by default the first of those. Where it is a list, an answer is one too. `found_at` is
        where to point, if the file has nothing near `key`: the play of a card that it does not define.
        `near` are the names that the message offers in place of an unknown card's.
        """
        super().__init__(key, message)
        self.kind, self.options, self.found_at, self.near = kind, options, found_at or key, near
        self.example = options[0] if example is None else example

    @property
    def is_unknown_card(self) -> bool:
        return self.key[0] == "cards" and len(self.key) == 2

    @property
    def card_name(self) -> str:
        """The unknown card's name, with capitals where it was typed with none."""
        name = str(self.key[1])
        return capwords(name) if name.islower() else name
