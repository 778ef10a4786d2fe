"""Vessels that fly voyage after voyage, with their dates, cargo and purse."""
