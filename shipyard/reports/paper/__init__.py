"""The printed pages. Sizes are in pixels of 1/96 inch."""
