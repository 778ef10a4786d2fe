"""This package lists every ship that the GM has, and searches, filters and sorts the list."""
