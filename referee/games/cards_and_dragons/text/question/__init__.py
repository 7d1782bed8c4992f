"""`calc`'s question, from its words to a board."""
