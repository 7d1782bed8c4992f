"""What every game shares. Nothing here imports a game, a renderer or the CLI."""
