"""The rules: positions, moves, and `order.py`, which leads from one position to the next."""
