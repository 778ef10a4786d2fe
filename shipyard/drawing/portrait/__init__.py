"""A ship's picture, drawn from its design. The nose points left."""
