"""What is wrong with a file, and fixes that have been tried. Start at `linting.py`."""
