"""The first page: starting something new, or going back to earlier work."""
