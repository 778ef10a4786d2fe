"""One file for each fuel rule."""
