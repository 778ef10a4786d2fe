"""This package plans, forecasts and plays voyages under their fuel and navigation rules."""
