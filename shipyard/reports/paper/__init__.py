"""This package lays out the printed pages. Its sizes are in pixels of 1/96 inch."""
