"""Draws the README's pictures from what the program prints: `make docs`."""

import io
import os
import shlex
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from rich.console import Console
from rich.text import Text

from referee.cli.app import app
from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.questions import Unanswered

WIDTH = 96
QUESTION = 'referee calc "fireball with staff, mage and 2 magic stats vs agility 10 who dodges"'
GAME = (
    "seat Ann: katana, kozane, samurai, 3 physical stats, deck 8",
    "seat Bo: magic 11, padded, deck 8",
    "card Cleave: physical attack +3",
    "ann cleave then practiced strike; bo fireball",
    "ann full physical attack; bo enhancement spell",
)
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


def _question() -> None:
    print(f"$ {QUESTION}")
    app(shlex.split(QUESTION)[1:], standalone_mode=False)


def _game() -> None:
    print("$ referee play tonight.toml")
    with TemporaryDirectory() as folder:
        prompt = Prompt.opened(f"{folder}/tonight.toml", None, None, None, Unanswered())
        for line in GAME:
            print(f"> {line}")
            prompt.answer(line)


PICTURES = {"question.svg": _question, "prompt.svg": _game}


def printed(show: Callable[[], None]) -> Text:
    settings = {"COLUMNS": str(WIDTH), "FORCE_COLOR": "1", "TERM": "xterm"}
    with patch.dict(os.environ, settings), redirect_stdout(io.StringIO()) as output:
        show()
    return Text.from_ansi(output.getvalue().rstrip())


if __name__ == "__main__":
    for name, show in PICTURES.items():
        console = Console(record=True, width=WIDTH, file=io.StringIO())
        console.print(printed(show), no_wrap=True)
        svg = console.export_svg(title="referee", code_format=TEMPLATE, unique_id="referee")
        Path(__file__).with_name(name).write_text(svg, encoding="utf-8")
