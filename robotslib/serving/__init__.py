"""Serving the pages: from a server with a password, or as a static site."""
