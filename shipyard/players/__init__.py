"""Every copy that is made for the players is made here, and holds none of the GM's secrets."""
