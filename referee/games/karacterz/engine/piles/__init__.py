"""Cards, and how they come to a hand and leave it."""
