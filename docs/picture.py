"""Draws the README's picture with the referee's own renderer: `make docs`."""

import io
from pathlib import Path

from rich.console import Console
from rich.text import Text

import referee
from referee.render.text import verdict_page

ROOT = Path(__file__).parent.parent
BOARD = "examples/karacterz/dodge-against-fireball.toml"
# rich's own template would fetch a font from the web.
TEMPLATE = """\
<svg viewBox="0 0 {width} {height}" xmlns="http://www.w3.org/2000/svg" xml:space="preserve">
<style>
.{unique_id}-matrix {{ font: {char_height}px/{line_height}px "DejaVu Sans Mono", Menlo, monospace; }}
.{unique_id}-title {{ font: bold 18px sans-serif; }}
{styles}
</style>
<defs>{lines}</defs>
{chrome}
<g transform="translate({terminal_x}, {terminal_y})">
{backgrounds}<g class="{unique_id}-matrix">{matrix}</g></g>
</svg>
"""


def picture() -> str:
    console = Console(record=True, width=80, file=io.StringIO())
    for line in verdict_page(referee.resolve(referee.load(ROOT / BOARD)), 80).lines:
        console.print(Text.assemble(*line), no_wrap=True)
    return console.export_svg(title=f"referee resolve {BOARD}", code_format=TEMPLATE, unique_id="referee")


if __name__ == "__main__":
    (ROOT / "docs/breakdown.svg").write_text(picture(), encoding="utf-8")
