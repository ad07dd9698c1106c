"""How a learner did: on a task, in a quiz, and in the whole course."""

from collections.abc import Mapping, Sequence
from itertools import islice, pairwise

from markupsafe import Markup

from robotslib.analysis.lint.findings import Finding
from robotslib.course.lessons import LESSONS, number_of
from robotslib.course.marking import Marking
from robotslib.course.model import Lesson, Task
from robotslib.course.progress import Progress
from robotslib.course.views import with_group_heads
from robotslib.views.html import template
from robotslib.views.listing import excerpt
from robotslib.views.marks import plain_marks

_MOST_LINES = 200

_GOAL = template("""
<p class="rl-prose rl-goal">{{ task.goal | prose }}</p>
<p class="rl-prose rl-muted">Edit the file. It is marked as you type.
{% if task.only_listed %}
  It is judged on the home page and on the URLs listed here.
{% else %}
  Whatever the goal does not mention has to stay as it is.
{% endif %}
{% if task.bots and not task.bots[6:] %}
  It is judged for {{ task.bots | map("string") | series }}.
{% endif %}
{% if task.free %}
  Either way is fine: {{ task.free | prose }}.
{% endif %}
</p>
{% if task.only_listed %}
  <details><summary>{{ count(task.urls | length, "listed URL") }}</summary>
<pre>{{ task.urls | map("visible") | map("shorten", 200) | join("\n") }}</pre></details>
{% endif %}
""")

_MARKING = template("""
<div class="rl-marking rl-result {{ 'rl-right' if marking.passed }}" role="status">
  <p><b>{{ "✓" if marking.passed }} {{ marking.message | prose }}</b></p>
  {% if marking.cause %}<p>{{ marking.cause | prose }}</p>{% endif %}
  {% for slip in marking.slips[:3] %}
    <p>{{ "But take care:" if marking.passed else "Also:" }} {{ slip | prose }}</p>
  {% endfor %}
</div>
{% if was_passed and not marking.passed %}
  <p class="rl-muted">You have done this task before, and that still counts.</p>
{% endif %}
""")

_HINTS = template("""
{% for hint in task.hints[:asked] %}<p><b>Hint {{ loop.index }}:</b> {{ hint | prose }}</p>
{% endfor %}
{% if solution %}<h4>One solution</h4>{{ solution }}{% endif %}
""")

_MISTAKES = template("""
<h2 class="rl-stage">The {{ mistakes | length }} mistakes</h2>
<ol class="rl-prose rl-numbered">
{% for mistake in mistakes %}<li>{{ mistake | prose }}</li>{% endfor %}
</ol>
""")

_TABLE = template(
    """
<table><thead><tr><th>Lesson</th><th>Prediction</th><th>Task</th></tr></thead><tbody>
{% for slug, lesson in lessons.items() %}
  {% set guess = done[slug].guess %}
  <tr><td>{{ link(loop.index ~ ". " ~ lesson.title, go=slug) }}</td>
    <td>{{ "–" if not guess else "✓ right" if guess == lesson.question.answer else "✕ wrong" }}</td>
    <td>{{ "✓ done" if done[slug].passed else "–" }}</td></tr>
{% endfor %}
</tbody></table>
""",
    lessons=LESSONS,
)

_TO_REVISIT = template(
    """
{% if lessons %}<div class="rl-row">Lessons to revisit:
{% for lesson in lessons %}{{ link(number_of(lesson) ~ ". " ~ lesson.title, go=lesson.slug) }}
{% endfor %}
</div>{% endif %}
""",
    number_of=number_of,
)

_NO_QUIZ = template("""
<p class="rl-marking">We can't make a quiz from this file. It takes URLs that are allowed and URLs
  that are blocked, and we found only one kind.
  {% for finding in findings[:1] %}{{ finding.message | prose }}{% endfor %}</p>
""")


def goal(task: Task) -> Markup:
    return _GOAL(task=task)


def reply(marking: Marking, was_passed: bool) -> Markup:
    return _MARKING(marking=marking, was_passed=was_passed)


def hints(task: Task, asked: int) -> Markup:
    """The hints that were asked for, and after the last, the solution."""
    solution = Markup()
    if asked > len(task.hints):
        solution = _solution(task)
    return _HINTS(task=task, asked=asked, solution=solution)


def _solution(task: Task) -> Markup:
    """Of a long file, the places where it differs from the start."""
    known = {(above.raw, line.raw) for above, line in pairwise(task.start.lines)}
    pairs = pairwise(task.solution.lines)
    new = (line.number for above, line in pairs if (above.raw, line.raw) not in known)
    changed = set(islice(new, _MOST_LINES))
    lines = with_group_heads(task.solution, changed)
    return excerpt(task.solution, lines, plain_marks(task.solution))


def mistakes(lesson: Lesson) -> Markup:
    return _MISTAKES(mistakes=lesson.mistakes)


def course_table(done: Mapping[str, Progress]) -> Markup:
    return _TABLE(done=done)


def to_revisit(lessons: Sequence[Lesson]) -> Markup:
    return _TO_REVISIT(lessons=lessons)


def no_quiz(findings: Sequence[Finding]) -> Markup:
    """With the file's gravest problem, which may be why."""
    return _NO_QUIZ(findings=findings)
