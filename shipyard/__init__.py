"""Shipyard's public API. Everything below this module is internal."""

__version__ = "1.0.0"
