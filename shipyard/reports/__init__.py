"""This package words stat blocks, play sheets and voyage briefs, and writes them out."""
