"""This package makes every copy that the players see, with none of the GM's secrets in it."""
