"""The rules: positions, and the moves between them."""
