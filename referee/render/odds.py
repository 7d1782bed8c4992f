"""A board's odds as text: its results, and a bar chart of the damage."""

from fractions import Fraction

from referee.core.chances import decimal, percent, worded
from referee.core.odds import Odds, OtherOdds, Swing
from referee.render import breakdown
from referee.render.page import GLUE, Page, safe

_RESULTS = 24
_BARS = 30
_FRACTION = 27
"""The longest fraction that gets a column. A longer one goes on a line of its own."""


def odds_page(odds: Odds, width: int) -> Page:
    page = Page(width)
    title, game = odds.board.spec.title, f"{odds.board.game.name}, odds"
    page.row([], safe(title or game), "bold", margin=game if title else "")
    page.blank()
    _write_results(page, odds)
    page.blank()
    if odds.expected_damage is not None:
        _write_chart(page, odds)
        mean = odds.expected_damage
        page.write(
            f"Expected damage {mean}{'' if mean.denominator == 1 else f' ({decimal(mean, 2)})'}", hang=2
        )
        page.blank()
    for swing in odds.rulings:
        page.row([("Ruling  ", "bold yellow")], f'{swing.ruling.question} Read as "{swing.reading}".')
        for other in swing.alternatives:
            page.write(_other_reading(odds, swing, other), "yellow", indent=8, hang=2)
    page.blank()
    if odds.first.not_checked:
        page.write(f"Not checked: {breakdown.unchecked(odds.first)}", "dim", hang=2)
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
    changes = [f"{worded(result.chance)} for {result.text}" for result in other.odds.results[:1]]
    if other.odds.expected_damage not in (None, odds.expected_damage):
        changes.append(f"expected damage {decimal(other.odds.expected_damage or Fraction(), 2)}")
    return f"{reading} gives {'; '.join(changes)}"
