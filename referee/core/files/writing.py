"""Put text in a file without ever leaving half of it there."""

import os
from contextlib import suppress
from pathlib import Path

from referee.core.errors import InputError, Problem


def write_file(path: Path, text: str, force: bool) -> None:
    """Write all of `text` or nothing. Without `force`, an existing file is never replaced."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".referee-{os.getpid()}.tmp"
    try:
        if not force and os.path.lexists(path):
            raise InputError([Problem("this file exists. Add --force to replace it", str(path))])
        if target.exists() and not target.is_file():
            raise InputError([Problem("this is not a plain file, so it cannot be replaced", str(path))])
        with open(draft, "x", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            os.chmod(draft, target.stat().st_mode)
        os.replace(draft, target)
    except OSError as error:
        raise InputError([Problem(f"cannot write this file: {error.strerror}", str(path))]) from None
    finally:
        with suppress(OSError):
            draft.unlink()
