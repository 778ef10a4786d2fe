"""This package has maps with their places and zones, the legs they give, and route finding."""
