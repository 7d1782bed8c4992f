"""The rules, as positions and the moves between them."""
