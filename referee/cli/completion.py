"""What the shell offers for games, cards and rulings. Typer keeps those that start with what is typed."""

from collections.abc import Iterable, Iterator

import typer

from referee.core.boards.game import AnyGame
from referee.core.names import find
from referee.games import GAMES


def games() -> tuple[str, ...]:
    return GAMES.ids


def cards(ctx: typer.Context, incomplete: str) -> Iterator[str]:
    if not ctx.params.get("query"):
        yield "import"
    for game in _games(ctx):
        yield from starting((entry.key for entry in game.shipped_cards.entries.values()), incomplete)


def starting(names: Iterable[str], incomplete: str) -> Iterator[str]:
    """Names in the case typed so far, and with hyphens for spaces, which shells would split on."""
    for each in names:
        name = "-".join(each.lower().replace("'", "").split())
        if name.startswith(incomplete.lower()):
            yield incomplete + name[len(incomplete) :]


def rules(ctx: typer.Context) -> list[str]:
    return sorted({id for game in _games(ctx) for id in (*game.rulebook.rules, *game.rulebook.rulings)})


def readings(ctx: typer.Context) -> Iterator[str]:
    for game in _games(ctx):
        for ruling in game.rulebook.rulings.values():
            yield from (f"{ruling.id}={reading}" for reading in ruling.readings)


def readings_for_bash(words: list[str], current: int) -> list[str] | None:
    """What may follow `--ruling ID=`. Bash splits words at the `=`, so Typer would offer files there."""
    typed = words[: current + 1]
    match [*typed, ""] if typed[-1:] == ["="] else typed:
        case [*_, "--ruling", id, "=", start]:
            rulings = (GAMES.get(game).rulebook.rulings.get(id) for game in GAMES.ids)
            return [
                each for ruling in rulings if ruling for each in ruling.readings if each.startswith(start)
            ]
    return None


def _games(ctx: typer.Context) -> Iterator[AnyGame]:
    named = find(ctx.params.get("game") or "", GAMES.ids)
    return map(GAMES.get, [named] if named else GAMES.ids)
