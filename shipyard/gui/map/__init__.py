"""This package has the map's page, and the widgets that show a map on other pages."""
