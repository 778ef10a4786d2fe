"""This package draws a ship's picture from its design, with the nose pointing left."""
