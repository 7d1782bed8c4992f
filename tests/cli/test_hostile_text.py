"""Users' text stays text in every format."""

import json
import re
from xml.etree import ElementTree

import pytest
import tomli
from markdown_it import MarkdownIt

from referee.render.markdown import fenced
from referee.render.page import Page
from tests.cli.boards import board
from tests.helpers import run

PRINTABLE = [
    "[bold]x[/bold]",
    ":smile: @everyone",
    "a|b <i>&amp; ]]> `c` *d* _e_ ~~f~~ [g](h) \\",
    "::error::x",
    "# 1. - x",
    "1. x",
    "```",
    "x" * 60 + " ::error::x" * 9,
]
CONTROL = ["\x1b[31mx\x9b0m\x07", "x\n::error::x\r::stop-commands::x", "\u202ex\u2028::error::x\uffff\x00"]
CALLS = [
    *(("resolve", format) for format in ("text", "json", "toml", "markdown")),
    *(("check", format) for format in ("text", "json", "junit", "github")),
]


def output(text, command, format):
    return run(command, "-", "-f", format, stdin=board(18, title=text, defender=text)).output


@pytest.mark.parametrize(("command", "format"), CALLS)
def test_no_control_character_or_workflow_command_gets_out(write, command, format):
    for text in PRINTABLE + CONTROL:
        printed = output(text, command, format)
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u202e]", printed)
        assert len(re.findall(r"(?m)^\s*::", printed)) == (format == "github")


@pytest.mark.parametrize("text", PRINTABLE + CONTROL)
def test_data_formats_keep_the_text_exactly(write, text):
    assert json.loads(output(text, "resolve", "json"))["title"] == text
    assert tomli.loads(output(text, "resolve", "toml"))["title"] == text
    xml = run("check", "-", "-f", "junit", stdin=board(18, title=text, defender=text)).stdout_bytes
    assert ElementTree.fromstring(xml).find(".//testcase").get("name") == text or text in CONTROL


@pytest.mark.parametrize("text", PRINTABLE)
def test_markdown_shows_the_text_as_typed(write, text):
    blocks = MarkdownIt().enable("strikethrough").parse(output(text, "resolve", "markdown"))
    spans = [span for block in blocks for span in block.children or []]
    assert {span.type for span in spans} <= {"text", "strong_open", "strong_close", "code_inline"}
    assert "".join(span.content for span in blocks[1].children) == f"{text} (Castles)"
    assert not {block.type for block in blocks} & {"fence", "heading_open", "ordered_list_open", "html_block"}


def test_text_cannot_end_a_code_block():
    page = Page(72)
    page.write("`````")
    assert fenced(page).count("```") == 2


def test_colour_does_not_make_markup_of_text(write, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "\x1b[1m[bold]x :smile:" in output("[bold]x :smile:", "resolve", "text")


def test_an_error_shows_the_text_too(write):
    text = board().replace("[expect]", '[expect]\n"\\u001b[2J\\n::error::x" = 1')
    printed = run("resolve", "-", stdin=text).stderr
    assert "\x1b" not in printed
    assert not re.search(r"(?m)^\s*::", printed)


def test_the_older_form_of_workflow_command_is_broken_too(write):
    assert "##[" not in output("a ##[error]b", "check", "text")
