"""`referee play`: its commands, its questions and its terminal."""
