"""This package lays out a ship's deck plans as geometry, which the drawing layer paints."""
