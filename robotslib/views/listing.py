"""The file with its real group boundaries, and with the lines that matter marked."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from markupsafe import Markup

from robotslib.analysis.findings import Finding, Severity
from robotslib.explanation import Explanation
from robotslib.robots import Robots
from robotslib.views.html import template

_WHOLE_UP_TO = 40
_MOST_MARKS = 14


class Mark(NamedTuple):
    look: str
    label: str


_LISTING = template("""
<div class="rl-listing" role="group" aria-label="The file, annotated">
{% for line, group, skipped in rows %}
  {% if skipped %}<div class="rl-gap">⋯ {{ count(skipped, "line") }}</div>{% endif %}
  {% set mark = marks.get(line.number) %}
  <div class="rl-line
    {%- if group %} rl-in-group{% endif %}
    {%- if group and group.first_line == line.number %} rl-group-start{% endif %}
    {%- if group and group.last_line == line.number %} rl-group-end{% endif %}
    {%- if group and group.first_line in chosen %} rl-chosen{% endif %}
    {%- if mark %} rl-{{ mark.look }}{% endif %}">
    <span class="rl-number">{{ line.number }}</span>
    <span class="rl-code">{{ line.raw | visible | shorten(140) }}</span>
    <span class="rl-labels">
    {%- if mark %}<span class="rl-label">{{ mark.label }}</span>{% endif %}
    {%- if line.number in problems %}
      <button type="button" class="rl-label rl-problem rl-to-top" {{ does("open_tab", "Problems") }}
        title="{{ problems[line.number].message }}">⚠ {{ problems[line.number].severity }}</button>
    {%- endif %}</span>
  </div>
{% else %}
  <div class="rl-gap">The file is empty.</div>
{% endfor %}
{% if after %}<div class="rl-gap">⋯ {{ count(after, "line") }}</div>{% endif %}
{% if robots.cut_line %}
  <div class="rl-cut">Crawlers stop here. The rest of the file is kept, but not read.</div>
{% endif %}
</div>
""")


def listing(why: Explanation, findings: Iterable[Finding] = (), reached: int = 6) -> Markup:
    """The file as the explanation sees it, marked as far as the step `reached`."""
    marks = _marks(why, reached)
    chosen = {group.first_line for group in why.choice.groups if why.covered and reached >= 3}
    problems = {
        number: finding
        for finding in reversed(list(findings))
        if finding.severity is not Severity.INFO
        for number in finding.lines
    }
    relevant = set(_marks(why, 6))
    if joined := why.joined_to:
        relevant |= set(range(max(joined.number - 8, why.choice.lines[0]), joined.number + 1))
    return _draw(why.robots, relevant, marks, chosen, problems)


def _marks(why: Explanation, reached: int) -> dict[int, Mark]:
    marks: dict[int, Mark] = {}
    if why.covered and reached >= 3:
        for rung in why.ladder:
            marks |= dict.fromkeys(rung.lines[:5], Mark(rung.outcome, rung.outcome))
            if rung.would_match:
                marks[rung.would_match.line] = Mark("ignored", "would match")
    if reached >= 4:
        for miss in why.near_misses[:5]:
            marks[miss.rule.line] = Mark("missed", "near miss")
        for rule in reversed(why.matches[:_MOST_MARKS]):
            outcome = "matches" if reached < 5 else "wins" if rule is why.winner else "loses"
            tone = "allowed" if rule.allow else "blocked"
            look = f"winner rl-{tone}" if outcome == "wins" else "matched"
            marks[rule.line] = Mark(look, f"{outcome}, length {rule.length}")
    return marks


def _draw(
    robots: Robots,
    relevant: Collection[int],
    marks: Mapping[int, Mark],
    chosen: set[int],
    problems: Mapping[int, Finding],
) -> Markup:
    lines, groups = robots.lines, robots.groups
    numbers: Iterable[int] = range(1, len(lines) + 1)
    if len(lines) > _WHOLE_UP_TO:
        wanted = {*(relevant or range(1, 8)), *(finding.lines[0] for finding in problems.values())}
        wanted |= {len(lines)} if robots.cut_line else set()
        numbers = sorted(
            {n + near for n in wanted for near in (-1, 0, 1) if 0 < n + near <= len(lines)}
        )
    rows, previous = [], 0
    for number in numbers:
        position = bisect_right(groups, number, key=lambda group: group.first_line) - 1
        inside = position >= 0 and number <= groups[position].last_line
        rows.append(
            (lines[number - 1], groups[position] if inside else None, number - previous - 1)
        )
        previous = number
    values = {"marks": marks, "chosen": chosen, "problems": problems}
    return _LISTING(robots=robots, rows=rows, after=len(lines) - previous, **values)


def plain_listing(robots: Robots) -> Markup:
    """The file with no verdict given away."""
    return _draw(robots, (), {}, set(), {})
