"""Voyages: legs, fuel rules, navigation rules, odds and play."""
