"""This package says what ports offer, as pure functions of a seed, a place and a date."""
