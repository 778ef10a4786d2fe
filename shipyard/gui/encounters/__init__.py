"""This package has the widgets with which the GM rolls, decides and writes encounters."""
