"""These widgets let the GM run a voyage during a game session, one die roll at a time."""
