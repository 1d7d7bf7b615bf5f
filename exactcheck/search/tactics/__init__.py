"""The tactics, by field. `search/table.py` orders them."""
