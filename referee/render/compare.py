"""A comparison as a table with bars."""

from fractions import Fraction

from referee.core.analysis.chances import percent
from referee.core.analysis.compare import Comparison, Row
from referee.core.analysis.odds import rounded
from referee.render.breakdown import signed
from referee.render.page import GLUE, Page, Span, cells, padded, safe

_BAR = 12
_ROOM_FOR_LINES = 24
_COLUMNS = ("attacker", "target", "play", "reply")


def compare_page(comparison: Comparison, width: int) -> Page:
    """What every row has in common is said once, above the table."""
    page, rows = Page(width), comparison.rows
    varying = [name for name in _COLUMNS if len({getattr(row, name) for row in rows}) > 1]
    shared = [
        f"{name.capitalize()}: {getattr(rows[0], name)}"
        for name in _COLUMNS
        if name not in varying and getattr(rows[0], name)
    ]
    if shared:
        page.write("    ".join(shared), "bold")
    figures = ["Mean" if any(row.chance is not None for row in rows) else "Damage", "Diff"]
    header = [
        *(name.capitalize() for name in varying),
        *figures,
        *(["Chance"] if comparison.question else []),
    ]
    table = [[*(safe(getattr(row, name)) for name in varying), *_figures(comparison, row)] for row in rows]
    widths = [max(map(cells, column)) for column in zip(header, *table, strict=True)]
    highest = max((row.damage or 0 for row in rows), default=0) or 1
    names = len(varying)
    # On a narrow screen the names get a line to themselves.
    stacked = sum(widths) + 2 * len(widths) + _BAR > width

    def lead(texts: list[str], style: str) -> list[Span]:
        left = "".join(padded(text, room + 2) for text, room in zip(texts[:names], widths, strict=False))
        right = "".join(f"{text:>{room}}  " for text, room in zip(texts[names:], widths[names:], strict=True))
        return [("  " if stacked else left, style), (right, style or "bold")]

    page.lines.append(lead(header, "cyan"))
    for row, texts in zip(rows, table, strict=True):
        if stacked and names:
            page.row([], ", ".join(texts[:names]), hang=2)
        bar = "█" * round(max(row.damage or 0, 0) * Fraction(_BAR) / highest)
        start = [*lead(texts, ""), (f"{bar:<{_BAR}}  ", "green")]
        remark, style = _remark(comparison, row), "red" if row.why_not else "dim"
        if width - sum(cells(text) for text, _ in start) >= _ROOM_FOR_LINES:
            page.row(start, remark, style)
        else:
            page.lines.append(start)
            if remark:
                page.row([("    ", "")], remark, style)
    page.blank()
    if comparison.question:
        page.write(f"The chance is that of {comparison.question.rstrip(',')}.", "dim", hang=2)
    for note in dict.fromkeys(row.note for row in rows if row.note):
        noted = [row for row in rows if row.note == note]
        whose = "" if len(noted) == len(rows) else _shared(noted, varying)
        page.write(safe(f"{whose}{note}."), "dim", hang=2)
    for ruling in {ruling.id: ruling for row in rows for ruling in row.rulings}.values():
        page.row([("Ruling  ", "bold yellow")], f"{ruling.id}: {ruling.question}")
    while page.lines and not page.lines[-1]:
        page.lines.pop()
    return page


def _shared(rows: list[Row], varying: list[str]) -> str:
    """What marks these rows out from the others."""
    names = [getattr(rows[0], name) for name in varying if len({getattr(row, name) for row in rows}) == 1]
    return f"{', '.join(names) or 'In some rows'}: "


def _figures(comparison: Comparison, row: Row) -> list[str]:
    difference = comparison.difference(row)
    texts = ["-" if row.damage is None else rounded(row.damage), ""]
    if difference:
        texts[1] = f"{'+' if difference > 0 else '−'}{rounded(abs(difference))}"
    if comparison.question:
        no_chance = "" if row.damage is None else "no roll"
        texts.append(no_chance if row.chance is None else percent(row.chance))
    return texts


def _remark(comparison: Comparison, row: Row) -> str:
    """The first row has all its lines, and the others those that differ."""
    if row.why_not:
        return safe(row.why_not)
    if row is comparison.first:
        parts = [f"{source} {signed(amount, '')}" for source, amount in row.amounts.items() if amount]
    else:
        parts = [
            f"{source if source in row.amounts else f'no {source}'} {signed(amount)}"
            for source, amount in comparison.differing_lines(row).items()
        ]
    parts += [f"see {ruling.id}" for ruling in row.rulings]
    return ", ".join(safe(part).replace(" ", GLUE) for part in parts)
