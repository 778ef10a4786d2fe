"""Stat blocks, play sheets and voyage briefs, in every form that they leave the app."""
