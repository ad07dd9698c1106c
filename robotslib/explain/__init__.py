"""A verdict in words: its steps, near misses, other readers, and what blocking costs."""
