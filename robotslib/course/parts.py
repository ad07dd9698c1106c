"""The course's views, put together with marimo's controls."""

from collections.abc import Callable
from functools import partial

from markupsafe import Markup

from robotslib.app import hosting
from robotslib.app import scenario as scenarios
from robotslib.app.layout import Box, Part, button, copy_box, row
from robotslib.app.widgets.editor import Editor
from robotslib.bots import DEFAULT_BOTS, Bot, find_bots
from robotslib.course import views as lessons
from robotslib.course.learner import Page, Screen
from robotslib.course.lessons import number_of, topics_reached
from robotslib.course.marking import Marking
from robotslib.course.model import Lesson, Question, Task
from robotslib.course.quiz import Quiz
from robotslib.explanation import Explanation
from robotslib.matrix import Matrix
from robotslib.robots import Robots
from robotslib.views import grids
from robotslib.views.marks import Marks, marks_of, plain_marks

_LINE_HEIGHT = 20
_SCREENS = {
    Screen.RESULTS: ("Your results", ""),
    Screen.QUIZ: (
        "A quiz on your own file",
        "Fetch or upload a robots.txt, and we ask the questions on it that people most often get "
        "wrong.",
    ),
    Screen.EXERCISE: (
        "Your trainer's exercise",
        "Open the link or the file that your trainer sent. A trainer makes one in the explainer, "
        "by editing a file until it is the solution.",
    ),
}


def heading(page: Page) -> Markup:
    if isinstance(page, Lesson):
        words = (f"{number_of(page)}. {page.title}", page.intro)
    elif isinstance(page, Task):
        words = ("Your trainer's exercise", "")
    elif isinstance(page, Quiz):
        words = (f"A quiz on the robots.txt of {page.site}", "")
    else:
        words = _SCREENS[page]
    return lessons.title(*words)


def question(
    asked: Question,
    guess: str | None,
    on_guess: Callable[[str], None],
    comment: str = "",
    then: Part = None,
) -> Box:
    """A file and a question on it: with the choices, or once guessed, with the answer."""
    if guess is None:
        reply = row(*(button(choice, partial(on_guess, choice)) for choice in asked.choices))
    else:
        reply = Box("", lessons.outcome(asked, guess, comment), then)
    return Box("rl-pair rl-question", lessons.file_of(asked), Box("", lessons.prompt(asked), reply))


def sized(editor: Editor, *files: Robots) -> Box:
    """An editor with room for the longest of the files, and for a few lines more."""
    lines = min(max(len(file.lines) for file in files) + 4, 20)
    height = f'style="--editor-height: {lines * _LINE_HEIGHT + 10}px"'
    return Box("", editor.view, attributes=height)


def neighbour(grid: grids.Grid, arrow: str) -> tuple[Bot, str]:
    """The cell that an arrow key leads to."""
    bot, url = grid.selected or (grid.bots[0], grid.rows[0])
    position = grid.rows.index(url) if url in grid.rows else 0
    bot, position = grids.neighbour(grid.bots, bot, position, len(grid.rows), arrow)
    return bot, grid.rows[position]


def explainer_link(played: Robots, matrix: Matrix, why: Explanation) -> Markup:
    """A link that shows the same verdicts in the explainer, if there is one that would."""
    in_force = matrix.robots
    if not hosting.settings.serves_both or in_force.content != played.content:
        return Markup()
    scenario = scenarios.Scenario(
        draft=played,
        loaded=played,
        error=None if in_force.status.is_file else in_force,
        typed="\n".join(matrix.urls),
        bots=find_bots([*DEFAULT_BOTS, *matrix.bots]),
        selected=(why.bot, why.address.text),
    )
    link = Markup('<p><a href="../#s={}" target="_blank">Open in the explainer</a></p>')
    return link.format(scenarios.pack_for_link(scenario))


def task_marks(page: Lesson | Task, attempt: Robots, marking: Marking) -> Marks:
    """The lines of an attempt that bear on its counter-example."""
    why = marking.counter_example
    if why is None:
        return plain_marks(attempt)
    return marks_of(why.limited_to(topics_reached(page)) if isinstance(page, Lesson) else why)


def to_send(line: str) -> Box:
    label = "Your results in one line"
    return Box(
        "rl-to-send", Box("", f"{label}, to send to your trainer:"), row(copy_box(label, line))
    )
