"""What a file may say: boards and cards."""
