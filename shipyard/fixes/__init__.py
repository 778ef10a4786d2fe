"""This package finds the smallest changes that make a failing voyage arrive."""
