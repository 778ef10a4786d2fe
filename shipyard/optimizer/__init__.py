"""This package finds the cheapest legal ship that meets a GM's requirements."""
