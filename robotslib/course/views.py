"""The parts of a lesson: its place in the course, its question, and what there is to play with."""

from collections.abc import Mapping, Sequence, Set

from markupsafe import Markup

from robotslib.bots import Bot
from robotslib.common.wording import quote
from robotslib.course import results
from robotslib.course.lessons import LESSONS, number_of
from robotslib.course.model import Lesson, Question
from robotslib.course.progress import Progress
from robotslib.course.simulators import Fate, outage_reason
from robotslib.explain.steps import describe_path
from robotslib.explain.surprises import Twist, rule_for_others, twist_of
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.patterns import encode, matches
from robotslib.robots import Robots
from robotslib.views import explanation
from robotslib.views.grids import MARKS, Grid, verdict_grid
from robotslib.views.html import template
from robotslib.views.listing import excerpt
from robotslib.views.marks import Marks

_CONTENTS = template(
    """
{% macro entry(fragment, label, mark="") %}
  <li><button type="button" data-link="{{ {"go": fragment} | tojson | forceescape }}"
    class="rl-choice"{% if fragment == current %} aria-current="page"{% endif %}>
    {{- mark }}<span>{{ label }}</span></button></li>
{% endmacro %}
<h1>How robots.txt works</h1>
<p class="rl-muted"><span>Tasks done: {{ passed }} of {{ lessons | length }} ·</span>
  <span>Predictions right: {{ right }} of {{ guessed }}</span></p>
<button type="button" class="rl-button rl-opener" popovertarget="rl-contents">All lessons</button>
<nav id="rl-contents" popover="auto" aria-label="Lessons"><ol>
{% for slug, lesson in lessons.items() %}
  {% set mark %}{% if done[slug].passed %}<b class="rl-done" role="img" aria-label="done">✓</b>
    {%- else %}<b></b>{% endif %}{% endset %}
  {{ entry(slug, loop.index ~ ". " ~ lesson.title, mark) }}
{% endfor %}
</ol><ul>
  {{ entry("results", "Your results") }}
  {{ entry("quiz", "A quiz on your own file") }}
  {{ entry("exercise", "Your trainer's exercise") }}
  {% if with_explainer %}<li><a href="../">The explainer</a></li>{% endif %}
</ul></nav>
""",
    lessons=LESSONS,
)

_TITLE = template("""
<h2 class="rl-title" tabindex="-1">{{ title }}</h2>
{% if intro %}<p class="rl-prose">{{ intro | prose }}</p>{% endif %}
""")

_STAGE = template("""
<h2 class="rl-stage">{{ title }}</h2>
{% if text %}<p class="rl-prose">{{ text | prose }}</p>{% endif %}
""")

_PROMPT = template('<p class="rl-lead">{{ question.prompt | prose }}</p>')

_OUTCOME = template("""
<p class="rl-marking rl-arriving {{ 'rl-right' if guess == answer }}" role="status" tabindex="-1">
  <b>{{ "Right" if guess == answer else "Not quite" }}: the answer is “{{ answer }}”
  {%- if guess != answer %}, and you said “{{ guess }}”{% endif %}.</b><br>{{ comment | prose }}</p>
""")

_PATTERN_TRIAL = template(
    """
{% for path in paths %}
  <div class="rl-rule">
  {% if path in matching %}
    <span class="rl-rule-name">● matches</span>{{ draw_overlay(pattern, path) }}
  {% else %}
    <span class="rl-rule-name">○ no match</span><span class="rl-piece rl-rest">{{ path }}</span>
  {% endif %}
  </div>
{% endfor %}
""",
    draw_overlay=explanation.draw_overlay,
)

_OUTAGE = template(
    """
<p class="rl-lead">After {{ count(hour, "hour") if hour < 48 else count(hour // 24, "day") }}
  of status 503</p>
{{ timeline(hour) }}
""",
    timeline=explanation.timeline,
)

_IN_OUTAGE = template("""
<div class="rl-headline rl-edge-{{ tones[why.allowed] }}">
  <p role="status">{{ badge(why.allowed) }} {{ why.bot }} may {{ "not" if not why.allowed }} crawl
    {{ url | prose }}: {{ reason | cited }}.</p>
</div>
""")

_FATE = template("""
<div class="rl-marking {{ 'rl-right' if not fate.can_be_listed }}" role="status">
  <p><b>In search:</b> {{ fate.in_search }}</p><p><b>For people:</b> {{ fate.for_people }}</p>
</div>
""")

_CELL = template("""
{{ headline }}
<details><summary>The steps for this cell</summary>{{ steps }}</details>
""")

_CLOSE = template("""
{% if lesson.afterword %}
  <h2 class="rl-stage">Publishing</h2><p class="rl-prose">{{ lesson.afterword | prose }}</p>
{% endif %}
<p class="rl-remember"><b>Remember:</b> {{ lesson.remember | prose }}</p>
""")

