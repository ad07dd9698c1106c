"""Who is let in for search, AI search, user requests and training, and edits to that."""
