from typing import Annotated

import typer

from referee.cli import console, options, questions
from referee.cli.output import print_result, print_verdict
from referee.cli.questions import naming
from referee.core.boards.verdict import Verdict
from referee.core.errors import InputError, Problem
from referee.core.text.words import Question

app = options.command()

_EXAMPLES = """\
Examples:
referee calc "fireball with magic 9 vs padded"
referee calc -a "magic staff, mage, 3 magic stats" -t "padded armor, agility 9" -r dodge fireball
referee calc -a "physical 9, atk 2, half 1" -t "defend 2" "half physical attack"
referee calc -a "physical 12, samurai" "physical attack +5 then agility attack +0"
referee calc -a "two swords, hidden wand" --swap sword fireball
referee calc -a "magic 9" --card "Ice Lance: magic attack, +2, first strike" "ice lance"
referee calc -g dead-world -a "speed 4, damage 3" -t "health 5, speed 6" -r block
referee calc -g fusion-world -a FS01-08 -t FS04-01 -r "combo FS04-09"
referee calc -g fusion-world "25k double strike vs 15k leader, 10k combo"
referee calc -g castles "12/2/6 vs 5/2/4, castle 3/20"
referee calc -g cards-and-dragons "d8+1 with critical and double vs monster 15"
"""


@app.command(epilog=_EXAMPLES)
def calc(
    plays: Annotated[
        list[str] | None, questions.plays("The attacker's play, or the whole question in one sentence.")
    ] = None,
    attacker: Annotated[
        list[str] | None,
        naming("--attacker", "-a", metavar="WORDS", help="The attacker's cards and figures."),
    ] = None,
    target: Annotated[
        list[str] | None, naming("--target", "-t", metavar="WORDS", help="The target's cards and figures.")
    ] = None,
    reply: questions.Reply = None,
    game: questions.Game = None,
    card: questions.OwnCards = None,
    added: questions.Added = None,
    in_force: questions.InForce = None,
    target_in_force: questions.TargetInForce = None,
    swap: questions.Swap = None,
    round: questions.Round = None,
    print_board: Annotated[
        bool, typer.Option("--board", help="Print the board, with its expectations, in place of the verdict.")
    ] = False,
    format: options.VerdictFormat = "text",
    brief: options.Brief = False,
    cards: options.Cards = None,
    ruling: options.Rulings = None,
) -> None:
    """Rule on one attack, asked in your own words. With a roll left out, give the odds.

    A Karacterz fighter is cards and totals, which add up: "katana, 2x physical stat, atk 2, damage 17".
    It may also have "hidden wand", "used buckler", "hand dodge + fireball" or "exhausted".

    A play is a card, an Activate power, a Half or Full action ("half magic block"), or any Combat
    Attack by its type and plus ("physical attack +3").

    A plus attaches a card ("champion + weapon mastery") or adds a power ("fireball + magic stat").
    A colon gives a choice, a discard or a drawn card: "combat mastery: agility", "duelist: fireball".

    A card's figures are phrases: "magic attack, +2, first strike, enhance magic 1 at magic 8", "blocks
    agility, defend 2", "boost, atk 4, round, heal 2" or "weapon, 2 hands, physical 9".

    Any other game needs --game, and takes the figures as its cards print them. The examples show each.
    """
    with console.reporting(format):
        if not (plays or attacker or target or reply):
            raise InputError("give a fighter and a play. `referee calc --help` has examples")
        extras = questions.extras(added, in_force, target_in_force, swap, round)
        question = Question(plays or [], attacker or [], target or [], reply or [], extras)
        try:
            answer = questions.calculator(game, card, cards, ruling).answer(question)
        except InputError as error:
            if game or card or not (other := questions.other_game(question)):
                raise
            hint = Problem(f"this was read as Karacterz. For {other.name}, add -g {other.id}")
            raise InputError([*error.problems, hint]) from None
        result = answer.result
        if print_board:
            console.write(answer.board_toml())
        elif isinstance(result, Verdict):
            print_verdict(result, format, brief)
        else:
            from referee.render.odds import odds_page

            print_result(format, result.to_dict, lambda width: odds_page(result, width))
    raise typer.Exit(0 if result.legal else 1)