_NEXT = template("""
<button type="button" class="rl-button rl-primary"
  data-link="{{ {"go": fragment} | tojson | forceescape }}">Next: {{ label }}</button>
""")

_HEATMAP_KEY = template("""
<p class="rl-muted">Click a cell to see why.
{% for conduct, mark in marks %}<br>{{ mark }} {{ conduct }}{% endfor %}</p>
""")


def contents(done: Mapping[str, Progress], current: str, with_explainer: bool) -> Markup:
    return _CONTENTS(
        done=done,
        current=current,
        with_explainer=with_explainer,
        passed=sum(progress.passed for progress in done.values()),
        guessed=sum(progress.guess is not None for progress in done.values()),
        right=results.predicted_right(done),
    )


def title(title: str, intro: str = "") -> Markup:
    """A page's heading. It can take the focus, so that the keyboard starts there."""
    return _TITLE(title=title, intro=intro)


def stage(title: str, text: str = "") -> Markup:
    return _STAGE(title=title, text=text)


def file_of(question: Question) -> Markup:
    """The file, or its lines that bear on the question. Its groups would give the answer away."""
    why = question.why
    rules = [*why.matches[:8], *(miss.rule for miss in why.near_misses[:3]), rule_for_others(why)]
    rules += [lookup.would_match for lookup in why.lookups]
    lines = {rule.line for rule in rules if rule}
    lines |= {line for lookup in why.lookups for line in lookup.lines[:3]}
    return excerpt(why.robots, with_group_heads(why.robots, lines), Marks({}, [], None))


def with_group_heads(robots: Robots, lines: Set[int]) -> set[int]:
    """The lines, and the last few User-agent lines of each one's group."""
    groups = (g for g in robots.groups if any(g.first_line <= n <= g.last_line for n in lines))
    return {*lines, *(agent.number for group in groups for agent in group.agents[-4:])}


def prompt(question: Question) -> Markup:
    return _PROMPT(question=question)


def outcome(question: Question, guess: str, comment: str = "") -> Markup:
    return _OUTCOME(answer=question.answer, guess=guess, comment=comment)


def temptation(lesson: Lesson, guess: str | None) -> str:
    start = "Why it was tempting:" if guess == lesson.obvious else "Why many get it wrong:"
    return f"{start} {lesson.tempting}"


def on_others_rule(question: Question) -> str:
    """A word on the rule for another bot, which the explanation has no cause to mention."""
    why = question.why
    rule = rule_for_others(why) if twist_of(why) is Twist.OTHERS_GROUP else None
    if rule is None:
        return ""
    group = next(group for group in why.robots.groups if rule.line <= group.last_line)
    return (
        f"Line {rule.line} would match, but it stands under {quote(group.agents[-1].text)}. Such "
        f"a line names only the bot that it starts with, and {why.bot} does not read that group."
    )


def pattern_trial(typed: str, paths: Sequence[str]) -> Markup:
    pattern = encode(typed.strip().encode(errors="replace"))
    matching = [path for path in paths if pattern and matches(pattern, path)]
    return _PATTERN_TRIAL(pattern=pattern, paths=paths, matching=matching)


def outage(hour: int) -> Markup:
    return _OUTAGE(hour=hour)


def verdict_in_outage(why: Explanation, hour: int) -> Markup:
    return _IN_OUTAGE(why=why, url=describe_path(why.path), reason=outage_reason(why, hour))


def page_fate(fate: Fate) -> Markup:
    return _FATE(fate=fate)


def verdict(why: Explanation) -> Markup:
    """The verdict on the selected cell, with its steps folded away."""
    return _CELL(headline=explanation.headline(why), steps=explanation.steps(why))


def grid(matrix: Matrix, why: Explanation) -> Grid:
    """The heatmap, with only the colours in use in its legend, and short tooltips."""
    full = verdict_grid(matrix)
    in_use = {tile.key for column in full.columns for tile in column.tiles}
    columns = (
        column._replace(tiles=tuple(t._replace(tooltip=t.tooltip[:2]) for t in column.tiles))
        for column in full.columns
    )
    return full._replace(
        columns=tuple(columns),
        tooltip=full.tooltip[:2],
        legend=tuple(entry for entry in full.legend if entry[0] in in_use),
        selected=(why.bot, why.address.text),
    )


def heatmap_key(bots: Sequence[Bot]) -> Markup:
    conducts = {bot.conduct for bot in bots}
    return _HEATMAP_KEY(marks=[pair for pair in MARKS.items() if pair[0] in conducts])


def close(lesson: Lesson) -> Markup:
    following = list(LESSONS.values())[number_of(lesson) :]
    if following:
        return _CLOSE(lesson=lesson) + next_button(following[0].slug, following[0].title)
    return _CLOSE(lesson=lesson) + next_button("results", "your results")


def next_button(fragment: str, label: str) -> Markup:
    return _NEXT(fragment=fragment, label=label)
