"""The hull editor."""
