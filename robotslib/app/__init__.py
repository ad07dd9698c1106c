"""What the notebooks stand on: their state, the actions that change it, and their pages."""
