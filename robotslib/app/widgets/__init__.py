"""What marimo lacks in the browser: an editor with marks, a field, and the tab's storage."""
