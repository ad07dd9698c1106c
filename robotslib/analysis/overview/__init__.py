"""A whole file in brief. Start at `summary.py`."""
