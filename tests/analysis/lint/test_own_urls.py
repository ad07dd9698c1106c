from hypothesis import given
from hypothesis import strategies as st

from robotslib.analysis.lint.own_urls import OwnUrls
from robotslib.patterns import matches

paths = st.lists(st.text("aAb/", max_size=4).map("/{}".format), max_size=8)
patterns = st.lists(st.text("aAb*$", max_size=3).map("/{}".format), max_size=4)


@given(paths, patterns, patterns)
def test_later_questions_are_answered_as_well_as_the_first(paths, first, later):
    own = OwnUrls(paths)
    own.matching(first)
    own.missed_by_case(first)
    matching = own.matching(later)
    for pattern in later:
        assert matching[pattern] == [path for path in paths if matches(pattern, path)]
    assert own.missed_by_case(later) == [
        path
        for path in paths
        if any(matches(p.lower(), path.lower()) and not matches(p, path) for p in first + later)
    ]
