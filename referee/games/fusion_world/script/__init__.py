"""From a board to positions and moves, and back."""
