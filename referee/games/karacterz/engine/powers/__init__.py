"""Cards' powers: when they may fire, what they do, and how long it lasts."""
