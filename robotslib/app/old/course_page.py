"""The course's page, from top to bottom: predict, see why, play, a task, and the quiz."""

from markupsafe import Markup

from robotslib.app import hosting
from robotslib.app.old import furniture
from robotslib.app.old.classroom import Classroom
from robotslib.bots import DEFAULT_BOTS, find_bot
from robotslib.course.lessons import LESSONS
from robotslib.course.model import Question, Toy
from robotslib.course.simulators import fate
from robotslib.patterns import encode, matches
from robotslib.sources.scenarios import Scenario, pack
from robotslib.views import explanation, heatmaps
from robotslib.views.html import template
from robotslib.views.listing import listing, plain_listing

_SHARED = {
    "lessons": LESSONS,
    "slugs": list(LESSONS),
    "notice": furniture.notice,
    "field": furniture.field,
    "upload": furniture.upload,
    "explanation": explanation,
}

_CONTENTS = template(
    """
<header class="rl-toolbar"><h1>How robots.txt matching works</h1>
  <span class="rl-muted">Predictions right: {{ room.score }} of {{ guessed }} ·
    Tasks done: {{ passed | length }} of {{ lessons | length }}</span>
  {% if with_explainer %}<a class="rl-button" href="../">The explainer</a>{% endif %}
</header>
<nav class="rl-contents" aria-label="Lessons">
{% for slug, lesson in lessons.items() %}
  <button type="button" class="rl-button" {{ does("visit", slug) }} title="{{ lesson.title }}"
    aria-label="Lesson {{ loop.index }}: {{ lesson.title }}{{ ', done' if slug in passed }}"
    aria-pressed="{{ (slug == room.slug and not room.in_quiz) | lower }}">
    {{- loop.index }}{{ " ✓" if slug in passed }}</button>
{% endfor %}
  {{ button("Quiz on your own file", "visit", "quiz", pressed=room.in_quiz) }}
  <details class="rl-menu rl-closing"><summary class="rl-button rl-link">Start over</summary><ul>
    <li>{{ button("Erase my progress", "start_over") }}</li></ul></details>
</nav>
<div class="rl-spaced">{{ notice(room, "top") }}</div>
""",
    **_SHARED,
)

_QUESTION = template("""
<div class="rl-question">{{ file }}<div>
  <p class="rl-lead">{{ question.prompt | prose }}</p>
  <div class="rl-row {{ 'rl-answered' if guess }}">{% for choice in question.choices %}
    {{ button(choice, action, choice, pressed=choice == guess) }}
  {% endfor %}</div>
  <div role="status">{% if guess %}
    <p class="rl-marking {{ 'rl-right' if guess == question.answer }}">
      <b>{{ "Right." if guess == question.answer else "Not quite." }}
        The answer is: {{ question.answer | lower }}.</b> {{ comment | prose }}</p>
    {{ button("Next", "quiz_next", look="rl-primary") if action == "quiz_guess" }}
  {% endif %}</div>
</div></div>
""")

_PREDICT = template(
    """
<h2 class="rl-title">{{ slugs.index(lesson.slug) + 1 }}. {{ lesson.title }}</h2>
<p class="rl-prose">{{ lesson.intro | prose }}</p>
{{ question }}
{% if answered %}
  <h2 class="rl-stage">Why</h2>
  <p class="rl-prose rl-spaced">{{ lesson.idea | prose }}</p>
  {{ explanation.explanation(lesson.question.why) }}
  <h2 class="rl-stage">Play</h2>
  <p class="rl-prose rl-spaced">{{ lesson.play | prose }}</p>
{% endif %}
""",
    **_SHARED,
)

_PLAY_BUTTONS = template(
    """
<div class="rl-row rl-spaced">
  {{ button("Reorder the rules", "reorder", look="rl-primary") if shuffles }}
  {{ button("Reset", "replay") }}
  {{ field("A URL to try", "/your/own/url", "Try it", "try_url", reset=true) }}
  {% if link %}<a href="{{ link }}" target="_blank">Open in the explainer</a>{% endif %}
</div>
{{ notice(room, "play") }}
{{ explanation.headline(why) }}
<details><summary>The steps for this cell</summary>{{ explanation.steps(why) }}</details>
""",
    **_SHARED,
)

