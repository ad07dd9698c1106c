"""The plainest possible matcher, as an oracle for the indexed one."""

from functools import cache


def matches(pattern, path):
    @cache
    def rest_matches(i, j):
        if i == len(pattern):
            return True
        if pattern[i:] == "$":
            return j == len(path)
        if pattern[i] == "*":
            return rest_matches(i + 1, j) or (j < len(path) and rest_matches(i, j + 1))
        return path[j : j + 1] == pattern[i] and rest_matches(i + 1, j + 1)

    return rest_matches(0, 0)


def winner(rules, path):
    """The deciding one of `(line, allow, pattern)` triples, or None."""
    matching = [rule for rule in rules if rule[2] and matches(rule[2], path)]
    return max(matching, key=lambda rule: (len(rule[2]), rule[1], -rule[0]), default=None)
