"""One file for each navigation rule."""
