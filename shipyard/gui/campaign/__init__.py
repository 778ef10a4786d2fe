"""These widgets make up a campaign's page."""
