"""Users' tables and sitemaps, as people really save them. Start at `reading.py`."""
