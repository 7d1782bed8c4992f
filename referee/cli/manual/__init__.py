"""What the two manual pages say. All that the CLI or the models know is read from them."""
