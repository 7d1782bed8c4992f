"""Do one job on many files: find them, share them out among processes, and give the results in order."""

import os
import signal
from collections import Counter, deque
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from referee.core.boards.loader import Loader
from referee.core.errors import InputError, Problem
from referee.core.files.kinds import TOOLS_FILES, is_another_tools
from referee.core.files.reading import Document, display_name
from referee.core.names import find, plural
from referee.core.schema.common import is_library

POOL_FROM = 300
"""Below this many files, starting processes costs more than it saves."""
_CHUNK = 50
_MOST_WORKERS = 16
_FITS_NO_BOARD = (
    "no board could use this library, since it is not valid for their game. "
    'Add game = "NAME" on its first line, to see why or to say that it is for another'
)

T = TypeVar("T")


class Done(NamedTuple, Generic[T]):
    """What became of one file."""

    file: str
    status: str
    """One of the job's own, or `error`, `library` or `skipped`."""
    result: T | None = None
    """The job's, for a board."""
    errors: tuple[Problem, ...] = ()
    libraries: tuple[Path, ...] = ()
    """Those that the board used."""
    cards: frozenset[tuple[str, str]] = frozenset()
    """The file and key of each of the caller's cards that it used, if the job looks."""


class Job(Generic[T]):
    """What a command does with each board. It is sent to the worker processes."""

    def __init__(self, loader: Loader) -> None:
        self.loader = loader

    def board(self, document: Document) -> Done[T]:
        """Raises InputError."""
        raise NotImplementedError

    def why_nothing_was_done(self, batch: "Batch[T]") -> str:
        """Empty, unless a run that met no error must still not pass."""
        return "" if batch.boards else "no board was found"

    def file(self, path: str) -> Done[T]:
        """Bad input is a result, so that a batch goes on."""
        name = display_name(path)
        try:
            if os.path.basename(path) in TOOLS_FILES and os.path.isfile(path) and os.path.getsize(path) < 3:
                return Done(name, "skipped")
            document = Document.read(path)
            if is_another_tools(document):
                return Done(name, "skipped")
            if not is_library(document.data):
                return self.board(document)
            has_likes = self.loader.library(document).shelf.likes
            return Done(name, "library", libraries=(Path(path),) if has_likes and path != "-" else ())
        except InputError as error:
            return Done(name, "error", errors=error.problems)
        except Exception as error:  # A fault of ours in one board must not hide the results of the rest.
            message = f"referee itself failed on this file ({error!r}). Please report it"
            return Done(name, "error", errors=(Problem(message, name),))


class Batch(Generic[T]):
    """One run of a job. Its counts are complete once `results` has been read to the end."""

    def __init__(self, paths: list[str], job: Job[T]) -> None:
        self.job = job
        self.counts: Counter[str] = Counter()
        self.libraries: dict[Path, None] = {}
        """All that the run has met: named by its boards, found among its files, or the caller's."""
        self.cards: set[tuple[str, str]] = set()
        self.has_folder = any(map(os.path.isdir, paths))
        self._unsearched: list[Problem] = []
        found = (file for path in paths for file in self._files(path))
        self.files = list(found if len(paths) == 1 else {os.path.abspath(f): f for f in found}.values())

    def results(self) -> Generator[Done[T]]:
        """A result for each file, in the order of `files`."""
        try:
            for done in self._results():
                self.counts[done.status] += 1
                self.cards |= done.cards
                yield done
        except InputError as error:
            self.counts["error"] += 1
            yield Done("", "error", errors=error.problems)
        if not self.counts["error"] and (reason := self.job.why_nothing_was_done(self)):
            self.counts["error"] += 1
            yield Done("", "error", errors=(Problem(reason),))

    @property
    def boards(self) -> int:
        return self.counts.total() - sum(self.counts[each] for each in ("error", "library", "skipped"))

    def status(self, failing: str) -> int:
        """The exit status, where `failing` is the job's word for a file that makes it 1."""
        return 2 if self.counts["error"] else 1 if self.counts[failing] else 0

    def summary(self, parts: dict[str, Any], libraries: bool = False) -> str:
        """A job's own counts in words, each shown if its value is true, and then the batch's."""
        counts = self.counts
        parts = parts | {
            plural(counts["error"], "error"): counts["error"],
            f"{counts['no expectation']} with no expectation": counts["no expectation"],
            plural(counts["library"], "valid library", "valid libraries"): libraries and counts["library"],
            f"{plural(counts['skipped'], 'file')} of other tools skipped": libraries and counts["skipped"],
        }
        return ", ".join(text for text, shown in parts.items() if shown)

    def _results(self) -> Iterator[Done[T]]:
        for problem in self._unsearched:
            yield Done(problem.file, "error", errors=(problem,))
        loader, with_likes = self.job.loader, []
        pooled = len(self.files) >= POOL_FROM and _cores() > 1 and "-" not in self.files
        for done in self._pooled() if pooled else map(self.job.file, self.files):
            if done.status == "library" and done.libraries:
                with_likes.append(done)
                continue
            is_file = done.status == "library" and os.path.isfile(done.file)
            self.libraries |= dict.fromkeys([Path(done.file)] if is_file else done.libraries)
            yield done
        for path in loader.cards if self.boards and not self.counts["error"] else ():
            if path not in self.libraries and not find("game", Document.read_library(path).data):
                yield Done(str(path), "error", errors=(Problem(_FITS_NO_BOARD, str(path)),))
        # What a card is like may be in any other library of the run, so these come last.
        proved = {path.resolve() for path in self.libraries} - {path.resolve() for path in loader.cards}
        self.libraries |= dict.fromkeys([*(done.libraries[0] for done in with_likes), *loader.cards])
        for done in with_likes:
            yield done if done.libraries[0].resolve() in proved else self._with_likes_checked(done)
        for path in loader.cards:
            if loader.read_library(path, None).shelf.likes and str(path) not in self.files:
                done = self._with_likes_checked(Done(str(path), "library"))
                yield from [done] if done.errors and not self.counts["error"] else []

    def _with_likes_checked(self, done: Done[T]) -> Done[T]:
        path = Path(done.file)
        try:
            self.job.loader.check_likes(path, [each for each in self.libraries if not each.samefile(path)])
        except InputError as error:
            return Done(done.file, "error", errors=error.problems)
        return done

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

    def _pooled(self) -> Iterator[Done[T]]:
        from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

        workers = min(_cores(), _MOST_WORKERS)
        pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(self.job,))
        # Only a few chunks are given out at a time, so that results never pile up behind a slow reader.
        under_way: deque[Future[list[Done[T]]]] = deque()
        try:
            for start in range(0, len(self.files), _CHUNK):
                under_way.append(pool.submit(_work, self.files[start : start + _CHUNK]))
                if len(under_way) > 3 * workers:
                    yield from under_way.popleft().result()
            while under_way:
                yield from under_way.popleft().result()
        except BrokenExecutor:
            raise InputError("a worker process died, so some files were not checked") from None
        finally:
            pool.shutdown(cancel_futures=True)


_worker_job: Job[Any]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker(job: Job[Any]) -> None:
    from threading import Thread

    global _worker_job
    _worker_job = job
    # Ctrl-C reaches the whole process group, and only the parent should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool's workers would wait for ever on a parent that was killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(files: list[str]) -> list[Done[Any]]:
    return [_worker_job.file(file) for file in files]
