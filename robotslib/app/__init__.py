"""What the notebooks need and marimo lacks: an editor, storage in the browser, background tasks."""
