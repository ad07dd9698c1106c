"""The look of the two apps: controls, and where each named cell goes.

Inputs and results are separate cells, placed by CSS. An editor in the same output as the results
would be sent anew on every key. The placing applies only when a notebook runs as an app.
"""

import marimo as mo
from markupsafe import Markup

from robotslib.views.style import RESULTS

_CONTROLS = """
.rl h1 { font: 700 21px/1.3 var(--text-font, inherit); margin: 0; }
.rl h2, .rl .rl-caption h3 { font: 650 15px/1.4 var(--text-font, inherit); margin: 0; }
.rl :focus-visible, .rl .rl-upload:focus-within { outline: 2px solid #2b8fd6; outline-offset: 1px; }
.rl .rl-button {
  display: inline-block; padding: 4px 11px; border: 1px solid #8887; border-radius: 6px;
  font-size: 13.5px; line-height: 20px; cursor: pointer; text-decoration: none; text-align: left;
  background: var(--background);
}
.rl .rl-button:hover { background: #8882; }
.rl .rl-button:disabled { opacity: .5; cursor: default; }
.rl .rl-button[aria-pressed=true], .rl .rl-button.rl-primary {
  background: var(--foreground); color: var(--background); border-color: transparent;
}
.rl .rl-button.rl-link {
  border-color: transparent; background: none; padding: 2px 5px; text-decoration: underline;
  text-decoration-color: #888; text-underline-offset: 3px;
}
.rl .rl-upload { position: relative; }
.rl .rl-upload input { position: absolute; inset: 0; width: 100%; opacity: 0; cursor: pointer; }
.rl .rl-field { display: flex; gap: 6px; }
.rl .rl-field button { flex: none; }
.rl input:not([type=file]) {
  flex: 1; min-width: 0; padding: 4px 9px; border: 1px solid #8889; border-radius: 6px;
  font-size: 13.5px; line-height: 20px; background: var(--background);
}
.rl .rl-menu { position: relative; margin: 0; }
.rl .rl-menu > summary { display: block; white-space: nowrap; }
.rl .rl-menu > summary::after { content: " ▾" / ""; }
.rl .rl-menu > :not(summary) {
  position: absolute; right: 0; z-index: 60; width: 340px; margin-top: 4px; padding: 6px 12px 10px;
  border: 1px solid #8886; border-radius: 8px; background: var(--background);
  box-shadow: 0 8px 28px #0003;
}
.rl .rl-row > .rl-menu:not(.rl-pager > *) > :not(summary) { left: 0; }
.rl .rl-menu li { margin-top: 7px; }
.rl .rl-toolbar {
  display: flex; flex-wrap: wrap; gap: 6px 8px; align-items: center; padding: 10px 0;
}
.rl .rl-toolbar h1 { margin-right: auto; }
.rl .rl-toolbar > .rl-field { flex: 0 1 380px; }
.rl .rl-caption { display: flex; gap: 8px; align-items: center; min-height: 34px; }
.rl .rl-caption > span {
  flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap;
}
.rl .rl-caption > button { flex: none; }
.rl .rl-notice {
  display: flex; flex-wrap: wrap; gap: 4px 10px; align-items: center; margin: 0 0 6px;
  padding: 5px 10px; border-radius: 6px; background: #8882; font-size: 13.5px;
}
.rl .rl-notice > :first-child { flex: 1 1 260px; min-width: 0; }
.rl .rl-alert { background: #e69f0033; box-shadow: inset 4px 0 var(--caution); padding-left: 14px; }
.rl .rl-chart { overflow-x: auto; border-radius: 6px; }
[data-sending] body::after {
  content: "Sending the file…"; position: fixed; top: 48px; left: 50%; translate: -50%; z-index: 70;
}
.rl .rl-errand, [data-sending] body::after {
  margin-top: 6px; padding: 6px 14px; border: 1px solid #8886; border-radius: 18px;
  background: var(--background); box-shadow: 0 4px 18px #0003;
}
.rl .rl-spinner {
  display: inline-block; width: 12px; height: 12px; border: 2px solid #888; border-radius: 50%;
  border-top-color: transparent; animation: rl-spin 1s linear infinite;
}
@keyframes rl-spin { to { rotate: 360deg; } }
.rl dialog {
  margin: auto; width: 760px; max-width: 94vw; max-height: 86vh; padding: 14px 20px;
  border: 1px solid #8886; border-radius: 10px; background: var(--background); color: inherit;
}
.rl dialog::backdrop { background: #0007; }
.rl .rl-offer { margin-top: 10px; padding-top: 8px; border-top: 1px solid var(--line); }

@media (max-width: 700px) {
  .rl .rl-toolbar > .rl-field { flex: 1 1 100%; }
  .rl .rl-toolbar { column-gap: 4px; }
  .rl .rl-toolbar .rl-button { padding-inline: 7px; }
  .rl .rl-toolbar, .rl .rl-tabs, .rl .rl-caption, .rl .rl-row { position: relative; }
  .rl .rl-menu { position: static; }
  .rl .rl-menu > :not(summary) { left: 0; width: auto; }
}
"""

