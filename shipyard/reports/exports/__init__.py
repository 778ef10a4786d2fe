"""This package exports documents. The table in `format_registry.py` lists every format."""
