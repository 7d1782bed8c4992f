"""A fighter's equipment: whether it is legal, and the totals that it gives."""
