"""The campaign's page, and the entries made at the table."""
