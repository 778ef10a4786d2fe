"""These widgets play a voyage at the table, roll by roll."""
