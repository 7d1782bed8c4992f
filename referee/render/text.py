"""A verdict as text for a terminal."""

from referee.core.boards.verdict import Verdict
from referee.core.engine.ledger import NotChecked, Step
from referee.render import breakdown
from referee.render.page import GLUE, Page, Span, cells, safe

_NARROW = 72
_NOT_COUNTED = "not counted: "


def verdict_page(verdict: Verdict, width: int) -> Page:
    page = Page(width)
    write_verdict(page, verdict)
    return page


def write_verdict(page: Page, verdict: Verdict) -> None:
    several = len(verdict.turns) > 1
    scope = (
        f", {len(verdict.turns)} turns" if several else "".join(f", turn {t.number}" for t in verdict.turns)
    )
    if verdict.title:
        page.row([], safe(verdict.title), "bold", margin=verdict.game_name + scope)
    else:
        page.write(verdict.game_name + scope, "bold")
    page.blank()
    gutter = _gutter(page, breakdown.all_steps(verdict))
    write_steps(page, verdict.setup, gutter)
    for turn in verdict.turns:
        page.blank()
        if several:
            label = f"Turn {turn.number} "
            page.lines.append([(label, "bold"), ("─" * (page.width - len(label)), "dim")])
        write_steps(page, turn.steps, gutter)
        if turn is not verdict.turns[-1]:
            page.write(turn.summary, "italic")
    page.blank()
    for foul in verdict.fouls:
        page.row([("Foul  ", "bold red")], safe(foul.message), "red")
        page.write(f"{foul.rule.id}: {foul.rule.statement} ({foul.rule.section})", "dim", indent=6)
    page.blank()
    for decided in verdict.rulings:
        others = [breakdown.other_reading(decided, other) for other in decided.alternatives]
        write_ruling(page, breakdown.ruling_taken(decided, verdict.is_numbered), others)
    page.blank()
    write_not_checked(page, verdict.not_checked, verdict.is_typed)
    if breakdown.has_inferred(breakdown.all_steps(verdict)):
        page.write(breakdown.INFERRED, "dim", hang=2)
    page.blank()
    page.write(verdict.summary, "bold" if verdict.legal else "bold red")


def write_ruling(page: Page, taken: str, others: list[str]) -> None:
    """The reading taken, and what each of the others would give."""
    page.row([("Ruling  ", "bold yellow")], taken)
    for other in others:
        page.write(other, "yellow", indent=8, hang=2)


def write_not_checked(page: Page, not_checked: list[NotChecked], is_typed: bool) -> None:
    if not_checked:
        page.write(f"Not checked: {breakdown.unchecked(not_checked, is_typed)}", "dim", hang=2)


def _gutter(page: Page, steps: list[Step]) -> int:
    return 0 if page.width < _NARROW else max([10, *(len(step.phase) + 2 for step in steps)])


def write_steps(page: Page, steps: list[Step], gutter: int | None = None) -> None:
    """Steps under their phases: in a gutter where there is room, else on lines of their own."""
    if gutter is None:
        gutter = _gutter(page, steps)
    phase = ""
    for step in steps:
        label = step.phase.capitalize() if step.phase != phase else ""
        phase = step.phase
        if label and not gutter:
            page.write(label, "cyan")
        lead = [(label.ljust(gutter), "cyan")] if gutter else [(" ", "")]
        page.row(lead, safe(breakdown.heading(step)), "bold", margin=step.rule.section, hang=2)
        _write_body(page, step, (gutter or 1) + 2)


def _write_body(page: Page, step: Step, indent: int) -> None:
    rows = [row._replace(label=safe(row.label)) for row in breakdown.rows(step)]
    total = breakdown.signed(step.total, "")
    labels = max([14, cells(step.label), *(cells(row.label) for row in rows)])
    amounts = max([3, len(total), *(len(row.amount) for row in rows)])

    def lead(label: str, amount: str, style: str) -> list[Span]:
        gap = labels - cells(label) + amounts - len(amount) + 1
        return [(" " * indent, ""), (label + " " * gap + amount, style), ("  ", "")]

    for row in rows:
        colour = "red" if row.amount.startswith("−") else ""
        sources = ", ".join(safe(source).replace(" ", GLUE) for source in row.sources)
        page.row(lead(row.label, row.amount, colour), sources, margin=row.section)
    if step.lines and step.label:
        page.row(lead(safe(step.label), total, "bold green"), "")
    for note in step.notes:
        page.write(breakdown.starred(note.text, note.inferred), indent=indent, hang=2)
    for index, skipped in enumerate(breakdown.not_counted(step)):
        label = _NOT_COUNTED if index == 0 else " " * len(_NOT_COUNTED)
        page.row([(" " * indent + label, "dim")], safe(skipped), "dim", hang=2)
