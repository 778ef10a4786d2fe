"""The ship rules: a design and a catalog in, statistics out."""
