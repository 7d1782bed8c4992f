import sys
from typing import Annotated

import typer

from referee.cli import console, options

app = options.command()


@app.command(
    epilog="""Examples:
referee play tonight.toml
referee play final.toml --game fusion-world"""
)
def play(
    path: Annotated[str, typer.Argument(metavar="BOARD", help="The file to keep the game in, new or not.")],
    game: Annotated[
        str | None, options.game_option("The game, for a new board. Karacterz unless given.")
    ] = None,
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Keep a game at a prompt, a line for each turn.

    Type "seat Ann: katana, deck 8" for each player, then turns such as "ann practiced strike; bo fireball".
    "help" lists the rest, and Tab completes what is legal.

    Each accepted line is saved at once, in an ordinary board. So are --cards and --ruling. Where standard
    input is no terminal, lines are read from it, and the first foul or refusal ends the run.
    """
    from referee.cli.prompt.commands import Prompt
    from referee.cli.prompt.questions import Questions, Unanswered

    with console.reporting():
        if sys.stdin and sys.stdin.isatty():
            from referee.cli.prompt.terminal import ask, keep_game

            prompt = Prompt.opened(path, game, cards, ruling, Questions(ask))
            status = prompt.stopped() or keep_game(prompt)
        else:
            prompt = Prompt.opened(path, game, cards, ruling, Unanswered())
            status = prompt.stopped() or prompt.read_lines(console.typed_lines())
    raise typer.Exit(status)
