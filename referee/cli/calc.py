import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from referee.cli import completion, console, options
from referee.cli.output import print_verdict
from referee.core.boards.board import Board, resolve
from referee.core.boards.saving import board_toml, head_of
from referee.core.boards.verdict import Verdict
from referee.core.errors import InputError, Problem
from referee.core.files.reading import Document

app = options.command()

_EXAMPLES = """\
Examples:
referee calc --attacker "magic staff, mage, 3x magic stat" --target "padded armor" fireball
referee calc -a "physical 9, atk 2, half 1" -t "defend 2" "half physical attack"
referee calc -a "magic 11" --in-force "enhancement spell" -t "agility 10" --reply dodge fireball
referee calc -a "agility 12, agility stat, physical stat" dodge "agility stat" "physical stat"
referee calc -a "physical 12, samurai" "physical attack +5" "agility attack +0"
referee calc -a "two swords, hidden wand" --swap sword fireball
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
_FIGURES = {
    "attack": "magic attack, +2",
    "block": "blocks agility, defend 2",
    "boost": "boost, atk 4, round",
    "equipment": "weapon, 1 hand, physical 4",
}


def _cards(ctx: typer.Context, incomplete: str) -> Iterator[str]:
    """Completes the last name of a list."""
    last = re.split(r"[,+]", incomplete)[-1].lstrip()
    ctx.params["game"] = "karacterz"
    return (incomplete + name[len(last) :] for name in completion.cards(ctx, last))


def _plays(ctx: typer.Context, incomplete: str) -> list[str]:
    from referee.games.karacterz.schema.terms import BASIC_ACTIONS

    basics = (name.lower().replace(" ", "-") for name, basic in BASIC_ACTIONS.items() if basic.choice)
    return [*_cards(ctx, incomplete), *basics]


def _naming(*names: str, metavar: str, help: str) -> Any:
    """An option whose value names cards."""
    return typer.Option(
        *names, metavar=metavar, help=help, autocompletion=_plays if metavar == "PLAY" else _cards
    )


@app.command(epilog=_EXAMPLES)
def calc(
    plays: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="PLAY...",
            autocompletion=_plays,
            help="The attacker's action. Several make a combo; none shows totals.",
        ),
    ] = None,
    attacker: Annotated[
        list[str] | None,
        _naming("--attacker", "-a", metavar="FIGHTER", help="The attacker's cards and totals."),
    ] = None,
    target: Annotated[
        list[str] | None, _naming("--target", "-t", metavar="FIGHTER", help="The target's cards and totals.")
    ] = None,
    reply: Annotated[
        list[str] | None,
        _naming("--reply", "-r", metavar="PLAY", help="The target's own play. Repeat for a combo."),
    ] = None,
    added: Annotated[
        list[str] | None, _naming("--with", "-w", metavar="CARD", help="A power added to the first attack.")
    ] = None,
    in_force: Annotated[
        list[str] | None,
        _naming("--in-force", metavar="CARD", help="The attacker's boosts that are still at work."),
    ] = None,
    target_in_force: Annotated[
        list[str] | None, _naming("--target-in-force", metavar="CARD", help="The same, for the target.")
    ] = None,
    swap: Annotated[
        str | None,
        _naming("--swap", metavar="CARD", help="The card in use that the Hidden Item replaces."),
    ] = None,
    round: Annotated[int, typer.Option(min=1, metavar="N", help="Which round it is.")] = 1,
    card: Annotated[
        list[str] | None,
        typer.Option("--card", metavar="NAME:FIGURES", help="A card that the library lacks, by its figures."),
    ] = None,
    print_board: Annotated[
        bool, typer.Option("--board", help="Print the board, with its expectations, in place of the verdict.")
    ] = False,
    format: options.Format = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Rule on one Karacterz turn, with no file.

    A fighter is a list of cards and totals, which add up: "katana, 2x physical stat, atk 2, damage 17".
    It may also have "hidden wand", "used buckler", "hand dodge + fireball" or "exhausted".

    A play is a card, an Activate power, a Half or Full action ("half magic block"), or any Combat
    Attack by its type and plus ("physical attack +3").

    A plus attaches a card ("champion + weapon mastery") or adds a power ("fireball + magic stat").
    A colon gives a choice, a discard or a drawn card: "combat mastery: agility", "duelist: fireball".

    A card's figures are phrases: "magic attack, +2, first strike, enhance magic 1 at magic 8", "blocks
    agility, defend 2", "boost, atk 4, round, heal 2" or "weapon, 2 hands, physical 9".
    """
    from referee.games.karacterz.text.phrases import definition
    from referee.games.karacterz.text.shorthand import ATTACKER, Side, board_of

    with console.reporting(format):
        if not (plays or attacker or target or reply):
            raise InputError("give a fighter and a play. `referee calc --help` has examples")
        loader = options.loader(cards, ruling)
        sides = (
            Side(attacker or [], plays or [], in_force or [], swap),
            Side(target or [], reply or [], target_in_force or []),
        )
        head: dict[str, Any] = {"game": "karacterz"} | ({"round": round} if round != 1 else {})

        def load(data: dict[str, Any]) -> Board:
            return loader.load(Document("calc", board_toml(data)))

        if card:
            head["cards"] = dict(map(definition, card))
        try:
            # The cards of `--card` are read first, so that the other options know their names.
            library = load(head | {"players": {ATTACKER: {}}}).cards
            board = load(board_of(*sides, added or [], head, library))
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
    if problem.file != "calc":
        return problem
    option = next((option for key, option in _OPTION_OF.items() if problem.key.startswith(key)), "")
    message, _, toml = problem.message.partition("\n")
    message, defines, toml_name = message.partition(" A card of your own")
    if defines and "Did you mean" not in message:
        kind = "equipment" if ".equipped" in problem.key or ".hidden" in problem.key else "attack"
        message += f" `referee cards -g karacterz` lists the known ones. {_by_figures(toml_name, kind)}"
    elif toml.startswith("[cards"):
        kind = next((kind for kind in _FIGURES if f'kind = "{kind}"' in toml), "attack")
        message = f"{message.removesuffix(' Copy them from the card:')} {_by_figures(toml, kind)}"
    elif toml:
        message = f"{re.sub(r'[.:]( Write:| Say which:)?$', '', message)}. {_how_to_give(toml)}"
    return Problem(message, key=option)


def _by_figures(toml: str, kind: str) -> str:
    found = re.search(r'\[cards\."?(.*?)"?\]', toml)
    figures = _FIGURES[kind]
    if stat := re.search(r'type = "(\w+)"', toml):
        figures = figures.replace("magic", stat[1])
    return f'Give its figures, in this form: --card "{found[1] if found else "NAME"}: {figures}"'


def _how_to_give(toml: str) -> str:
    """The TOML that an error asks for, as `calc` takes it."""
    given = dict(re.findall(r'(\w+) = \[?"([^"]*)"', toml))
    name = given.pop("card", "PLAY")
    if given.keys() == {"with"}:
        return f'Write: --with "{given["with"]}"'
    if len(given) == 1 and given.keys() <= {"choose", "draws", "discard"}:
        return f'Write, for example: "{name}: {given.popitem()[1].replace("...", "CARD")}"'
    return f"That takes a board file (`referee new karacterz`), with:\n{toml}"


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
