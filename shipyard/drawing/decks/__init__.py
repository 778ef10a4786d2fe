"""This package paints deck plans, on screen, on paper and for virtual tabletops."""
