"""A verdict in a line for each action."""

from referee.core.boards.rulings import Decided
from referee.core.boards.verdict import Verdict
from referee.core.engine.ledger import Step
from referee.render import breakdown
from referee.render.page import GLUE, Page, Span, cells, padded, safe

_ROOM_FOR_DETAIL = 30


def brief_page(verdict: Verdict, width: int) -> Page:
    page = Page(width)
    page.write(breakdown.title(verdict), "bold")
    for label, steps in breakdown.sections(verdict):
        if label:
            page.write(label, "cyan")
        write_actions(page, steps)
    for foul in verdict.fouls:
        page.row([("Foul  ", "bold red")], safe(breakdown.cited(foul)), "red")
    write_rulings(page, verdict.rulings, several_turns=verdict.is_numbered)
    if verdict.not_checked:
        page.write(f"Not checked: {breakdown.unchecked_ids(verdict.not_checked)}", "dim", hang=2)
    page.write(verdict.summary, "bold" if verdict.legal else "bold red")
    return page


def write_actions(page: Page, steps: list[Step]) -> None:
    """In columns of who, what, how much and from what. Where those leave no room, the last goes below."""
    rows = [
        (safe(step.actor), safe(breakdown.action(step)), breakdown.total(step), breakdown.details(step))
        for step in steps
    ]
    actors = max((cells(actor) for actor, *_ in rows), default=0)
    actions = max((cells(action) for _, action, total, details in rows if total or details), default=0)
    totals = max((len(total) for _, _, total, _ in rows), default=0)
    in_columns = page.width - actors - actions - totals - 11 >= _ROOM_FOR_DETAIL
    for actor, action, total, details in rows:
        text = "; ".join(", ".join(safe(each).replace(" ", GLUE) for each in part) for part in details)
        lead: list[Span] = [(f"  {padded(actor, actors)}   ", "bold")]
        if in_columns and (total or details):
            lead += [
                (padded(action, actions + 3), ""),
                (f"{total:>{totals}}   ", "bold green"),
            ]
            page.row(lead, text, "dim")
        else:
            lead = lead if in_columns else [(f"  {actor}: " if actor else "  ", "bold")]
            page.row(lead, f"{action}  {total}".rstrip())
            if text:
                page.row([("    ", "")], text, "dim")


def write_rulings(page: Page, rulings: list[Decided], several_turns: bool, indent: str = "") -> None:
    for decided in rulings:
        text = breakdown.ruling_in_words(decided, several_turns)
        page.row([(f"{indent}Ruling  ", "bold yellow")], safe(text), "yellow")
