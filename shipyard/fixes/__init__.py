"""The smallest changes that make a failing voyage work."""
