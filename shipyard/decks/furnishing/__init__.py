"""This package sets out the furniture and machines in each room. `furniture.py` is its way in."""
