"""What `referee record` did to one board: a unified diff, or why it was left."""

from typing import Any

from referee.core.checks.recording import Recording
from referee.render.check import checked_data, checked_page
from referee.render.page import Page, safe


def recording_page(file: str, recording: Recording, width: int) -> Page:
    if recording.left:
        return checked_page(recording.left, width, label="LEFT")
    page = Page(width)
    page.lines += [[(f"{mark} {safe(file)}", "bold")] for mark in ("---", "+++")]
    for hunk in recording.hunks:
        old, new = _range(hunk.old_line, hunk.old), _range(hunk.new_line, hunk.new)
        page.lines.append([(f"@@ -{old} +{new} @@", "cyan")])
        page.lines += [[(f"-{safe(line.expandtabs(4))}", "red")] for line in hunk.old]
        page.lines += [[(f"+{safe(line.expandtabs(4))}", "green")] for line in hunk.new]
    return page


def _range(first: int, lines: list[str]) -> str:
    return str(first) if len(lines) == 1 else f"{first if lines else first - 1},{len(lines)}"


def recording_data(file: str, recording: Recording) -> dict[str, Any]:
    if recording.left:
        return checked_data(recording.left) | {"status": "left"}
    changes = [{"line": hunk.old_line, "old": hunk.old, "new": hunk.new} for hunk in recording.hunks]
    return {"file": file, "status": "recorded", "changes": changes}