_PLAYGROUND = template(
    """
<div class="rl-spaced">
{% for url in urls %}
  <div class="rl-rule"><span class="rl-rule-name">
    {{- "● matches" if url in matching else "○ no match" }}</span>
    {% if url in matching %}{{ explanation.draw_overlay(pattern, url) }}
    {% else %}<span class="rl-piece rl-rest">{{ url }}</span>{% endif %}</div>
{% endfor %}
</div>
<p class="rl-spaced">Now try your pattern as a rule in the file.</p>
""",
    **_SHARED,
)

_OUTAGE = template(
    """
<p class="rl-lead">{{ count(hour, "hour") if hour < 48 else count(hour // 24, "day") }} in</p>
<div class="rl-spaced">{{ explanation.timeline(hour) }}</div>
""",
    **_SHARED,
)

_FATE = template("""
<div class="rl-row" role="group" aria-label="Facts about the page">
{% for fact, label, is_so in facts %}
  {{ button(("☑ " if is_so else "☐ ") ~ label, "switch", fact, pressed=is_so) }}
{% endfor %}
</div>
<div class="rl-marking {{ 'rl-right' if not fate.can_be_listed }}" role="status">
  <p><b>In search:</b> {{ fate.in_search }}</p><p><b>For people:</b> {{ fate.for_people }}</p></div>
""")

_TASK = template("""
<h2 class="rl-stage">Your task</h2>
<p class="rl-prose rl-spaced">{{ task.goal | prose }} It is marked as you type.</p>
""")

_MARKING = template(
    """
{% set task, shown = room.lesson.task, room.here.hints %}
{{ notice(room, "task") }}
<p class="rl-marking {{ 'rl-right' if marking.passed }}" role="status">
  <b>{{ marking.message | prose }}</b>
  {% if marking.counter_example %}<br>The reason:
    {{ marking.counter_example.reason }}.{% endif %}</p>
{% for hint in task.hints[:shown] %}<p>Hint {{ loop.index }}: {{ hint | prose }}</p>{% endfor %}
{% if shown > task.hints | length %}<h4>One solution</h4>{{ solution }}{% endif %}
<div class="rl-row rl-spaced">
  {% if shown <= task.hints | length %}
    {{ button("Give me a hint" if shown < task.hints | length else "Show a solution", "hint") }}
  {% endif %}
  {{ button("Start the task again", "restart_task", look="rl-link") }}
</div>
""",
    **_SHARED,
)

_FAREWELL = template(
    """
{% if lesson.afterword %}
  <h2 class="rl-stage">Publishing</h2><p class="rl-prose">{{ lesson.afterword | prose }}</p>
{% endif %}
<p class="rl-remember"><b>Remember:</b> {{ lesson.remember | prose }}</p>
{% set following = slugs[slugs.index(lesson.slug) + 1:] %}
{% if following %}
  {{ button("Next: " ~ lessons[following[0]].title, "visit", following[0],
    look="rl-primary rl-to-top") }}
{% else %}{{ button("Next: a quiz on your own file", "visit", "quiz",
  look="rl-primary rl-to-top") }}
{% endif %}
""",
    **_SHARED,
)

_QUIZ = template(
    """
<h2 class="rl-title">A quiz on your own file</h2>
<div class="rl-row rl-spaced">
  {{ field("Site to fetch", "example.com", "Fetch", "quiz_fetch") }}
  {{ upload("Upload a robots.txt", "quiz_upload", "top") }}
  {% if quiz and quiz.items %}
    {{ field("Quiz number", "This is quiz number " ~ quiz.seed, "Other questions", "quiz_seed",
      reset=true) }}
    {{ button("Link for the room", "quiz_share") }}
  {% endif %}
</div>
{% if not quiz %}
  <p class="rl-prose">
    Give a file, and we ask the questions on it that people most often get wrong.
  </p>
{% elif not quiz.items %}
  <p class="rl-marking rl-right">There is nothing tricky in this file: no competing rules, no
    ignored groups and no near misses. {{ quiz.robots.misformat.message | prose
      if quiz.robots.misformat }}</p>
{% elif question %}
  <h2 class="rl-stage">Question {{ quiz.at + 1 }} of {{ quiz.items | length }}</h2>
  {{ question }}
  {% if quiz.guesses[quiz.at:] %}
    {{ explanation.explanation(quiz.items[quiz.at].question.why) }}
  {% endif %}
{% else %}
  <h2 class="rl-stage">You got {{ quiz.items | length - quiz.missed | length }} of
    {{ quiz.items | length }} right.</h2>
  {% if quiz.missed %}<p>Lessons to revisit:</p>{% endif %}
  <div class="rl-row rl-spaced">
  {% for slug in slugs if slug in quiz.missed | map(attribute="lesson") %}
    {{ button((slugs.index(slug) + 1) ~ ". " ~ lessons[slug].title, "visit", slug) }}
  {% endfor %}
  {{ button("Take it again", "quiz_seed", quiz.seed | string, look="rl-link") }}</div>
{% endif %}
""",
    **_SHARED,
)


