"""From a board to a position and its moves, and back."""
