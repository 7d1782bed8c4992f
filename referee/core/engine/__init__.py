"""Positions, moves and the ledger: what a game's rules are made of."""
