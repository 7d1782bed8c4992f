"""Limits on input, set well above real use. `docs/boards.md` and `docs/odds.md` state them.

A limit that only one game has stands beside the code that it protects.
"""

FORMAT = 1

FILE_BYTES = 2_000_000
VALUES = 250_000
KEYS_IN_TABLE = 5_000
NESTING = 32
PLAYERS = 64
TURNS = 10_000
LIBRARIES = 100
CARDS_IN_PILE = 1_000
DECK_LINES = 10_000
DECK_LINE = 4_000
ACTIONS_IN_TURN = 500
NUMBER = 1_000_000_000
DICE = 100
SIDES = 100
TRIGGER_CHAIN = 100
ERRORS_SHOWN = 50
ERRORS_COUNTED = 5_000
WRONG_NAMES = 200
FUTURES = 50_000
WORK = 2_000_000
DIGITS = 1_000

TOO_MANY_CARDS = f"too many cards: the limit is {CARDS_IN_PILE:,} in one place"
