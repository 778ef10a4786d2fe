"""This module defines the trips by which players judge how fast a ship is."""

from shipyard.base_model import Model, Name


class UsualTrip(Model):
    """A usual trip is one that a ship's card gives the fastest and thriftiest times for."""

    origin: Name = ""
    destination: Name = ""
