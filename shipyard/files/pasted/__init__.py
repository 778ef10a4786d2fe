"""Reading a design out of a forum post, Markdown or prose."""
