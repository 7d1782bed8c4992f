"""From a board file to its verdict."""
