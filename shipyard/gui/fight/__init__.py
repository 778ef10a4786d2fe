"""This package has the page on which a fight is played."""
