"""The frame of a line at the prompt: its command, and the name that the command is about."""

import re
import unicodedata
from collections.abc import Iterable

from referee.core.text.errors import Refused
from referee.core.text.reader import Reader, names

_COLON = re.compile(r"[:：]|=(?=\s*\{)")
"""What ends a name: a colon, or the `=` before a TOML table."""


def split_command(line: str) -> tuple[str, str]:
    """The first word in lower case, and the rest as typed."""
    first, *rest = line.split(maxsplit=1) or [""]
    return unicodedata.normalize("NFKC", first).casefold().removesuffix(":"), "".join(rest).strip()


def split_name(text: str, example: str) -> tuple[str, str]:
    """`NAME: REST`, for a name that is new. With no colon, the name is one word."""
    name, *rest = _COLON.split(text, maxsplit=1) if _COLON.search(text) else text.split(maxsplit=1) or [""]
    name = " ".join(name.strip(' ,"“”').split())
    if not name:
        raise Refused(f"give a name, as in: {example}")
    return name, "".join(rest).strip()


def with_deck(seat: str, hand: int) -> str:
    """More cards than a `hand` holds are the deck, where a seat says only `30 cards`."""
    found = re.search(r"(?i)\b(\d{1,3}) (?:combat )?cards\b", seat)
    if not found or int(found[1]) <= hand or re.search(r"(?i)\b(?:hand|holding|holds)\b", seat):
        return seat
    rest = re.sub(
        r"(?i)^ in (?:his |her |their |my |the |a )?(?:combat )?(?:deck|grimoire)", "", seat[found.end() :]
    )
    is_named = re.search(r"(?i)\b(?:deck|grimoire|discard|pile)\b", seat[: found.start()] + rest)
    return seat if is_named else f"{seat[: found.start()]}deck {found[1]}{rest}"


def split_player(text: str, players: Iterable[str], example: str) -> tuple[str, str]:
    """`NAME: REST`, for a player who is seated. The colon may be left out."""
    reader, seated = Reader(text), names(players, shorten=True)
    player = reader.take(seated)
    if player is None:
        raise reader.unknown("player", seated, advice=f"For example: {example}")
    reader.skip(":", ",")
    return player, reader.rest()


def split_reason(text: str, *also: str) -> tuple[str, dict[str, str]]:
    """An adjustment's changes, and its `because` key if a reason is given. `also` may start one too."""
    reader = Reader(text)
    for place, token in enumerate(reader.tokens):
        reader.at = place
        if reader.skip("because", "because of", "due to", "thanks to", "since", "cause", "cos", "bc", *also):
            reason = reader.rest().removesuffix(")" if token.text == "(" else "")
            return text[: token.start], {"because": reason} if reason else {}
    return text, {}
