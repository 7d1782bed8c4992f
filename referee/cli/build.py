from typing import Annotated

import typer

from referee.cli import console, options, questions
from referee.cli.output import print_result
from referee.cli.questions import naming
from referee.core.analysis.builds import BuildRequest
from referee.core.text.words import Question
from referee.games import tools_of

app = options.command()

_EXAMPLES = """\
Examples:
referee build "physical core, katana, 2 swords, samurai, kozane, 2 phys stats" -t padded "practiced strike"
referee build "magic core, wand, magic staff, buckler, sorcerer, prodigy, 2 magic stats" -t gi fireball
"""


@app.command(epilog=_EXAMPLES)
def build(
    pool: Annotated[str, typer.Argument(metavar="POOL", help="The equipment cards to choose from.")],
    plays: Annotated[list[str], questions.plays("The play to build for, as in calc.")],
    target: Annotated[
        questions.Words, naming("--target", "-t", metavar="WORDS", help="The target's cards or totals.")
    ] = None,
    reply: questions.Reply = None,
    drew_from: Annotated[
        questions.Words,
        typer.Option(metavar="DECK", help="A deck that the player drew from. Repeat for more."),
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="How many fighters to show.")] = 5,
    seconds: options.Seconds = None,
    game: questions.Game = None,
    card: questions.OwnCards = None,
    added: questions.Added = None,
    in_force: questions.InForce = None,
    target_in_force: questions.TargetInForce = None,
    round: questions.Round = None,
    format: options.Format = "text",
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Find the best legal Karacterz fighters that a pool of cards can make.

    They rank by the play's damage, then by defence. Each holds other cards, or has another Class, than those
    above it. The status is 1 where none is found.
    """
    from referee.render.build import builds_page

    with console.reporting(format), console.watching("Searching") as watch:
        calculator = questions.calculator(game, card, cards, ruling)
        extras = questions.extras(added, in_force, target_in_force, None, round)
        question = Question(plays, [], target or [], reply or [], extras)
        request = BuildRequest(pool, question, top, drew_from or [], seconds, watch)
        found = tools_of(calculator.game).build(calculator, request)
    print_result(format, found.to_dict, lambda width: builds_page(found, width))
    raise typer.Exit(0 if found.fighters else 1)
