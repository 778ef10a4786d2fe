"""This package has the encounter tables, the odds of meeting things, and the ships that are met."""
