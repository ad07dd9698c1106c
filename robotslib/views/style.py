"""The look of results, wherever they are drawn. Tints are translucent, to suit light and dark."""

from robotslib.views import palette

RESULTS = (
    f"""
.rl {{
  --allowed: {palette.ALLOWED_BY_RULE.fill}; --blocked: {palette.BLOCKED.fill};
  --uncovered: {palette.OTHER.fill}; --caution: {palette.CATEGORIES[0].fill};
}}
"""
    + """
.rl {
  --line: #8884; --tint: #8881; --mono: ui-monospace, Menlo, Consolas, monospace;
  --literal: #009e7338; --star: #e69f0055;
  font-size: 14.5px; line-height: 1.45; overflow-wrap: anywhere;
}
.rl p, .rl h3, .rl h4, .rl ul, .rl ol { margin: 0; }
.rl ul, .rl ol { padding: 0; list-style: none; }
.rl p + p, .rl details { margin-top: 4px; }
.rl h4 { font-size: 1em; font-weight: 650; margin: 8px 0 2px; }
.rl a { color: inherit; text-decoration: underline; }
.rl code { font: .9em var(--mono); background: #8882; border-radius: 4px; padding: 1px 4px; }
.rl pre { font: 12.5px/1.5 var(--mono); max-height: 260px; overflow: auto; margin: 4px 0; }
.rl summary { cursor: pointer; }
.rl table { border-collapse: collapse; overflow-wrap: normal; }
.rl th, .rl td { text-align: left; vertical-align: top; padding: 3px 14px 3px 0; }
.rl thead th { border-bottom: 1px solid var(--line); }
.rl .rl-figure { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.rl .rl-scroll { overflow-x: auto; }
.rl .rl-row { display: flex; flex-wrap: wrap; gap: 6px 8px; align-items: center; }
.rl .rl-muted { color: color-mix(in srgb, currentColor 72%, transparent); font-size: 13px; }
.rl .rl-lead { font-size: 17px; font-weight: 600; margin-bottom: 6px; }

.rl .rl-badge, .rl .rl-severity {
  border-radius: 5px; padding: 1px 7px; font-size: .9em; font-weight: 650; white-space: nowrap;
}
.rl .rl-badge.rl-allowed, .rl .rl-bar.rl-allowed { background: var(--allowed); color: #fff; }
.rl .rl-badge.rl-blocked, .rl .rl-bar.rl-blocked, .rl .rl-error {
  background: var(--blocked); color: #fff;
}
.rl .rl-badge.rl-uncovered { background: var(--uncovered); color: #fff; }
.rl .rl-partly, .rl .rl-warning { background: var(--caution); color: #16202c; }
.rl .rl-info { background: #8883; }
.rl .rl-edge-allowed { --edge: var(--allowed); }
.rl .rl-edge-blocked { --edge: var(--blocked); }
.rl .rl-edge-uncovered { --edge: var(--uncovered); }
.rl .rl-headline, .rl .rl-impact {
  border-left: 5px solid var(--edge); border-radius: 6px; padding: 5px 12px;
  background: color-mix(in srgb, var(--edge) 11%, transparent);
}
.rl .rl-headline {
  display: flex; flex-wrap: wrap; gap: 6px 16px; align-items: center; padding: 9px 14px;
}
.rl .rl-headline > p { flex: 1 1 420px; font-size: 17.5px; }
.rl .rl-headline > p .rl-badge { font-size: 1em; padding: 2px 10px; margin-right: 4px; }

.rl .rl-explanation {
  display: flex; flex-wrap: wrap; gap: 12px 28px; align-items: flex-start; margin-top: 6px;
}
.rl .rl-steps { flex: 7 1 560px; min-width: 0; }
.rl .rl-steps > li { display: flex; flex-wrap: wrap; gap: 2px 8px; padding: 8px 0; }
.rl .rl-steps > li + li { border-top: 1px solid var(--line); }
.rl .rl-steps > li > div { flex: 1 1 380px; min-width: 0; }
.rl .rl-steps h3 { flex: 0 0 102px; font: inherit; font-weight: 650; }
.rl .rl-steps h3 span {
  display: inline-block; width: 21px; margin-right: 3px; border-radius: 50%; text-align: center;
  background: #8883;
}
.rl .rl-ladder { display: flex; flex-wrap: wrap; gap: 6px 26px; margin-bottom: 5px; }
.rl .rl-ladder li {
  position: relative; border: 1px dashed #888; border-radius: 6px; padding: 2px 8px; opacity: .75;
}
.rl .rl-ladder li:not(:last-child)::after { content: "→"; position: absolute; right: -21px; }
.rl .rl-ladder .rl-rung-chosen {
  border: 2px solid; padding: 1px 7px; font-weight: 650; opacity: 1;
}
.rl .rl-rule { display: flex; flex-wrap: wrap; gap: 2px 12px; align-items: center; margin: 6px 0; }
.rl .rl-rule-name { flex: 0 0 auto; min-width: 138px; white-space: nowrap; }
.rl .rl-rule > .rl-muted { flex: 1 1 220px; }
.rl .rl-overlay { display: inline-flex; flex-wrap: wrap; gap: 2px 1px; font: 13px var(--mono); }
.rl .rl-piece, .rl .rl-stop { display: inline-grid; font: 13px/19px var(--mono); }
.rl .rl-piece { border-radius: 3px; padding: 0 1px; }
.rl .rl-piece span { min-height: 19px; }
.rl .rl-piece span:first-child, .rl .rl-stop span:first-child { font-weight: 700; }
.rl .rl-literal { background: var(--literal); }
.rl .rl-star { background: var(--star); text-align: center; }
.rl .rl-end { background: #cc79a755; }
.rl .rl-rest { opacity: .7; }
.rl .rl-key span { border-radius: 3px; padding: 0 4px; }
.rl mark { background: var(--blocked); color: #fff; border-radius: 2px; }
.rl .rl-length { display: flex; gap: 8px; align-items: center; margin-left: auto; width: 210px; }
.rl .rl-track { flex: 0 0 130px; }
.rl .rl-bar { display: block; height: 12px; border-radius: 3px; }
.rl .rl-timeline { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 6px; font-size: 13px; }
.rl .rl-timeline li { flex: 1 1 150px; border-top: 4px solid var(--line); padding: 4px 8px; }
.rl .rl-timeline b { display: block; }
.rl .rl-timeline [aria-current] { border-color: var(--blocked); background: var(--tint); }

.rl .rl-listing {
  flex: 4 1 330px; min-width: 0; margin-top: 8px; padding: 6px 0; font: 12.5px/20px var(--mono);
  border: 1px solid var(--line); border-radius: 8px;
}
.rl .rl-line { display: flex; padding-right: 6px; }
.rl .rl-number { flex: 0 0 auto; min-width: 44px; padding: 0 7px; text-align: right; opacity: .65; }
.rl .rl-code {
  flex: 1; padding-left: 7px; border-left: 3px solid transparent; white-space: pre-wrap;
}
.rl .rl-in-group .rl-code { border-color: #8886; }
.rl .rl-group-start { margin-top: 3px; }
.rl .rl-group-start .rl-code { border-top-left-radius: 6px; }
.rl .rl-group-end .rl-code { border-bottom-left-radius: 6px; }
.rl .rl-line.rl-chosen { background: var(--tint); }
.rl .rl-chosen .rl-code { border-color: currentColor; }
.rl .rl-line.rl-winner {
  font-weight: 700; background: color-mix(in srgb, var(--c) 22%, transparent);
}
.rl .rl-winner.rl-allowed { --c: var(--allowed); }
.rl .rl-winner.rl-blocked { --c: var(--blocked); }
.rl .rl-ignored .rl-code { opacity: .65; }
.rl .rl-label {
  margin-left: 4px; padding: 1px 6px; border-radius: 9px; background: #8883; white-space: nowrap;
  font: 11.5px system-ui, sans-serif;
}
.rl .rl-winner .rl-label { background: var(--c); color: #fff; font-weight: 650; }
.rl .rl-label.rl-problem { background: var(--caution); color: #16202c; cursor: pointer; }
.rl .rl-gap { padding-left: 54px; opacity: .65; }
.rl .rl-cut {
  margin-top: 4px; padding: 4px 12px; border-top: 2px dashed var(--blocked);
  font-family: system-ui, sans-serif;
}

.rl .rl-effect li { margin: 4px 0; }
.rl .rl-patch { font: 12.5px/1.5 var(--mono); margin: 6px 0; }
.rl .rl-patch div { padding: 0 6px; }
.rl .rl-added { background: var(--literal); }
.rl .rl-removed { background: #8882; text-decoration: line-through; }
.rl .rl-finding, .rl .rl-stance {
  display: flex; gap: 4px 12px; align-items: baseline; padding: 8px 0;
  border-bottom: 1px solid var(--line);
}
.rl .rl-severity { flex: 0 0 68px; text-align: center; }
.rl .rl-stance { flex-wrap: wrap; align-items: flex-start; }
.rl .rl-stance h4 { margin-top: 0; }
.rl .rl-stance > :nth-child(1) { flex: 0 0 128px; }
.rl .rl-stance > :nth-child(2) { flex: 1 1 300px; }
.rl .rl-stance + p { margin-top: 8px; }
.rl .rl-grid { border-collapse: separate; border-spacing: 2px; margin: 6px 0; }
.rl .rl-grid th, .rl .rl-grid td { padding: 0; border: 0; font-size: 11.5px; font-weight: 400; }
.rl .rl-grid td { min-width: 25px; height: 20px; text-align: center; vertical-align: middle; }
.rl .rl-grid th[scope=col] { vertical-align: bottom; text-align: center; white-space: nowrap; }
.rl .rl-grid th[scope=col] span { writing-mode: vertical-rl; rotate: 180deg; }
.rl .rl-grid th[scope=row] { font-family: var(--mono); padding-right: 8px; white-space: nowrap; }
"""
)
