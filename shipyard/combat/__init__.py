"""This package works out what an attack does to a ship, its odds, and a fight of several ships."""
