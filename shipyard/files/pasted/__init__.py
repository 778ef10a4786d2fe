"""This package reads a ship's design out of a pasted forum post, Markdown or prose."""
