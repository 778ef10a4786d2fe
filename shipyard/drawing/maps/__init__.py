"""This package paints maps, on screen and on paper."""
