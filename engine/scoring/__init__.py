"""From an alignment to scores, flags and a grade."""
