"""This package is the second window, which shows the game on the players' monitor."""
