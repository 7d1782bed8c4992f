"""The result of a search, as text."""

from referee.core.analysis.best import Best, Choice
from referee.render.page import Page, safe
from referee.render.text import write_verdict


def best_page(best: Best, width: int, top: int | None = None) -> Page:
    page = Page(width)
    page.row([], safe(f"Best lines for {best.player}"), "bold", margin=f"{best.searched:,} searched")
    page.blank()
    write_lines(page, best, top)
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


def write_lines(page: Page, best: Best, top: int | None = None) -> None:
    """The `top` lines, and the safest wherever it ranks."""
    weighed = [line for line in best.lines if line.against]
    safest = max(weighed, key=lambda line: line.facts.get("worst", 0), default=None)
    any_spent = any(line.spends for line in best.lines)
    for rank, line in enumerate(best.lines, 1):
        if top is not None and rank > top and line is not safest:
            continue
        label = f"{line.result} (safest)" if line is safest else line.result
        page.row([(f"{rank:>2}. ", "dim")], safe(f"{label}: {line.text}"), "bold" if rank == 1 else "")
        if any_spent:
            page.write(f"spends {', '.join(line.spends) or 'nothing'}", "dim", indent=6, hang=2)
        if line.against:
            page.write(_replies(line), indent=6, hang=2)
    page.blank()
    for note in best.notes:
        page.write(note, "yellow", hang=2)


def _replies(line: Choice) -> str:
    """The replies that hold the line below its damage, worst first."""
    by_damage: dict[int, list[str]] = {}
    for reply, damage in sorted(line.against, key=lambda each: each[1]):
        if damage != line.damage:
            by_damage.setdefault(damage, []).append(reply)
    parts = [f"{damage} against {', '.join(replies)}" for damage, replies in by_damage.items()]
    if any(damage == line.damage for _, damage in line.against):
        parts.append(f"{line.damage} against any {'other ' if parts else ''}reply")
    return "; ".join(parts)
