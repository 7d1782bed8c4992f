"""A question for `calc`, cut down to what it says of each player in a game's own words.

Its steps are: `marking`, `clauses`, `denials`, `doubts`, `sifting`, `links`, `subjects`, `players`.
A game gives its words as a `GameWords`, and calls `players.sides`.
"""
