"""The yardstick for start-up: a Typer app that prints one rich table."""

import typer
from rich.console import Console
from rich.table import Table

app = typer.Typer()


@app.command()
def main(name: str = "Ann") -> None:
    table = Table("Player", "Damage")
    table.add_row(name, "7")
    Console().print(table)


if __name__ == "__main__":
    app()
