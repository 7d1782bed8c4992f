"""The prompt on a terminal: completion, history and a toolbar. Only this file loads prompt_toolkit."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document

from referee.cli import console
from referee.cli.prompt.commands import Prompt
from referee.cli.prompt.completing import completions
from referee.cli.prompt.phrasing import is_leaving
from referee.cli.prompt.warming import get_ready, warm_up
from referee.core.errors import RefereeError
from referee.render.page import Page, safe
from referee.render.prompt import write_score

_PAUSE = 0.002
"""Seconds, in which the prompt is drawn and keys are read."""


def keep_game(prompt: Prompt) -> int:
    page = Page(console.width())
    page.write(f"{prompt.game.name}, kept in {prompt.book.file.name}. Type help for help.", "bold")
    if prompt.book.now.players:
        write_score(page, prompt.looking.standing())
    prompt.lead(page)
    console.show(page)
    session: PromptSession[str] = PromptSession(
        "> ", completer=_Completer(prompt), complete_while_typing=False, reserve_space_for_menu=4
    )
    warming = warm_up(prompt)

    async def while_idle() -> None:
        """It ends with the line, and goes on at the next."""
        await asyncio.sleep(_PAUSE)
        for _ in warming:
            await asyncio.sleep(_PAUSE)
        get_ready(prompt)

    def start() -> None:
        session.app.create_background_task(while_idle())

    while True:
        toolbar = Page(console.width())
        write_score(toolbar, prompt.looking.standing())
        try:
            line = session.prompt(bottom_toolbar=toolbar.plain().rstrip(), pre_run=start)
            if is_leaving(line):
                return 0
            prompt.answer(line)
        except KeyboardInterrupt:  # As in a shell, Ctrl-C drops the line, and Ctrl-D leaves.
            continue
        except EOFError:
            return 0


def ask(options: Sequence[str]) -> str:
    completer = WordCompleter([safe(option) for option in options], ignore_case=True, sentence=True)
    with suppress(EOFError):
        return PromptSession[str]("  ? ", completer=completer, complete_while_typing=False).prompt()
    return ""


class _Completer(Completer):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        with suppress(RefereeError):  # Pressing Enter will explain it.
            for text, replaced in completions(self.prompt, document.text_before_cursor):
                yield Completion(safe(text), -replaced)
