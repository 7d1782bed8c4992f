"""The result of a search, as text."""

from collections.abc import Iterator

from referee.core.analysis.best import Best, Choice
from referee.render.page import Page, safe
from referee.render.text import write_verdict

AT_THE_PROMPT = 3


def best_page(best: Best, width: int, top: int | None = None) -> Page:
    page = Page(width)
    page.row([], safe(f"Best lines for {best.player}"), "bold", margin=f"{best.searched:,} searched")
    page.blank()
    any_spent = any(line.spends for line in best.lines)
    for rank, line in _shown(best, top):
        _write_heading(page, best, rank, line, line.text)
        if any_spent:
            page.write(f"spends {', '.join(line.spends) or 'nothing'}", "dim", indent=6, hang=2)
        if reply := line.worst_reply:
            page.write(f"at worst, {reply.player} plays {reply.text}", indent=6, hang=2)
        for replies in _replies(line):
            page.write(replies, indent=6, hang=2)
    page.blank()
    for note in best.notes:
        page.write(note, "yellow", hang=2)
    if best.verdict and best.lines:
        page.blank()
        write_verdict(page, best.verdict)
        page.blank()
        page.write("To play it:", "dim")
        # Not wrapped, so that it can be pasted.
        page.lines += [[(f"  {safe(text)}", "cyan")] for text in best.lines[0].paste.splitlines()]
    page.blank()
    page.write(best.summary, "bold")
    return page


def write_advice(page: Page, best: Best) -> None:
    """For the prompt: the leading lines, as they are typed there."""
    for rank, line in _shown(best, AT_THE_PROMPT):
        _write_heading(page, best, rank, line, "" if line.typed else line.text)
        page.lines += [[(f"      {safe(text)}", "cyan")] for text in line.typed]
    if not best.lines:
        page.write(best.summary, indent=2, hang=2)
    for note in best.notes:
        page.write(note, "yellow", indent=2, hang=2)


def _shown(best: Best, top: int | None) -> Iterator[tuple[int, Choice]]:
    """The `top` lines, and the safest wherever it ranks."""
    for rank, line in enumerate(best.lines, 1):
        if top is None or rank <= top or line is best.safest:
            yield rank, line


def _write_heading(page: Page, best: Best, rank: int, line: Choice, text: str) -> None:
    label = f"{line.result} (safest)" if line is best.safest else line.result
    heading = f"{label}: {text}" if text else label
    page.row([(f"{rank:>2}. ", "dim")], safe(heading), "bold" if rank == 1 else "")


def _replies(line: Choice) -> list[str]:
    """A row for the replies that end alike, worst first."""
    alike: dict[tuple[int, int], list[str]] = {}
    for reply in line.against:
        alike.setdefault((reply.lead, reply.damage), []).append(reply.title)
    return [
        f"lead {lead}, deals {damage} against {', '.join(titles)}"
        for (lead, damage), titles in sorted(alike.items())
    ]
