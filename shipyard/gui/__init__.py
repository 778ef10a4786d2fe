"""This package is the desktop window. Each of its pages has a folder here."""
