"""This package is a ship's page, where the GM fills the hull and reads the statistics."""
