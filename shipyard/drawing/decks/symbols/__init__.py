"""This package draws the symbol for each piece of furniture or machinery, seen from above."""
