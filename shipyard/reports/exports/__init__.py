"""This package exports documents. The table in `formats.py` lists every format."""
