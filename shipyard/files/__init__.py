"""This package opens and saves Shipyard's files, and imports ships and maps from elsewhere."""
