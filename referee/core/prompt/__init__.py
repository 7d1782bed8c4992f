"""Keeping a game a typed line at a time."""
