"""Playing the voyage at the table."""
