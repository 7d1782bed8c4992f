"""Put text in a file without ever leaving half of it there."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from referee.core.errors import InputError, Problem


def refuse_to_replace(path: str, sources: Iterable[str | Path]) -> None:
    """No `--force` lets a command replace a file that its result was made from, under any of its names."""
    for source in sources:
        with suppress(OSError, ValueError):
            if os.path.samestat(os.stat(path), os.stat(0 if source == "-" else source)):
                raise InputError([Problem("this command reads this file, so it will not replace it", path)])


def write_file(path: Path, text: str, force: bool, wait: bool = True) -> None:
    """Write all of `text` or nothing. Without `force`, an existing file is never replaced.

    Without `wait`, it returns before the text is on the disk, which would take too long for a whole folder.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".referee-{os.getpid()}.tmp"
    try:
        if not force and os.path.lexists(path):
            raise InputError([Problem("this file exists. Add --force to replace it", str(path))])
        if target.exists() and not target.is_file():
            raise InputError([Problem("this is not a plain file, so it cannot be replaced", str(path))])
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError([Problem("this file is read-only, so it was not replaced", str(path))])
        with open(draft, "x", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            if wait:
                os.fsync(file.fileno())
        if target.exists():
            os.chmod(draft, target.stat().st_mode)
        os.replace(draft, target)
    except OSError as error:
        raise InputError([Problem(f"cannot write this file: {error.strerror}", str(path))]) from None
    finally:
        with suppress(OSError):
            draft.unlink()
