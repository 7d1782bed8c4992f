"""The fighters that a pool can make, as text."""

from collections import Counter

from referee.core.analysis.builds import Builds
from referee.core.names import inline_toml
from referee.render.page import Page, safe
from referee.render.text import write_verdict


def builds_page(builds: Builds, width: int) -> Page:
    page = Page(width)
    page.row([], "Best fighters", "bold", margin=f"{builds.searched:,} searched")
    page.blank()
    for rank, fighter in enumerate(builds.fighters, 1):
        heading = f"{fighter.damage} damage, defence {fighter.defence}: {fighter.text}"
        page.row([(f"{rank:>2}. ", "dim")], safe(heading), "bold" if rank == 1 else "")
        unused = (
            name if count == 1 else f"{count}x {name}" for name, count in Counter(fighter.unused).items()
        )
        page.write(f"leaves {', '.join(unused) or 'nothing'} unused", "dim", indent=6, hang=2)
        for note in fighter.notes:
            page.write(note, "yellow", indent=6, hang=2)
    page.blank()
    for note in builds.notes:
        page.write(note, "yellow", hang=2)
    if builds.verdict:
        page.blank()
        write_verdict(page, builds.verdict)
        page.blank()
        page.write("On a board:", "dim")
        # Not wrapped, so that it can be pasted.
        keys = builds.fighters[0].keys.items()
        page.lines += [[(safe(f"  {key} = {inline_toml(value)}"), "cyan")] for key, value in keys]
    page.blank()
    page.write(builds.summary, "bold")
    return page
