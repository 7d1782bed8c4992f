"""The rules of play, as positions and moves. `order` has the order of resolution."""
