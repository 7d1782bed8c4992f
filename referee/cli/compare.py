from typing import Annotated

import typer

from referee.cli import console, options, questions
from referee.cli.output import print_result
from referee.cli.questions import naming
from referee.core.errors import InputError
from referee.core.text.words import Question

app = options.command()

_EXAMPLES = """\
Examples:
referee compare -a katana -a "2 swords" -t "each armor" "practiced strike"
referee compare -a "magic 11" -t padded fireball --or "rock barrage" --or "full magic attack"
"""


@app.command(epilog=_EXAMPLES)
def compare(
    plays: Annotated[list[str] | None, questions.plays("The attacker's play, as in calc.")] = None,
    attacker: Annotated[
        list[str] | None, naming("--attacker", "-a", metavar="WORDS", help="An attacker. Repeat for more.")
    ] = None,
    target: Annotated[
        list[str] | None, naming("--target", "-t", metavar="WORDS", help="A target. Repeat for more.")
    ] = None,
    instead: Annotated[
        list[str] | None, naming("--or", metavar="PLAY", help="A play in place of PLAY. Repeat for more.")
    ] = None,
    reply: Annotated[
        list[str] | None,
        naming("--reply", "-r", metavar="PLAY", help="The target's own play. Repeat for a row each."),
    ] = None,
    game: questions.Game = None,
    card: questions.OwnCards = None,
    added: questions.Added = None,
    in_force: questions.InForce = None,
    target_in_force: questions.TargetInForce = None,
    swap: questions.Swap = None,
    round: questions.Round = None,
    format: options.Format = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Set attackers, targets and plays against each other in one table.

    It takes the words of calc. "each KIND", such as "each armor", stands for every card of that kind. A row
    shows how it differs from the first. The status is 1 only where no row is legal.
    """
    from referee.core.analysis.compare import compared
    from referee.render.compare import compare_page

    with console.reporting(format):
        if not (plays or attacker or instead):
            raise InputError("give attackers and a play. `referee compare --help` has examples")
        extras = questions.extras(added, in_force, target_in_force, swap, round)
        question = Question(plays or [], attacker or [], target or [], reply or [], extras)
        found = compared(questions.calculator(game, card, cards, ruling), question, instead or [])
    print_result(format, found.to_dict, lambda width: compare_page(found, width))
    raise typer.Exit(0 if any(row.damage is not None for row in found.rows) else 1)
