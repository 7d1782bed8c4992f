"""Names match whatever their case, accents, spacing, hyphens or kind of apostrophe."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

# Only Latin-style accents go: in other scripts a combining mark makes another letter.
_IGNORED = re.compile(r"[\s_'`\-\u00ad\u02bc\u0300-\u036f\u200b\u2010-\u2015\u2018\u2019\u201b\u2032\u2212]")
_LISTED = 8
_HOLDERS = 50
_COMPARED = 4_000
"""A suggestion is sought among so many names, since each of a file's errors pays for them all."""


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared."""
    return _IGNORED.sub("", unicodedata.normalize("NFKD", name).casefold()) or name


def find(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` spells, if any."""
    folded = fold(name)
    return next((each for each in known if fold(each) == folded), None)


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """The message for a name that matched nothing, with the nearest name or else all of them."""
    by_fold = {fold(each): each for each in islice(known, _COMPARED)}
    message = f'unknown {what} "{name[:80]}".'
    if question := did_you_mean(name, by_fold.values()):
        return f"{message} {question}"
    if by_fold and (len(by_fold) <= _LISTED or what != "card"):
        return f"{message} Choose from: {', '.join(by_fold.values())}."
    return message


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A question that offers the nearest names. Empty if none is near."""
    from difflib import get_close_matches

    by_fold = {fold(each): each for each in islice(known, _COMPARED)}
    typed = fold(name[:80])
    near = get_close_matches(typed, by_fold, n=1, cutoff=0.66) or [
        each for each in by_fold if len(typed) > 2 and typed in each
    ]
    return f"Did you mean {listed((quoted(by_fold[each]) for each in near[:3]), 'or')}?" if near else ""


class NearNames:
    """Finds the nearest of many names, many times over, without comparing every pair."""

    def __init__(self, known: Iterable[str]) -> None:
        self.by_fold = {fold(each): each for each in known}
        self.holders: dict[str, list[str]] = {}
        for folded in self.by_fold:
            for piece in _pieces(folded):
                self.holders.setdefault(piece, []).append(folded)

    def nearest(self, name: str, cutoff: float) -> str | None:
        from difflib import get_close_matches

        typed = fold(name[:80])
        # A piece that many names have tells little, and would make the work grow with the square.
        shared = Counter(each for piece in _pieces(typed) for each in self.holders.get(piece, [])[:_HOLDERS])
        near = get_close_matches(typed, [each for each, _ in shared.most_common(_LISTED)], 1, cutoff)
        return self.by_fold[near[0]] if near else None


def _pieces(folded: str) -> list[str]:
    padded = f"  {folded[:80]}  "
    return [padded[at : at + 3] for at in range(len(padded) - 2)]


def listed(items: Iterable[str], joiner: str = "and") -> str:
    """`a`, `a and b`, `a, b and c`."""
    items = list(items)
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def with_stop(text: str) -> str:
    """Ended as a sentence, so that another can follow it."""
    return text if text.endswith((".", "?")) else f"{text}."


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def quoted(text: str) -> str:
    """`text` as a TOML string, for the lines that a message asks the user to add."""
    import tomli_w

    return tomli_w.dumps({"k": text})[len("k = ") : -1]


def toml_key(*parts: str | int) -> str:
    """A key as a user would type it. Entries of a list count from 1, as turns do."""
    text = ""
    for part in parts:
        if isinstance(part, int):
            text += f"[{part + 1}]"
        else:
            bare = part.isascii() and part.replace("-", "").replace("_", "").isalnum()
            text += ("." if text else "") + (part if bare else quoted(part))
    return text


def inline_toml(value: object) -> str:
    """A value on one line, as people write plays. tomli-w spreads lists and tables over many."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{toml_key(key)} = {inline_toml(each)}" for key, each in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline_toml, value))}]"
    return quoted(value) if isinstance(value, str) else str(value).lower()
