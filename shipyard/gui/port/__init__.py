"""This package is the Port section of a campaign's page: work, trade and where to go next."""
