"""pyqtgraph, imported in half the time.

It copies every Qt class into modules of its own, which has PySide build them all. Here those
modules fetch each class when it is wanted.
"""

import sys
from functools import partial
from types import ModuleType

from PySide6 import QtCore, QtGui, QtWidgets

_listings = {module: module.__dir__ for module in (QtCore, QtGui, QtWidgets)}
for _module in _listings:
    _mirror = ModuleType(_module.__name__.replace("PySide6", "pyqtgraph.Qt"))
    vars(_mirror)["__getattr__"] = partial(getattr, _module)
    sys.modules.setdefault(_mirror.__name__, _mirror)
    vars(_module)["__dir__"] = list  # so that there is nothing to copy
try:
    import pyqtgraph as pg
finally:
    for _module, _listing in _listings.items():
        vars(_module)["__dir__"] = _listing

__all__ = ["pg"]
