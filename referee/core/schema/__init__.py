"""What a file may say, in every game."""
