"""Requirements in, the cheapest legal ship out."""
