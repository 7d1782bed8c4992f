"""A player's best play in a board's last turn: the order of targets, and any invoking that is left open."""
