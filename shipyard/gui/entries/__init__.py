"""This package has the forms in which the GM records events in a campaign or a played voyage."""
