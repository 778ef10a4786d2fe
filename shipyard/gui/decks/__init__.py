"""This package shows deck plans in the window, and knows nothing of the page that it is on."""
