"""What an edit changes: over every possible URL, and on a list with its clicks."""
