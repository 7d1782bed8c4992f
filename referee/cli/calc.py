from pathlib import Path
from typing import Annotated, Any

import typer

from referee.cli import console, options
from referee.cli.output import print_verdict
from referee.core.board import Board, resolve
from referee.core.errors import InputError, Problem
from referee.core.reading import Document
from referee.core.saving import board_toml, head_of
from referee.core.verdict import Verdict

app = options.command()

_EXAMPLES = """\
Examples:
referee calc --attacker "magic staff, mage, 3x magic stat" --target "padded armor" fireball
referee calc -a "physical 9, atk 2, half 1" -t "defend 2" "half physical attack"
referee calc -a "magic 11" --in-force "enhancement spell" -t "agility 10" --reply dodge fireball
referee calc -a "agility 12, agility stat, physical stat" dodge "agility stat" "physical stat"
referee calc -a "magic 9" --card "Ice Lance: magic attack, +2, first strike" "ice lance"
"""
_OPTION_OF = {
    "players.Attacker.in_force": "--in-force",
    "players.Target.in_force": "--target-in-force",
    "players.Attacker": "--attacker",
    "players.Target": "--target",
    "turn[1].play.Target": "--reply",
    "turn[1].play": "PLAY",
    "turn[1].swap": "--swap",
    "cards": "--card",
}


def _many(*names: str, metavar: str, help: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=help)


@app.command(epilog=_EXAMPLES)
def calc(
    plays: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PLAY...", help="The attacker's action. Several make a combo; none shows totals."
        ),
    ] = None,
    attacker: Annotated[
        list[str] | None,
        _many("--attacker", "-a", metavar="FIGHTER", help="The attacker's cards and totals."),
    ] = None,
    target: Annotated[
        list[str] | None, _many("--target", "-t", metavar="FIGHTER", help="The target's cards and totals.")
    ] = None,
    reply: Annotated[
        list[str] | None,
        _many("--reply", "-r", metavar="PLAY", help="The target's own play. Repeat for a combo."),
    ] = None,
    added: Annotated[
        list[str] | None, _many("--with", "-w", metavar="CARD", help="A power added to the first attack.")
    ] = None,
    in_force: Annotated[
        list[str] | None,
        _many("--in-force", metavar="CARD", help="The attacker's boosts that are still at work."),
    ] = None,
    target_in_force: Annotated[
        list[str] | None, _many("--target-in-force", metavar="CARD", help="The same, for the target.")
    ] = None,
    swap: Annotated[
        str | None,
        typer.Option(metavar="CARD", help="The card that the attacker trades for the Hidden Item."),
    ] = None,
    round: Annotated[int, typer.Option(min=1, metavar="N", help="Which round it is.")] = 1,
    card: Annotated[
        list[str] | None,
        _many("--card", metavar="NAME:FIGURES", help="A card that the library lacks, by its figures."),
    ] = None,
    print_board: Annotated[
        bool, typer.Option("--board", help="Print the board, with its expectations, in place of the verdict.")
    ] = False,
    format: options.Format = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Rule on one Karacterz turn, with no file.

    A fighter is a list of cards and totals: "katana, 2x physical stat, atk 2, damage 17, hidden wand".
    A plus attaches a card ("champion + weapon mastery") or adds a power ("fireball + magic stat").
    A colon gives a choice, a discard or a drawn card: "combat mastery: agility", "duelist: fireball".

    A card's figures are phrases: "magic attack, +2, enhance magic 1, first strike", "blocks agility,
    defend 2", "boost, atk 4, round, heal 2" or "weapon, 2 hands, physical 9".
    """
    from referee.games.karacterz import GAME
    from referee.games.karacterz.shorthand import Side, board_of

    with console.reporting(format):
        if not (plays or attacker or target or reply):
            raise InputError("give a fighter and a play. `referee calc --help` has examples")
        loader = options.loader(cards, ruling)
        sides = (
            Side(attacker or [], plays or [], in_force or [], swap),
            Side(target or [], reply or [], target_in_force or []),
        )
        data = board_of(*sides, added or [], card or [], round, loader.table(GAME)[0])
        try:
            board = loader.load(Document("calc", board_toml(data)))
            verdict = resolve(board)
        except InputError as error:
            raise InputError(map(_in_calc_terms, error.problems)) from None
    if print_board:
        console.write(_board_with_expect(board, verdict))
    else:
        print_verdict(verdict, format)
    raise typer.Exit(0 if verdict.legal else 1)


def _in_calc_terms(problem: Problem) -> Problem:
    """The user typed options, not the board that the error points into."""
    option = next((option for key, option in _OPTION_OF.items() if problem.key.startswith(key)), "")
    message, _, toml = problem.message.partition("\n")
    message, defines, _ = message.partition(" A card of your own")
    if defines or toml.startswith("[cards"):
        message = message.removesuffix(" Copy them from the card:")
        message += ' To give a card by its figures: --card "NAME: magic attack, +2"'
    elif toml:
        message = message.removesuffix(" Write:").rstrip(":.") + '. Give it after a colon: "NAME: CHOICE"'
    return Problem(message, key=option)


def _board_with_expect(board: Board, verdict: Verdict) -> str:
    played = board.spec.written()
    for turn in played.get("turn", ()):
        turn["play"] = {
            name: each if len(each) > 1 else each[0] for name, each in turn.get("play", {}).items()
        }
    outcome = verdict.outcome
    keys = ("damage", "dealt") if verdict.turns else ("bonuses",)
    expect = {key: outcome[key] for key in (keys if verdict.legal else ("legal", "fouls"))}
    head = head_of(board, Path())
    return board_toml(head | {key: played[key] for key in played if key not in head} | {"expect": expect})
