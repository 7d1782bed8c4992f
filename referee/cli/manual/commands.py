"""referee(1), from the commands' own help."""

from collections.abc import Iterator
from typing import Any

import typer

from referee.cli.app import COMMANDS, app
from referee.cli.help import described, examples, remarks, usage
from referee.games import GAMES
from referee.render.manual import Block, Code, Heading, Item, Manual


def manual() -> Manual:
    group: Any = typer.main.get_command(app)
    commands = {name: group.get_command(None, name) for name in COMMANDS}
    blocks: list[Block] = [
        Heading("SYNOPSIS"),
        *(Item(_usage(name, command), command.get_short_help_str()) for name, command in commands.items()),
        Heading("DESCRIPTION"),
        "referee reads a board state in TOML, plays it in the rulebook's order, and shows every point of "
        "damage with its source and its rule. It says what did not count, and where another reading of an "
        "unclear rule would change the outcome. A figure, choice or roll that the answer needs and the "
        "board lacks is an error, never a guess.",
        f"GAME is one of: {', '.join(GAMES.ids)}. Results go to standard output, errors to standard error.",
        Heading("OPTIONS"),
        Item("-h, --help", "Show the help of referee, or of the command before it."),
        *(Item(*described(each)) for each in group.params),
        Heading("COMMANDS"),
    ]
    for name, command in commands.items():
        blocks += _command(name, command)
    blocks += [
        Heading("ENVIRONMENT"),
        Item("COLUMNS", "The width of text output, from 40 to 120. The default is the terminal's."),
        Item("NO_COLOR, FORCE_COLOR", "Turn colour off on a terminal, or on in a pipe."),
        Item("PAGER", "The pager for `referee man`."),
        Heading("EXIT STATUS"),
        Item("0", "The board or deck is legal, or all checks hold."),
        Item("1", "A foul, or a failed expectation."),
        Item("2", "The input or the call is wrong, or nothing could be ruled on."),
        Item("130, 141", "Stopped by Ctrl-C, or by a closed pipe."),
        Heading("EXAMPLES"),
        "Settle an argument, keep a game, compare armor, and check a board:",
        Code(examples(group.epilog)),
        Heading("SEE ALSO"),
        "referee-board(5), which `referee man board` shows.",
    ]
    return Manual("referee", 1, "rules referee and damage calculator for tabletop card games", blocks)


def _command(name: str, command: Any) -> Iterator[Block]:
    yield Heading(_usage(name, command), minor=True)
    yield from command.help.split("\n\n")
    yield from (Item(*described(each)) for each in command.params if not each.hidden)
    yield from remarks(command.epilog)
    yield "For example:"
    yield Code(examples(command.epilog))


def _usage(name: str, command: Any) -> str:
    return " ".join(["referee", name, *usage(command)])
