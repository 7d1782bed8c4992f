"""What Tab offers at the prompt: the commands, and the moves that are legal now."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from referee.cli.prompt.commands import Prompt
from referee.core.text.lines import split_command

_MOST_MOVES = 300


def completions(prompt: Prompt, typed: str) -> Iterator[tuple[str, int]]:
    """Each text that could come at the cursor, with how many characters before it that text replaces."""
    book = prompt.book.now
    command, _ = split_command(typed)
    rest = typed.lstrip()[len(command) :].lstrip()
    if " " not in typed.lstrip():
        yield from _starting(typed.lstrip(), [*prompt.commands, "adjust", "quit"])
        yield from _starting(typed.lstrip(), (name.lower() for name in book.players))
    elif command in ("moves", "best") or (command == "adjust" and ":" not in rest):
        yield from _starting(rest, book.players)
    elif command in ("seat", "card", "adjust"):
        if ":" in rest:
            yield from _starting(_last(rest, "[:,+]"), prompt.words.vocabulary(command, book.cards))
    elif command == "ruling":
        rulings = prompt.game.rulebook.rulings.values()
        yield from _starting(rest, (f"{each.id}={reading}" for each in rulings for reading in each.readings))
    elif command == "cards":
        yield from _starting(rest, book.cards)
    elif command == "rules":
        yield from _starting(rest, [*prompt.game.rulebook.rules, *prompt.game.rulebook.rulings])
    elif command == "if" or command not in prompt.commands:
        yield from _moves(prompt, _last(rest if command == "if" else typed, ";"))


def _moves(prompt: Prompt, typed: str) -> Iterator[tuple[str, int]]:
    """Only the words from the one at the cursor on, so that the menu does not repeat the line."""
    position, done = prompt.book.position(), typed.rfind(" ") + 1
    players = prompt.book.now.players
    named = [name for name in players if typed.casefold().startswith(f"{name.casefold()} ")]
    for player in named or players:
        texts = (move.text for move in islice(position.each_move(player), _MOST_MOVES))
        yield from ((text[done:], replaced - done) for text, replaced in _starting(typed, texts))


def _last(typed: str, separator: str) -> str:
    return re.split(separator, typed)[-1].lstrip()


def _starting(typed: str, texts: Iterable[str]) -> Iterator[tuple[str, int]]:
    return ((text, len(typed)) for text in dict.fromkeys(texts) if text.lower().startswith(typed.lower()))
