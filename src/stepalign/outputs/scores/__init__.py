"""How well an alignment agrees with labels."""
