"""`calc`'s question: whose each mention is, and the board that they make. `board` is the way in."""
