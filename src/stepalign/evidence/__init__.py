"""How well each step fits each stretch of a recording."""
