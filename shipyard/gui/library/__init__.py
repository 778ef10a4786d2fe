"""This package is the Library page, where the GM browses, searches and compares every ship."""

from shipyard.gui.library.page import LibraryPage

__all__ = ["LibraryPage"]