# marimo's frame around the cells, made plain. In its editor, the frame is left alone.
_FRAME = """
#App > div { padding: 0 20px 40px; }
#App > div > div { max-width: var(--width); padding: 0; }
#App > div:empty, #root .fixed { display: none; }
#App > div > div > .flex-col { display: flow-root !important; }
.published, .published .output-area, .published .output {
  margin: 0 !important; padding: 0 !important; overflow: visible !important;
  background: none !important;
  border: 0 !important; box-shadow: none !important; max-height: none !important; outline: 0;
}
.published { position: static !important; }
.published .output-area, .published .output { clear: none !important; }
.published[data-cell-name=errands] {
  position: fixed !important; top: 48px; left: 50%; translate: -50%; width: max-content;
  max-width: 94vw; z-index: 70;
}
@media (max-width: 700px) { #App > div { padding: 0 10px 40px; } }
"""

_EXPLAINER = """
:root { --width: 1560px; }
.rl .rl-tabs {
  display: flex; flex-wrap: wrap; gap: 0 4px; align-items: center; margin-bottom: 6px;
  border-bottom: 1px solid var(--line);
}
.rl .rl-tabs nav { display: flex; flex-wrap: wrap; margin-right: auto; }
.rl .rl-tabs nav button {
  padding: 6px 12px 4px; border-bottom: 3px solid transparent; cursor: pointer;
}
.rl .rl-tabs nav [aria-pressed=true] { border-color: currentColor; font-weight: 650; }
.rl .rl-count { padding: 0 6px; border-radius: 9px; background: #8883; font-size: 12.5px; }
.rl .rl-filters .rl-field { width: 240px; }
.rl .rl-pager > :first-child { margin-right: auto; }
.rl .rl-pane { max-height: max(470px, 100vh - 230px); overflow-y: auto; }
.rl .rl-worked-out { position: relative; }
.rl [data-stale] > *,
[data-cell-name=heatmap]:has(+ * [data-stale]) .rl-follows-review { opacity: .35; }
.rl [data-stale] { min-height: 28px; }
.rl [data-stale]::after {
  content: attr(data-stale); position: absolute; top: 2px; left: 45%; padding: 0 10px;
  border: 1px solid #888; border-radius: 12px; background: var(--background);
}
.published[data-cell-name=answer] {
  position: sticky !important; top: 0; bottom: 0; clear: both; z-index: 50;
  padding: 8px 0 4px !important; background: var(--background) !important;
}
.rl .rl-presenting { font-size: 1.12em; }
.rl .rl-presenting > li { scroll-margin: 80px 0 24px; }
[data-cell-name=url_notes] .rl { margin-top: 6px; }
@media (min-width: 1000px) {
  .published:is([data-cell-name=file_caption], [data-cell-name=editor], [data-cell-name=url_box],
    [data-cell-name=url_notes]) { float: left; clear: left; width: 27%; }
  .published:is([data-cell-name=above_heatmap], [data-cell-name=heatmap],
    [data-cell-name=below_heatmap]) { width: 71.5%; margin-left: auto !important; }
}
@media (max-width: 700px) {
  .rl .rl-headline > p { font-size: 15px; }
  .rl .rl-pane { max-height: none; }
  .rl .rl-tabs nav { flex-basis: 100%; }
  .rl .rl-tabs nav button { padding-inline: 8px; }
}
@media (min-width: 701px) { .rl .rl-on-phones { display: none; } }
"""

_COURSE = """
:root { --width: 1180px; }
.rl { font-size: 15.5px; }
.rl .rl-contents { display: flex; flex-wrap: wrap; gap: 5px; align-items: center; }
.rl .rl-contents .rl-button { min-width: 38px; text-align: center; }
.rl .rl-title { margin: 18px 0 6px; font-size: 25px; }
.rl .rl-stage {
  margin: 26px 0 6px; padding-top: 14px; border-top: 1px solid var(--line); font-size: 18px;
}
.rl .rl-prose { max-width: 760px; }
.rl .rl-question {
  display: flex; flex-wrap: wrap; gap: 10px 28px; align-items: center; margin: 10px 0;
}
.rl .rl-question > * { flex: 1 1 340px; }
.rl .rl-question .rl-listing { flex: 1 1 340px; font-size: 14px; line-height: 23px; }
.rl .rl-question .rl-button { padding: 7px 18px; font-size: 15px; }
/* Before the answer, the real group boundaries would give it away. */
.rl .rl-question .rl-in-group .rl-code { border-color: transparent; }
.rl .rl-answered [aria-pressed=false] { opacity: .4; pointer-events: none; }
.rl .rl-marking { margin: 8px 0; padding: 8px 14px; border-radius: 6px; background: #e69f0033; }
.rl .rl-marking.rl-right { background: var(--literal); }
.rl .rl-remember { margin: 26px 0 12px; padding: 12px 16px; border: 2px solid; border-radius: 8px; }
.rl .rl-spaced { margin: 8px 0; }
@media (min-width: 900px) {
  .published:is([data-cell-name=play_editor], [data-cell-name=task_editor]) {
    float: left; width: 42%;
  }
  .published:is([data-cell-name=play_heatmap], [data-cell-name=task_marking]) {
    width: 55.5%; margin-left: auto !important;
  }
  .published:is([data-cell-name=play_answer], [data-cell-name=farewell]) {
    clear: both; display: flow-root;
  }
}
"""


def explainer() -> Markup:
    return _sheet(_EXPLAINER)


def course() -> Markup:
    return _sheet(_COURSE)


def _sheet(own: str) -> Markup:
    frame = _FRAME if mo.app_meta().mode == "run" else ""
    return Markup(f"<style>{RESULTS}{_CONTROLS}{frame}{own}</style>")
