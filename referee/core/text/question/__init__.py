"""A question for `calc`, cut down to what it says of each player in a game's own words.

Each file is one step: `marking`, `clauses`, `denials`, `sifting`, `stretches`, `players`.
A game gives its words as a `GameWords`, and calls `players.sides`.
"""
