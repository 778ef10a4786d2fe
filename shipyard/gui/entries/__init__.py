"""This package has the forms in which the GM makes entries, on a campaign's page and in Play."""
