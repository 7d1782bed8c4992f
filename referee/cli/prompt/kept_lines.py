"""The lines of this run that have changed the game, each by the game that it led to."""

from referee.cli.prompt.correcting import LastLine, Said, may_repeat
from referee.core.names import listed, plural
from referee.core.prompt.drafts import GameSoFar

_MOST_QUOTED = 5


class KeptLines:
    def __init__(self) -> None:
        self._lines: dict[int, Said] = {}

    def keep(self, said: Said) -> None:
        self._lines[id(said.after)] = said

    def led_to(self, game: GameSoFar) -> Said | None:
        return self._lines.get(id(game))

    def repeated(self, line: str, game: GameSoFar) -> str:
        """With `same again` as the latest plays, whatever rounds and adjustments have come since."""
        if not may_repeat(line):
            return line
        while (said := self.led_to(game)) and not said.has_plays:
            game = said.before
        return LastLine(said or Said("", game, game), is_line_a_turn=True).repeated(line)

    def quoted(self, games: list[GameSoFar]) -> str:
        """Those that led to these games."""
        typed = [f'"{said.line}"' for game in games if (said := self.led_to(game))]
        turns = len(games) - len(typed)
        typed = typed if len(typed) <= _MOST_QUOTED else [f"{len(typed)} lines from {typed[0]} on"]
        return listed([f"{plural(turns, 'whole turn')} from the file"] * bool(turns) + typed)
