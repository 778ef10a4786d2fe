"""This package paints hulls, ships' pictures, plots and maps, on screen and on paper."""
