"""The library's page: every ship that the GM has, to browse, search and compare."""

from shipyard.gui.library.page import LibraryPage

__all__ = ["LibraryPage"]
