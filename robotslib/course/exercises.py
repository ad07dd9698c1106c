"""A trainer's own task: from a file as it was, to the file as the trainer edited it."""

from collections.abc import Iterable, Sequence

from robotslib.analysis.bot_sets import by_rules, named_bots
from robotslib.app.links import without_file_logins
from robotslib.bots import DEFAULT_BOTS, Bot, find_bots
from robotslib.course.marking import mark
from robotslib.course.model import Task
from robotslib.errors import RobotsError
from robotslib.parser import SIZE_LIMIT
from robotslib.robots import Robots

MAX_GOAL_LENGTH = 2000
MAX_HINTS = 10
MAX_HINT_LENGTH = 500
MAX_URLS = 1000
MAX_BOTS = 200
_EXAMPLES = 20


def make_exercise(
    start: Robots,
    solution: Robots,
    goal: str,
    *,
    hints: Iterable[str] = (),
    urls: Iterable[str] = (),
    only_listed: bool = False,
    bots: Iterable[str | Bot] = DEFAULT_BOTS,
    is_handed_out: bool = False,
) -> Task:
    """A task that any file passes which agrees with the solution, for these bots.

    It must agree on the listed URLs and the home page, or else on every URL. Every bot that
    a file names counts too. One that `is_handed_out` opens even if its start would pass.
    """
    paths = covered_paths(solution, urls)
    start, solution = for_learners(start), for_learners(solution)
    judged = find_bots(bots)
    if only_listed and not paths:
        raise RobotsError(
            "Your list has no URL of this site. Add some, or choose every possible URL."
        )
    if not only_listed:
        paths = _changed_paths(
            start, solution, [*judged, *named_bots(start, solution)], paths[:MAX_URLS]
        )[:_EXAMPLES]
    task = Task(
        goal=_as_text(goal),
        start=start,
        solution=solution,
        hints=tuple(filter(None, map(_as_text, hints))),
        urls=tuple(paths),
        only_listed=only_listed,
        bots=judged,
    )
    _check_limits(task)
    _check_that_it_can_be_marked(task, may_be_done=is_handed_out)
    return task


def covered_paths(robots: Robots, urls: Iterable[str]) -> list[str]:
    """The paths of those URLs that the file applies to, each once."""
    matrix = robots.matrix([], urls)
    return list(dict.fromkeys(matrix.addresses[row].path for row in matrix.own_rows))


def for_learners(robots: Robots) -> Robots:
    """The file without its source or any password. It is empty where a site had none."""
    return Robots(without_file_logins(robots.content) if robots.status.is_file else b"")


def _as_text(text: str) -> str:
    return text.strip().encode(errors="replace").decode()


def _changed_paths(
    start: Robots, solution: Robots, bots: Sequence[Bot], paths: Sequence[str]
) -> list[str]:
    before, after = start.matrix(bots, paths), solution.matrix(bots, paths)
    unlike = [alike[0] for alike in by_rules(bots, start, solution).values()]
    columns = [(before.allowed(bot), after.allowed(bot)) for bot in unlike]
    return [path for row, path in enumerate(paths) if any(a[row] != b[row] for a, b in columns)]


def _check_limits(task: Task) -> None:
    if not task.goal:
        raise RobotsError("Say in words what the learner has to do.")
    if not task.bots:
        raise RobotsError("Choose at least one bot.")
    limits = (
        (len(task.goal), MAX_GOAL_LENGTH, "characters in its goal"),
        (len(task.hints), MAX_HINTS, "hints"),
        (max(map(len, task.hints), default=0), MAX_HINT_LENGTH, "characters in a hint"),
        (len(task.urls), MAX_URLS, "listed URLs"),
        (len(task.bots), MAX_BOTS, "bots"),
        (max(len(task.start.content), len(task.solution.content)), SIZE_LIMIT, "bytes in a file"),
    )
    for size, limit, what in limits:
        if size > limit:
            raise RobotsError(f"An exercise can have at most {limit:,} {what}. This has {size:,}.")


def _check_that_it_can_be_marked(task: Task, may_be_done: bool) -> None:
    at_start = mark(task, task.start)
    if at_start.passed and not may_be_done:
        scope = "none of the listed URLs" if task.only_listed else "no URL"
        raise RobotsError(
            f"There is nothing to do yet: your edit changes the verdict on {scope}. Edit the file "
            "until it is the solution."
        )
    is_settled = at_start.passed or at_start.counter_example is not None
    if not is_settled or not mark(task, task.solution).passed:
        raise RobotsError(
            "These files are too complex to compare on all URLs. Choose “only the URLs in my list”."
        )
