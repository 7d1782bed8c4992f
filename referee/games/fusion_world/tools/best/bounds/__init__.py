"""Proofs that a turn is won or lost, without playing it: gains from skills, and then a race of figures."""
