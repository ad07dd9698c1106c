import pytest
from hypothesis import given
from hypothesis import strategies as st

from robotslib.parser import LINE_LIMIT, SIZE_LIMIT, Rule
from robotslib.patterns import overlay
from robotslib.rulebook import _WORST, _rank, precedence
from tests import naive
from tests.files import for_all, lines, rule_lines

paths = st.text("ab/$*?", max_size=8).map("/{}".format)
wild_rules = st.builds(
    "{}llow: {}".format, st.sampled_from(["A", "Disa"]), st.text("ab/*$", max_size=7)
)


@given(st.lists(rule_lines | wild_rules, max_size=14), st.lists(paths, min_size=1, max_size=10))
def test_every_way_of_asking_agrees_with_the_naive_matcher(rules, urls):
    robots = for_all(*rules)
    triples = [(n, rule[0] == "A", rule.partition(": ")[2]) for n, rule in enumerate(rules, 2)]
    column = robots.matrix(["Googlebot"], urls).allowed("Googlebot")
    for url, in_matrix in zip(urls, column, strict=True):
        expected, why = naive.winner(triples, url), robots.explain("Googlebot", url)
        assert (why.winner and why.winner[:3]) == expected
        assert in_matrix is why.allowed is robots.allowed("Googlebot", url)
        assert in_matrix is (expected is None or expected[1])
        assert why.matches[:1] == ((why.winner,) if expected else ())
        matching = {line for line, _, pattern in triples if pattern and naive.matches(pattern, url)}
        assert {rule.line for rule in why.matches} == matching
        for rule in why.matches:
            pieces = overlay(rule.pattern, url)
            assert "".join(piece.path for piece in pieces) == url
            assert "".join(piece.pattern for piece in pieces) == rule.pattern


def test_the_rank_puts_rules_in_the_order_of_precedence():
    rules = [
        Rule(line, allow, "*" * size, uncounted=uncounted)
        for line in (1, 2, SIZE_LIMIT - 1, SIZE_LIMIT)
        for allow in (True, False)
        for size, uncounted in ((1, 1), (1, 0), (2, 0), (4, 1), (3 * LINE_LIMIT, 0))
    ]
    assert sorted(rules, key=_rank) == sorted(rules, key=precedence)
    assert len(set(map(_rank, rules))) == len(rules)
    assert max(map(_rank, rules)) < _WORST


@given(st.lists(rule_lines, max_size=8), paths, st.randoms())
def test_reordering_rules_changes_no_verdict(rules, path, random):
    shuffled = random.sample(rules, len(rules))
    assert for_all(*rules).allowed("Bot", path) == for_all(*shuffled).allowed("Bot", path)


@pytest.mark.parametrize(
    ("rules", "path", "line", "length"),
    [
        (["Allow: /", "Disallow: /*"], "/a", 3, 2),
        (["Disallow: /a", "Allow: /a"], "/a", 3, 2),
        (["Disallow: /a*", "Disallow: /*a"], "/a", 2, 3),
        (["Disallow: /ü", "Allow: /%c3%b"], "/ü", 2, 7),
        (["Disallow: /%c3%bc"], "/ü", 2, 7),
        (["Disallow: /d/", "Allow: /d/index.html"], "/d/", 3, 4),
        (["Disallow: /d/", "Allow: /d/index.htm"], "/d/a", 2, 3),
        (["Allow: /d/", "Disallow: /d/index.html"], "/d/", 2, 3),
        (["Disallow: /a$b"], "/a$b", 2, 4),
        (["Disallow: /*ab$"], "/abab", 2, 5),
    ],
)
def test_the_winner_and_its_length(rules, path, line, length):
    winner = for_all(*rules).explain("Googlebot", path).winner
    assert (winner.line, winner.length) == (line, length)


@pytest.mark.parametrize(
    ("pattern", "path"),
    [
        ("/a b", "/a b"),
        ("/%7E", "/~"),
        ("/a%2Fb", "/a/b"),
        ("/A", "/a"),
        ("/a*a$", "/a"),
        ("$", "/"),
    ],
)
def test_nothing_is_decoded_or_folded(pattern, path):
    assert for_all(f"Disallow: {pattern}").allowed("Googlebot", path)


def test_heads_that_nest_deeply_need_no_recursion():
    robots = for_all(*(f"Disallow: /{'a' * size}" for size in range(990)))
    assert robots.explain("Googlebot", "/" + "a" * 2000).winner.length == 990


def test_many_stars_do_not_backtrack():
    assert for_all("Disallow: /" + "*a" * 2000 + "b").allowed("Googlebot", "/" + "a" * 16_000)


@pytest.mark.parametrize(
    ("bot", "blocked"),
    [
        ("Googlebot", {"/g", "/merged"}),
        ("Googlebot-Image", {"/g", "/merged"}),
        ("Applebot", {"/g", "/merged"}),
        ("Googlebot-News", set()),
        ("YandexBot", {"/y"}),
        ("YandexImages", {"/y"}),
        ("YandexMobileBot", set()),
        ("YandexAdditionalBot", set()),
        ("APIs-Google", set()),
        ("Screaming Frog SEO Spider", {"/g", "/merged"}),
        ("Google-Extended", {"/all"}),
        ("Applebot-Extended", {"/all"}),
        ("GoogleOther", {"/all"}),
        ("SomeBot", {"/all"}),
        ("*", {"/all"}),
        ("AdsBot-Google", set()),
        ("__usage_ai-training", set()),
    ],
)
def test_choosing_the_group(bot, blocked):
    robots = lines(
        *("User-agent: *", "Disallow: /all", "User-agent: Googlebot", "Disallow: /g"),
        *("User-agent: Googlebot-News", "Disallow:", "User-agent: Yandex", "Disallow: /y"),
        *("User-agent: googlebot", "Disallow: /merged"),
    )
    assert {p for p in ("/all", "/g", "/merged", "/y") if not robots.allowed(bot, p)} == blocked
