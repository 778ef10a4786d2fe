"""A voyage as every page shows it: its legs, its plot and its verdict."""
