"""The window, with a folder for each panel."""

import builtins
from contextlib import suppress

# PySide reads the source of every module imported after it, in search of a `__feature__` that
# Shipyard never uses. That slows every import.
with suppress(ImportError):  # `launch` says which library is missing
    import PySide6.QtCore  # noqa: F401

    builtins.__import__ = vars(builtins).get("__orig_import__", __import__)
