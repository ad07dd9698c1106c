"""The plainest possible reader and matcher, as an oracle. It shares no code with the library."""

import re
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


def length(pattern, yandex=False):
    return len(re.sub(r"\*|\$$", "", pattern) if yandex else pattern)


def winner(rules, path, yandex=False):
    """The deciding one of `(line, allow, pattern)` triples, or None."""
    matching = [rule for rule in rules if rule[2] and matches(rule[2], path)]
    return max(
        matching, key=lambda rule: (length(rule[2], yandex), rule[1], -rule[0]), default=None
    )


def key_and_value(line, yandex):
    line = line.split("#")[0].strip()
    if ":" in line:
        key, value = (part.strip() for part in line.split(":", 1))
    elif len(line.split()) == 2 and not yandex:
        key, value = line.split()
    else:
        return None, None
    spellings = {
        "user-agent": "user[- ]?agent",
        "allow": "allow",
        "disallow": "diss?all?ow|diasllow|disallaw",
    }
    for proper, lenient in spellings.items():
        if key.lower() == proper if yandex else re.match(lenient, key.lower()):
            return proper, value
    return ("other", value) if key and ":" in line else (None, None)


def names(value, name, yandex):
    if yandex:
        return value.lower() == name.lower()
    ending = r"(\s|$)" if name == "*" else "(?![a-z_-])"
    return bool(re.match(re.escape(name) + ending, value, re.IGNORECASE))


def rules_for(text, group_names, yandex=False, bing=False):
    """The triples that a bot with these group names follows, in an ASCII file without escapes."""
    groups, names_ended = [], True
    for number, line in enumerate(text.split("\n"), 1):
        key, value = key_and_value(line, yandex)
        if key == "user-agent":
            if names_ended:
                groups.append(([], []))
            groups[-1][0].append(value)
            names_ended = False
        elif key == "other":
            names_ended = names_ended or bing
        elif key and groups:
            names_ended, rules = True, groups[-1][1]
            rules.append((number, key == "allow", value))
            if yandex and key == "disallow" and not value:
                rules.append((number, True, "/"))
            index = re.fullmatch(r"(.*/)index\.htm[^/]*", value)
            if index and key == "allow" and not yandex:
                rules.append((number, True, f"{index[1]}$"))
    for name in group_names:
        chosen = [rules for agents, rules in groups if any(names(a, name, yandex) for a in agents)]
        if chosen:
            return [rule for rules in chosen for rule in rules]
    return []


def allowed(text, group_names, path, yandex=False, bing=False):
    deciding = winner(rules_for(text, group_names, yandex, bing), path, yandex)
    return deciding is None or deciding[1]


def reading_of(bot):
    """The keywords for a `Bot`, as in `allowed(text, bot.group_names, path, **reading_of(bot))`."""
    return {"yandex": bot.reading.name == "Yandex", "bing": bot.reading.name == "Bing"}
