"""Opening, saving and importing."""
