"""The window for the players' monitor."""
