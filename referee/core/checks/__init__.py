"""Holding many boards to what they expect."""
