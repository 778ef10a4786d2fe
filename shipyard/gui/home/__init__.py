"""This package is the Home page, where the GM starts something new or returns to earlier work."""
