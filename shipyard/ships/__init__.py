"""This package has the ship rules, which turn a design and a catalog into statistics."""
