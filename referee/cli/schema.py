from typing import Annotated

from referee.cli import console, options
from referee.core.analysis.json_schema import file_schema
from referee.render import json

app = options.command()


@app.command(epilog="Example: referee schema > referee.schema.json")
def schema(game: Annotated[str | None, options.game_option("Accept only this game's files.")] = None) -> None:
    """Print the JSON Schema of boards and card libraries, for editors."""
    with console.reporting():
        games = options.games(game)
    console.write(json.dumps(file_schema(games)))
