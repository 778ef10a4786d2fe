"""Painters for the hull, the fuel plot and the map, used on screen and on paper."""
