"""The reference's three cells, as a notebook."""

import marimo

__generated_with = "0.26.1"
app = marimo.App()


@app.cell
def _():
    from robotslib import DEFAULT_BOTS, ui

    editor = ui.editor("User-agent: *\nDisallow: /cart\nAllow: /cart/help")
    editor
    return DEFAULT_BOTS, editor, ui


@app.cell
def _(DEFAULT_BOTS, editor, ui):
    matrix = editor.value.matrix(DEFAULT_BOTS, ["/", "/cartoons", "/cart/help"])
    heatmap = ui.heatmap(matrix, selected=editor.marked)
    heatmap
    return (heatmap,)


@app.cell
def _(editor, heatmap):
    editor.mark(heatmap.value)
    heatmap.value
    return


if __name__ == "__main__":
    app.run()
