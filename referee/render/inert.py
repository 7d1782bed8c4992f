"""Keep a CI job's log from running users' text as a command."""

from referee.render.page import Page


def inert(page: Page) -> Page:
    """Break with a backslash what GitHub Actions obeys: `::` at the start of a line, and `##[` anywhere."""
    for line in page.lines:
        started = False
        for index, (text, style) in enumerate(line):
            if not started and text.lstrip().startswith("::"):
                text = text.replace("::", "\\::", 1)
            started = started or bool(text.strip())
            line[index] = (text.replace("##[", "##\\["), style)
    return page
