"""Questions about a game or a board, beyond its verdict."""
