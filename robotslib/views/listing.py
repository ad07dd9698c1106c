"""The file where there is no editor: in a notebook's cell, or beside a question."""

from bisect import bisect_right
from collections.abc import Collection, Iterable

from markupsafe import Markup

from robotslib.robots import Explanation, Robots
from robotslib.views.html import template
from robotslib.views.marks import Marks, marks_of, plain_marks

_WHOLE_UP_TO = 40
_MOST_RELEVANT = 20

_LISTING = template("""
<div class="rl-listing" role="group" aria-label="The file, annotated">
{% for line, group, skipped in rows %}
  {% if skipped %}<div class="rl-gap">⋯ {{ count(skipped, "line") }}</div>{% endif %}
  {% set mark = marks.lines.get(line.number) %}
  <div class="rl-line
    {%- if group %} rl-in-group rl-{{ group.role }}{% endif %}
    {%- if group and group.first_line == line.number %} rl-group-start{% endif %}
    {%- if group and group.last_line == line.number %} rl-group-end{% endif %}
    {%- if mark %} rl-{{ mark.look }}{% endif %}">
    <span class="rl-number">{{ line.number }}</span>
    <span class="rl-code">{{ line.raw | visible | shorten(140) }}</span>
    {% if mark %}<span><span class="rl-label">{{ mark.label }}</span></span>{% endif %}
  </div>
{% else %}
  <div class="rl-gap">The file is empty.</div>
{% endfor %}
{% if after %}<div class="rl-gap">⋯ {{ count(after, "line") }}</div>{% endif %}
{% if marks.cut %}
  <div class="rl-cut">Crawlers stop here. The rest of the file is kept, but not read.</div>
{% endif %}
</div>
""")


def listing(why: Explanation, reached: int | None = None) -> Markup:
    """The lines that bear on the verdict, marked as far as the step `reached`."""
    relevant = set(list(reversed(marks_of(why).lines))[:_MOST_RELEVANT]) | set(why.choice.lines[:3])
    if why.winner:
        relevant.add(why.winner.line)
    if joined := why.joined_to:
        relevant |= set(range(max(joined.number - 8, why.choice.lines[0]), joined.number + 1))
    return excerpt(why.robots, relevant, marks_of(why, reached))


def plain_listing(robots: Robots) -> Markup:
    """The file with no verdict given away."""
    return excerpt(robots, (), plain_marks(robots))


def excerpt(robots: Robots, relevant: Collection[int], marks: Marks) -> Markup:
    """A short file whole, and of a long one the relevant lines with their neighbours."""
    lines, groups = robots.lines, marks.groups
    numbers: Iterable[int] = range(1, len(lines) + 1)
    if len(lines) > _WHOLE_UP_TO:
        wanted = set(relevant or range(1, 8))
        if marks.cut:
            wanted.add(len(lines))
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
    return _LISTING(rows=rows, after=len(lines) - previous, marks=marks)
