"""Boards for the tests of the command line, which care about no one game."""

from referee.core.names import quoted


def board(castle=17, title="Breakthrough", defender="Bo"):
    """Ann's 12 - 2 slays a champion of 4 health, and the 6 over - 3 takes the castle from 20 to 17."""
    return f"""game = "castles"
title = {quoted(title)}
[players.Ann]
castle = {{ defence = 3, health = 20 }}
champion = {{ attack = 12, defence = 2, health = 6 }}
[players.{quoted(defender)}]
castle = {{ defence = 3, health = 20 }}
champion = {{ attack = 5, defence = 2, health = 4 }}
[[turn]]
[expect]
castle.{quoted(defender)} = {castle}
"""


NO_EXPECTATION = board().partition("[expect]")[0]
FOUL = """game = "karacterz"
[players.Ann]
equipped = ["Magic Staff", "Quarterstaff"]
[players.Bo]
"""
