"""An attack: its sum, where it lands, and the defence that it meets."""
