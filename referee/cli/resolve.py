from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from referee.cli import console, options
from referee.cli.output import print_verdict
from referee.core import limits
from referee.core.boards.board import Board, rule_on
from referee.core.boards.expectation import failed_expectations
from referee.core.engine.position import AnyTable
from referee.core.errors import InputError, Problem
from referee.core.files.library import data_folder
from referee.core.files.reading import Document, refuse_too_large
from referee.core.names import plural
from referee.render.errors import failed_expectations_page

app = options.command()


@app.command(
    epilog="""Examples:
referee new karacterz | referee resolve -
referee new castles > siege.toml
referee resolve siege.toml --brief --format markdown
referee resolve siege.toml --save siege-2.toml"""
)
def resolve(
    path: options.BoardPath,
    format: options.VerdictFormat = "text",
    brief: options.Brief = False,
    turn: Annotated[int | None, typer.Option(min=1, metavar="N", help="Show only this turn.")] = None,
    cards: options.Cards = None,
    ruling: options.Rulings = None,
    save: Annotated[
        str | None,
        typer.Option(metavar="NEXT.toml", help="Write the board as it then stands. With -, print it."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --save replace a file.")] = False,
) -> None:
    """Rule on a board, and show the breakdown."""
    with console.reporting(format):
        if save == "-" and format != "text":
            raise InputError("--save - prints the board in place of the verdict, so it takes no --format")
        board = options.loader(cards, ruling).load(Document.read(path))
        verdict, played = rule_on(board)
        if turn and turn > len(verdict.turns):
            stop = "" if verdict.legal else ", since a foul stopped play"
            message = f"only {plural(len(verdict.turns), 'turn was', 'turns were')} played{stop}"
            raise InputError([Problem(message, key=f"--turn {turn}")])
        if save is not None and verdict.legal:
            _save(board, played, save, force)
    if save == "-":
        console.tell(verdict.summary)
        raise typer.Exit(0 if verdict.legal else 1)
    print_verdict(verdict.of_turn(turn) if turn else verdict, format, brief)
    if turn and turn < len(verdict.turns) and not verdict.legal:
        console.tell(f"Turn {len(verdict.turns)} has a foul.")
    if format == "text" and (
        missed := list(islice(failed_expectations(board.spec, played.ledger), limits.ERRORS_SHOWN))
    ):
        console.show(
            failed_expectations_page([board.document.problem(*each) for each in missed], console.width())
        )
    if save is not None:
        console.tell(f"Saved {save}" if verdict.legal else f"{save} was not saved: play stopped at a foul")
    raise typer.Exit(0 if verdict.legal else 1)


def _save(board: Board, played: AnyTable, path: str, force: bool) -> None:
    from referee.core.boards.saving import next_board
    from referee.core.files.writing import refuse_to_replace, write_file

    text = next_board(board, played, Path(path).parent)
    refuse_too_large(path, text)
    if path == "-":
        console.write(text)
    else:
        refuse_to_replace(path, [*board.libraries, *data_folder("cards").glob("*/*")])
        write_file(Path(path), text, force)
