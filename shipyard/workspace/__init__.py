"""The open documents and the links between them."""
