"""What the course still stands on."""
