"""The prompt's answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from referee.core.boards import figures
from referee.core.boards.changes import changes_between
from referee.core.boards.verdict import Verdict
from referee.core.engine.ledger import Foul, Outcome, Step
from referee.core.errors import Problem
from referee.core.names import listed, plural
from referee.core.prompt.position import Move
from referee.render import breakdown
from referee.render.brief import write_actions, write_rulings
from referee.render.page import GLUE, Page, safe

if TYPE_CHECKING:
    from referee.core.analysis.results import Result

_MOVES_SHOWN = 54
_RESULTS_SHOWN = 12
_EXAMPLES = {
    "seat": "add a player",
    "card": "copy a card in",
    "turn": "play",
    "adjust": "any other effect",
}
_COMMANDS = {
    "if TURN": "try a turn",
    "undo, redo": "any number of lines",
    "score [NAME], why [TURN]": "in full",
    "moves, best NAME": "may and should do",
    "ruling ID=READING": "a house rule",
    "cards, rules WORDS": "look up",
    "quit": "all is saved",
}


def write_turn(
    page: Page,
    verdict: Verdict,
    earlier: Verdict | None,
    is_news: Callable[[Step], bool],
    mentioned: set[str],
) -> None:
    """What a line did. Of a turn that it only added to, `earlier` has been shown. `mentioned` grows."""
    steps, rulings = verdict.turns[-1].steps, verdict.rulings
    if earlier:
        steps = _new_steps(steps, earlier.turns[-1].steps)
        rulings = [each for each in rulings if each.ruling not in (old.ruling for old in earlier.rulings)]
    write_actions(page, [step for step in steps if is_news(step)])
    again = [f"{each.ruling.id}={each.reading}" for each in rulings if each.ruling.question in mentioned]
    rulings = [each for each in rulings if each.ruling.question not in mentioned]
    mentioned.update(each.ruling.question for each in rulings)
    write_rulings(page, rulings, several_turns=False, indent="  ")
    if again:
        page.row([("  Ruling  ", "bold yellow")], f"Decided again by {listed(again)}.", "yellow")
    if unchecked := [each for each in verdict.not_checked if each.rule.id not in mentioned]:
        mentioned.update(each.rule.id for each in unchecked)
        page.write(f"Not checked in this game: {breakdown.unchecked_ids(unchecked)}", "dim", indent=2, hang=2)


def _new_steps(steps: list[Step], shown: list[Step]) -> list[Step]:
    """A line may add to the middle of a turn, whose end is then played again."""
    waiting = [_as_shown(step) for step in shown]
    new = []
    for step in steps:
        if _as_shown(step) in waiting:
            waiting.remove(_as_shown(step))
        else:
            new.append(step)
    return new


def _as_shown(step: Step) -> object:
    return step.actor, step.title, step.target, step.lines, step.notes


def write_chances(page: Page, results: Sequence["Result"], before: Outcome) -> None:
    """Likeliest first. A lone result differs from no other, so it is told by what it changes."""
    from referee.core.analysis.chances import percent

    column = max(len(str(result.chance)) for result in results[:_RESULTS_SHOWN])
    for result in results[:_RESULTS_SHOWN]:
        text, outcome = result.text, result.outcome
        if len(results) == 1 and outcome["legal"]:
            settled = {key: each for key, each in before.items() if key == "legal" or type(each) is not bool}
            changes = (each for each in changes_between(settled, outcome) if each.new not in (None, [], {}))
            text = ", ".join(figures.in_words(each.key, each.new) for each in changes) or "no change"
        page.row(
            [(f"{percent(result.chance):>8}  ", "bold"), (f"{result.chance!s:<{column}}  ", "")], safe(text)
        )
    if rest := results[_RESULTS_SHOWN:]:
        left = percent(sum((result.chance for result in rest[1:]), rest[0].chance))
        page.row([(f"{left:>8}  ", "bold")], plural(len(rest), "other result"), "dim")


def write_score(page: Page, score: list[str]) -> None:
    """No player's score is broken over two lines."""
    text = f"{GLUE * 3} ".join(safe(part).replace(" ", GLUE) for part in score)
    page.row([("  ", "")], text, "bold")


def write_reading(page: Page, name: str, text: str) -> None:
    """How the words about a player or a card were read, in full names."""
    page.row([(f"  {safe(name)}  ", "bold")], safe(text))


def in_words(value: Any, separator: str = ", ") -> str:
    """A board's data without its punctuation."""
    if isinstance(value, list):
        entries = (
            f"({in_words(each)})" if isinstance(each, dict) and len(each) > 1 else in_words(each)
            for each in value
        )
        return ", ".join(entries) or "none"
    if not isinstance(value, dict):
        return str(value).lower() if isinstance(value, bool) else str(value)
    parts = []
    for key, each in value.items():
        label = key.replace("_", " ")
        if key in ("card", "name"):
            parts.append(str(each))
        else:
            parts.append(label if each is True else f"{label} {in_words(each) or 'none'}")
    return separator.join(parts)


def write_moves(page: Page, player: str, moves: Iterable[Move], players: int) -> list[str]:
    """`players` are listed at once, and share the room. Returns the moves that it has shown."""
    most = _MOVES_SHOWN // players
    shown = list(islice(moves, most + 1))
    for move in shown[:most]:
        page.write(move.text, indent=2, hang=2)
    if len(shown) > most:
        page.write("and more, which Tab completes", "dim", indent=2)
    elif not shown:
        page.write(f"{player} has no move that the referee knows of", "dim", indent=2, hang=2)
    return [move.text for move in shown[:most]]


def fouls_page(fouls: list[Foul], width: int) -> Page:
    page = Page(width)
    for foul in fouls:
        page.row([("  Foul  ", "bold red")], safe(foul.message), "red")
        page.write(f"{foul.rule.id}: {foul.rule.statement} ({foul.rule.section})", "dim", indent=8)
    return page


def refusals_page(problems: Iterable[Problem], width: int) -> Page:
    """For someone at the keyboard, so lines break between words."""
    page = Page(width)
    for problem in problems:
        page.row([("error: ", "bold red")], safe(str(problem)))
    return page


def write_help(page: Page, examples: Mapping[str, str], has_best: bool) -> None:
    """It fits 24 lines, on a narrow screen by leaving out what the longer lines do."""
    lines = {example: _EXAMPLES.get(topic, topic) for topic, example in examples.items()} | _COMMANDS
    for line, remark in lines.items():
        if line.startswith("moves") and not has_best:
            line, remark = "moves NAME", "what is legal"
        fits = len(line) + len(remark) + 2 <= page.width
        page.row([], line, "cyan", margin=remark if fits else "", hang=2)
