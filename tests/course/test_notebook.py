import robotslib
from notebooks.lessons import app
from robotslib.course.lessons import LESSONS


def test_the_marking_follows_the_attempt():
    task = LESSONS["prefix"].task
    for rule, passed in {"/cart/": True, "/cart": False}.items():
        attempt = robotslib.parse(f"User-agent: *\nDisallow: {rule}")
        _, values = app.run(defs={"task": task, "attempt": attempt})
        assert values["marking"].passed is passed
