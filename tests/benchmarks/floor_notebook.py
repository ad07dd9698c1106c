"""The least that a notebook can do for a keystroke: redraw a heatmap, with no robots.txt in it."""

import marimo

__generated_with = "0.26.1"
app = marimo.App(width="full")

with app.setup:
    import altair as alt
    import marimo as mo


@app.cell
def editor():
    text = mo.ui.code_editor("", language="properties", debounce=False)
    mo.output.replace(text)
    return (text,)


@app.cell
def heatmap(text):
    glyph = "✕✓"[len(text.value) % 2]
    rows = int(mo.query_params().get("rows"))
    cells = [f"/url-{row},bot-{bot},{glyph}" for row in range(rows) for bot in range(20)]
    base = alt.Chart().encode(x="bot:N", y="url:N")
    chart = alt.layer(
        base.mark_rect()
        .encode(color="glyph:N", tooltip=["url:N", "bot:N"])
        .add_params(alt.selection_point("pick", fields=["url", "bot"])),
        base.mark_text().encode(text="glyph:N"),
        width=alt.Step(28),
        height=alt.Step(25),
        usermeta={"embedOptions": {"renderer": "svg"}},
    )
    chart.data = {"values": "\n".join(["url,bot,glyph", *cells]), "format": {"type": "csv"}}
    mo.ui.altair_chart(chart, chart_selection=False, legend_selection=False)
    return


if __name__ == "__main__":
    app.run()
