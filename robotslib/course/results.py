"""A learner's results, each as one line to send to the trainer."""

from collections.abc import Mapping, Sequence

from robotslib.common.wording import count, series, shorten
from robotslib.course.lessons import LESSONS, number_of
from robotslib.course.model import Lesson, Task
from robotslib.course.progress import Progress
from robotslib.course.quiz import Quiz


def predicted_right(done: Mapping[str, Progress]) -> int:
    return sum(done[slug].guess == lesson.question.answer for slug, lesson in LESSONS.items())


def course_line(done: Mapping[str, Progress]) -> str:
    """From the progress on each lesson, by its slug."""
    left = [str(number_of(lesson)) for slug, lesson in LESSONS.items() if not done[slug].passed]
    tasks = f"{len(LESSONS) - len(left)} of {len(LESSONS)} tasks done"
    if 0 < len(left) < len(LESSONS):
        tasks += f" (not {series(left, most=len(LESSONS), conjunction='or')})"
    guessed = sum(progress.guess is not None for progress in done.values())
    hints = sum(_hints_taken(lesson.task, done[slug]) for slug, lesson in LESSONS.items())
    solutions = sum(saw_solution(lesson.task, done[slug]) for slug, lesson in LESSONS.items())
    return (
        f"robots.txt course: {tasks}; {predicted_right(done)} of {guessed} predictions right; "
        f"{count(hints, 'hint')} and {count(solutions, 'solution')} looked at."
    )


def exercise_line(task: Task, progress: Progress) -> str:
    goal = shorten(" ".join(task.goal.split()), 80)
    solution = "the solution" if saw_solution(task, progress) else "no solution"
    return (
        f'robots.txt exercise "{goal}": {"done" if progress.passed else "not done"}; '
        f"{count(_hints_taken(task, progress), 'hint')} and {solution} looked at."
    )


def quiz_line(quiz: Quiz, guesses: Sequence[str | None]) -> str:
    line = f"robots.txt quiz {quiz.number} on {quiz.site}: {quiz_score(quiz, guesses)} of "
    line += f"{len(quiz.items)} right"
    if lessons := to_revisit(quiz, guesses):
        numbers = series((str(number_of(lesson)) for lesson in lessons), most=len(LESSONS))
        line += f"; {'lesson' if len(lessons) == 1 else 'lessons'} to revisit: {numbers}"
    return f"{line}."


def quiz_score(quiz: Quiz, guesses: Sequence[str | None]) -> int:
    pairs = zip(quiz.items, guesses, strict=True)
    return sum(guess == item.question.answer for item, guess in pairs)


def to_revisit(quiz: Quiz, guesses: Sequence[str | None]) -> list[Lesson]:
    pairs = zip(quiz.items, guesses, strict=True)
    missed = {item.lesson for item, guess in pairs if guess != item.question.answer}
    return [lesson for slug, lesson in LESSONS.items() if slug in missed]


def saw_solution(task: Task, progress: Progress) -> bool:
    return progress.hints > len(task.hints)


def _hints_taken(task: Task, progress: Progress) -> int:
    return min(progress.hints, len(task.hints))
