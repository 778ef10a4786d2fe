"""This package holds the open documents, their undo history, recovery copies and the library."""
