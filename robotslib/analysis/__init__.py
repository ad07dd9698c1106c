"""What follows from a file as a whole: what an edit changes, problems, fixes, the AI policy."""