def contents(room: Classroom) -> Markup:
    return _CONTENTS(
        room=room,
        guessed=sum(bool(progress.guess) for progress in room.progress.values()),
        passed=[slug for slug, progress in room.progress.items() if progress.passed],
        with_explainer=hosting.settings.serves_both,
    )


def _question(question: Question, guess: str | None, action: str, comment: str = "") -> Markup:
    file = listing(question.why, reached=0)
    return _QUESTION(question=question, file=file, guess=guess, action=action, comment=comment)


def predict(room: Classroom) -> Markup:
    """The question and, once it is answered, the reasons."""
    lesson, guess = room.lesson, room.here.guess
    opening = "Why it was tempting:" if guess == lesson.obvious else "Why many get it wrong:"
    comment = f"{opening} {lesson.tempting}"
    question = _question(lesson.question, guess, "guess", comment)
    return _PREDICT(lesson=lesson, question=question, answered=bool(guess))


def play_grid(room: Classroom) -> heatmaps.Grid | None:
    if not room.unlocked:
        return None
    matrix = room.in_force.matrix(room.lesson.bots, room.urls)
    return heatmaps.verdict_grid(matrix)._replace(selected=room.selected)


def play_answer(room: Classroom) -> Markup:
    """The buttons under the live file, and the verdict on the selected cell."""
    link = None
    if hosting.settings.serves_both:
        bots = tuple(dict.fromkeys([*DEFAULT_BOTS, *map(find_bot, room.lesson.bots)]))
        robots, typed = room.playing, "\n".join(room.urls)
        scenario = Scenario(
            draft=robots, loaded=robots, typed=typed, bots=bots, selected=room.selected
        )
        link = f"../#s={pack(scenario)}"
    why, shuffles = room.in_force.explain(*room.selected), room.lesson.toy is Toy.SHUFFLE
    return _PLAY_BUTTONS(room=room, why=why, link=link, shuffles=shuffles)


def toy(room: Classroom, pattern: str) -> Markup:
    """What the lesson's toy shows, if it has one."""
    match room.unlocked and room.lesson.toy:
        case Toy.PATTERNS:
            return _playground(room, encode(pattern.strip().encode(errors="replace")))
        case Toy.OUTAGE:
            return _OUTAGE(hour=room.hour)
        case Toy.INDEXING:
            return _indexing(room)
    return Markup()


def _playground(room: Classroom, pattern: str) -> Markup:
    paths = [room.playing.address(url).path for url in room.urls]
    matching = [path for path in paths if pattern and matches(pattern, path)]
    return _PLAYGROUND(pattern=pattern, urls=paths, matching=matching)


def _indexing(room: Classroom) -> Markup:
    question, page = room.lesson.question, room.page
    crawlable = room.playing.allowed(question.bot, question.url)
    facts = (
        ("blocked", "Blocked in robots.txt", not crawlable),
        ("noindex", "Has a noindex", page.noindex),
        ("linked", "Linked from elsewhere", page.linked),
        ("password", "Behind a password", page.password),
    )
    return _FATE(facts=facts, fate=fate(crawlable, page))


def task(room: Classroom) -> Markup:
    return _TASK(task=room.lesson.task)


def marking(room: Classroom) -> Markup:
    solution = plain_listing(room.lesson.task.solution)
    return _MARKING(room=room, marking=room.marking, solution=solution)


def farewell(room: Classroom) -> Markup:
    return _FAREWELL(lesson=room.lesson)


def quiz(room: Classroom) -> Markup:
    quiz, question = room.quiz, None
    if quiz and quiz.at < len(quiz.items):
        guess = next(iter(quiz.guesses[quiz.at :]), None)
        question = _question(quiz.items[quiz.at].question, guess, "quiz_guess")
    return _QUIZ(quiz=quiz, question=question)
