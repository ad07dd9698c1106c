import pytest

from robotslib.analysis.phrases import in_words


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("*", "the whole site"),
        ("/*", "the whole site"),
        ("/$", "the home page"),
        ("/cart/*", "the folder “/cart/”"),
        ("/cart*$", "URLs that start with “/cart”"),
        ("/cart$", "the URL “/cart”"),
        ("/*.js$", "URLs that end in “.js”"),
    ],
)
def test_a_simple_pattern_in_words(pattern, words):
    assert in_words(pattern) == words


@pytest.mark.parametrize("pattern", ["/*?sort=", "*/cart", "/*/cart", "/*.js", "/a/*?*b=*c$"])
def test_any_other_pattern_is_quoted_as_it_is_written(pattern):
    assert in_words(pattern) == f"URLs that match “{pattern}”"
