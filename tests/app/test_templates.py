"""The course's templates use their page by name, which mypy can't check. No other template may."""

import pytest
from jinja2 import Environment, nodes

from robotslib.course.teaching import Teaching
from tests.serving import ROOT

TEMPLATES = sorted((ROOT / "robotslib").rglob("templates/*.html"))


def names_in(node):
    """`activity.lesson.toy` gives those three words."""
    if isinstance(node, nodes.Getattr):
        return [*names_in(node.node), node.attr]
    return [node.name if isinstance(node, nodes.Name) else ""]


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda path: path.name)
def test_every_name_that_a_template_calls_is_there(profile, template):
    explainer, course = profile.explainer().page, profile.course("#prefix")
    roots = {"learner": [course.page], "activity": [course["activity"]]}
    roots["teaching"] = [Teaching(explainer)]
    assert all(len(line) <= 120 for line in template.read_text("utf-8").splitlines())
    for node in Environment().parse(template.read_text("utf-8")).find_all(nodes.Getattr):
        root, *attributes = names_in(node)
        assert root not in roots or "course" in template.parts
        for value in roots.get(root, []):
            for attribute in attributes:
                assert value is None or hasattr(value, attribute), f"line {node.lineno}"
                value = getattr(value, attribute, None)
