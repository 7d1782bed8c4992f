"""The file that a game is kept in. What anyone else has written to it is never overwritten."""

import codecs
import os
from pathlib import Path

from referee.core import limits
from referee.core.errors import InputError, Problem
from referee.core.files.reading import Document, refuse_too_large
from referee.core.files.writing import write_file
from referee.core.text.errors import Refused


class BoardOnDisk:
    def __init__(self, name: str) -> None:
        self.name, self.folder = name, os.path.dirname(name)
        self._seen: bytes | None = None
        """What the file held when it was last read or written."""

    def read(self) -> Document | None:
        """The file's text, or None where it has none yet."""
        self._seen = self._bytes()
        return Document.read(self.name) if self._seen and self._seen.strip() else None

    def has_changed(self) -> bool:
        return self._bytes() not in (self._seen, None)

    def forget(self) -> None:
        """Have the file count as changed, since what was read of it could not be used."""
        self._seen = None

    def write(self, text: str) -> None:
        refuse_too_large(self.name, text)
        if self.has_changed():
            raise Refused(f"{self.name} has just been changed from outside, so this line was not kept")
        if self._seen and self._seen.startswith(codecs.BOM_UTF8):
            text = f"\ufeff{text}"
        write_file(Path(self.name), text, force=True)
        self._seen = text.encode()

    def _bytes(self) -> bytes | None:
        path = Path(self.name)
        if not path.exists():
            return None
        if not path.is_file():
            raise InputError([Problem("a game can be kept only in a plain file", self.name)])
        with path.open("rb") as file:
            return file.read(limits.FILE_BYTES + 1)
