"""A line as the cards, totals and actions that it mentions. `scanning` is the way in."""
