"""The rules: positions, moves, and what each move does."""
