"""Typed words in; cards and moves described."""
