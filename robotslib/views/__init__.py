"""HTML fragments and Altair charts, drawn from finished results. Nothing here decides a verdict."""
