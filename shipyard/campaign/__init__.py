"""This package follows vessels through voyage after voyage, with their dates, cargo and money."""
