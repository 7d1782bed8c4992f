"""A board's odds as text: its results, and a bar chart of the damage."""

from fractions import Fraction

from referee.core.analysis.chances import percent, worded
from referee.core.analysis.odds import Odds, OtherOdds, Swing, rounded
from referee.render.page import GLUE, Page, safe
from referee.render.text import write_not_checked, write_ruling

_RESULTS = 24
_FOULS = 4
_BARS = 30
_FRACTION = 27
"""The longest fraction that gets a column. A longer one goes on a line of its own."""


def odds_page(odds: Odds, width: int) -> Page:
    page = Page(width)
    title, game = odds.board.spec.title, f"{odds.board.game.name}, odds"
    page.row([], safe(title or game), "bold", margin=game if title else "")
    page.blank()
    # A typed question has its answer in the summary, and a lone result adds nothing to it.
    if not (odds.is_typed and len(odds.results) == 1):
        _write_results(page, odds)
    page.blank()
    if odds.legal:  # Otherwise the summary has the foul.
        for foul in odds.fouls[:_FOULS]:
            page.row([("Foul  ", "bold red")], safe(f"On some rolls, in turn {foul.turn}: {foul.message}"))
        page.blank()
    if mean := odds.expected_damage:
        _write_chart(page, odds)
        page.write(
            f"Expected damage {mean}" + (f" ({rounded(mean)})" if mean.denominator > 1 else ""), hang=2
        )
        page.blank()
    for swing in odds.rulings:
        others = [_other_reading(odds, swing, other) for other in swing.alternatives]
        write_ruling(page, f'{swing.ruling.question} Read as "{swing.reading}".', others)
    page.blank()
    write_not_checked(page, odds.not_checked, odds.is_typed)
    page.blank()
    page.write(odds.summary, "bold" if odds.legal else "bold red")
    return page


def _write_results(page: Page, odds: Odds) -> None:
    page.write("Results", "cyan")
    shown = odds.results[:_RESULTS]
    column = max(len(str(result.chance)) for result in shown)
    for result in shown:
        lead = [(f"{percent(result.chance):>8}  ", "bold")]
        text = safe(result.text).replace(" = ", f"{GLUE}={GLUE}")
        style = "" if result.outcome["legal"] else "red"
        if column <= min(_FRACTION, page.width // 3):
            page.row([*lead, (f"{result.chance!s:<{column}}  ", "")], text, style)
        else:
            page.row(lead, text, style)
            page.write(str(result.chance), "dim", indent=10)
    if rest := odds.results[_RESULTS:]:
        left = percent(sum((result.chance for result in rest), Fraction()))
        page.row([(f"{left:>8}  ", "bold")], f"{len(rest):,} more, which --format json lists", "dim")


def _write_chart(page: Page, odds: Odds) -> None:
    page.write("Damage", "cyan")
    bars = [(str(low) if low == high else f"{low}–{high}", each) for low, high, each in odds.bands(_BARS)]
    labels = max(6, *(len(label) for label, _ in bars))
    column = max(len(str(chance)) for _, chance in bars)
    column = column if column <= page.width // 4 else 0
    room = max(8, min(40, page.width - labels - column - 14))
    tallest = max(chance for _, chance in bars)
    for label, chance in bars:
        exact = f"{chance!s:<{column}}  " if column else ""
        bar = "█" * round(chance / tallest * room) or ("." if chance else "")
        page.lines.append([(f"  {label:>{labels}}  {percent(chance):>6}  {exact}", ""), (bar, "green")])


def _other_reading(odds: Odds, swing: Swing, other: OtherOdds) -> str:
    reading = f'{swing.ruling.id} = "{other.reading}"'
    if other.odds is None:
        return f"{reading} needs {other.needs}"
    if not other.odds.legal:
        return f"{reading} gives a foul ({', '.join(other.odds.results[0].outcome['fouls'])})"
    if other.odds.chance is not None:
        return f"{reading} gives {worded(other.odds.chance)}"
    return f"{reading} gives {'; '.join(_changes(odds, other.odds))}"


def _changes(odds: Odds, other: Odds) -> list[str]:
    """The likeliest result that another reading changes, and what it does to the damage."""
    before = {(result.text, result.chance) for result in odds.results}
    changed = [result for result in other.results if (result.text, result.chance) not in before]
    changes = [f"{worded(result.chance)} for {result.text}" for result in changed[:1]]
    if other.expected_damage is not None and other.expected_damage != odds.expected_damage:
        changes.append(f"expected damage {rounded(other.expected_damage)}")
    return changes or ["other amounts of damage" if other.damage != odds.damage else "other results"]
