"""Check many files: find them, share them out among processes, and count the results."""

import os
import signal
from collections.abc import Generator, Iterator
from typing import get_args

from referee.core.boards.loader import Loader
from referee.core.checks.checking import Checked, Status, check_file
from referee.core.errors import InputError, Problem
from referee.core.names import plural

POOL_FROM = 300
"""Below this many files, starting processes costs more than it saves."""
_CHUNK = 50
_MOST_WORKERS = 16

_worker_loader: Loader


class Batch:
    """One run of `referee check`. Its counts are complete once `results` has been read to the end."""

    def __init__(self, paths: list[str], loader: Loader) -> None:
        self.loader = loader
        self.counts: dict[Status, int] = dict.fromkeys(get_args(Status), 0)
        self._unsearched: list[Problem] = []
        self._has_folder = any(map(os.path.isdir, paths))
        found = (file for path in paths for file in self._files(path))
        self.files = list(found if len(paths) == 1 else {os.path.abspath(f): f for f in found}.values())

    def results(self) -> Generator[Checked]:
        """A result for each file, in the order of `files`."""
        for problem in self._unsearched:
            self.counts["error"] += 1
            yield Checked(problem.file, "error", errors=[problem])
        pooled = len(self.files) >= POOL_FROM and _cores() > 1 and "-" not in self.files
        for result in self._pooled() if pooled else (_check(self.loader, file) for file in self.files):
            self.counts[result.status] += 1
            yield result
        if reason := self._why_nothing_was_checked():
            self.counts["error"] += 1
            yield Checked("", "error", errors=[Problem(f"nothing was checked: {reason}")])

    @property
    def status(self) -> int:
        return 2 if self.counts["error"] else 1 if self.counts["failed"] else 0

    @property
    def summary(self) -> str:
        counts = self.counts
        parts = {
            f"{counts['passed']} passed": counts["passed"] or not counts["library"] or self.status,
            f"{counts['failed']} failed": counts["failed"],
            plural(counts["error"], "error"): counts["error"],
            f"{counts['no expectation']} with no expectation": counts["no expectation"],
            plural(counts["library"], "valid library", "valid libraries"): counts["library"],
        }
        return ", ".join(text for text, shown in parts.items() if shown)

    def _why_nothing_was_checked(self) -> str:
        if self.counts["passed"] or self.status:
            return ""
        if self.counts["no expectation"]:
            return "no board has an [expect] table"
        if self._has_folder or not self.files:
            return "no board was found. To validate only card libraries, name their files"
        return ""

    def _files(self, path: str) -> list[str]:
        if not os.path.isdir(path):
            return [path]
        files = list(self._search(path, set()))
        if not files:
            self._unsearched.append(Problem("no board was found in this folder (*.toml)", path))
        return files

    def _search(self, top: str, seen: set[str]) -> Iterator[str]:
        def refuse(error: OSError) -> None:
            self._unsearched.append(Problem(f"cannot read this folder: {error.strerror}", error.filename))

        for folder, folders, names in os.walk(top, onerror=refuse, followlinks=True):
            if (real := os.path.realpath(folder)) in seen:
                folders.clear()
                continue
            seen.add(real)
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for name in sorted(names):
                if name.lower().endswith(".toml") and not name.startswith("."):
                    yield os.path.join(folder, name).removeprefix(f".{os.sep}")

    def _pooled(self) -> Iterator[Checked]:
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        workers = min(_cores(), _MOST_WORKERS)
        pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(self.loader,))
        try:
            yield from pool.map(_check_in_worker, self.files, chunksize=_CHUNK)
        except BrokenExecutor:
            raise InputError("a worker process died, so some files were not checked") from None
        finally:
            pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _check(loader: Loader, file: str) -> Checked:
    try:
        return check_file(loader, file)
    except Exception as error:  # A fault of ours in one board must not hide the results of the rest.
        message = f"referee itself failed on this file ({error!r}). Please report it"
        return Checked(file, "error", errors=[Problem(message, file)])


def _start_worker(loader: Loader) -> None:
    from threading import Thread

    global _worker_loader
    _worker_loader = loader
    # Ctrl-C reaches the whole process group, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would wait for ever on a parent that was killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _check_in_worker(file: str) -> Checked:
    return _check(_worker_loader, file)
