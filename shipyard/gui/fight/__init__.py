"""The fight page."""
