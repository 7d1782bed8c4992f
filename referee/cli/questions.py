"""The options with which `calc` and `compare` put a question."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from referee.cli import completion, options
from referee.core.boards.game import AnyGame
from referee.core.errors import InputError
from referee.core.files.library import Library
from referee.core.names import find, listed
from referee.core.text.words import Question
from referee.games import GAMES, words_of

if TYPE_CHECKING:
    from referee.core.analysis.calc import Calculator

_KARACTERZ = "Karacterz options"


def _names(ctx: typer.Context, incomplete: str) -> Iterator[str]:
    """Completes the last name of a list."""
    last = re.split(r"[,+]", incomplete)[-1].lstrip()
    game = GAMES.get(find(ctx.params.get("game") or "", GAMES.ids) or GAMES.ids[0])
    known = [*Library([game.shipped_cards]), *words_of(game).plays]
    return (incomplete + name[len(last) :] for name in completion.starting(known, last))


def naming(*names: str, metavar: str, help: str, panel: str | None = None) -> Any:
    """An option whose value names cards."""
    return typer.Option(*names, metavar=metavar, help=help, autocompletion=_names, rich_help_panel=panel)


def plays(help: str) -> Any:
    return typer.Argument(metavar="PLAY...", autocompletion=_names, help=help)


def _karacterz(*names: str, help: str) -> Any:
    return naming(*names, metavar="CARD", help=help, panel=_KARACTERZ)


Words = list[str] | None
Game = Annotated[str | None, options.game_option(f"{listed(GAMES.ids, 'or')}. The first unless given.")]
Reply = Annotated[
    Words, naming("--reply", "-r", metavar="PLAY", help="The target's own play. Repeat for more.")
]
OwnCards = Annotated[
    Words,
    typer.Option("--card", metavar="NAME:FIGURES", help="A card that the library lacks, by its figures."),
]
Added = Annotated[Words, _karacterz("--with", "-w", help="A power added to the first attack.")]
InForce = Annotated[Words, _karacterz("--in-force", help="The attacker's boosts that are still at work.")]
TargetInForce = Annotated[Words, _karacterz("--target-in-force", help="The same, for the target.")]
Swap = Annotated[str | None, _karacterz("--swap", help="The card in use that the Hidden Item replaces.")]
Round = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Which round it is.", rich_help_panel=_KARACTERZ)
]


def extras(
    added: Words, in_force: Words, target_in_force: Words, swap: str | None, round: int | None
) -> dict[str, list[str]]:
    given = {
        "--with": added,
        "--in-force": in_force,
        "--target-in-force": target_in_force,
        "--swap": [swap] if swap else None,
        "--round": [str(round)] if round else None,
    }
    return {option: values for option, values in given.items() if values}


def calculator(game: str | None, own_cards: Words, cards: Words, rulings: Words) -> "Calculator":
    from referee.core.analysis.calc import Calculator

    rules = options.game(game or GAMES.ids[0])
    return Calculator(rules, words_of(rules), options.loader(cards, rulings), own_cards or [])


def other_game(question: Question) -> AnyGame | None:
    """For a forgotten `--game`: the one other game that can answer a question."""
    typed = " ".join(question.texts).casefold()
    if any(
        " " in name and name.casefold() in typed for name in Library([GAMES.get(GAMES.ids[0]).shipped_cards])
    ):
        return None  # A single word, such as Dodge, may be another game's too.
    if re.search(r"\b(?:phys|agi|magic)", typed):
        return None
    others = [id for id in GAMES.ids[1:] if _answers(id, question)]
    return GAMES.get(others[0]) if len(others) == 1 else None


def _answers(game: str, question: Question) -> bool:
    try:
        calculator(game, None, None, None).answer(question)
    except InputError:
        return False
    return True
