"""The map, on screen and on paper."""
