"""These are the window's dialogs, each of which is loaded when it is first wanted."""
