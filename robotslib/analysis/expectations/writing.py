"""Plain rules for expectations, written into the right groups of a file."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from robotslib.analysis.bot_sets import GOOGLEBOT
from robotslib.analysis.expectations.outcomes import Outcomes
from robotslib.analysis.expectations.plain_rules import NewRule, RuleWriter
from robotslib.analysis.expectations.remarks import missed_engines, on_failures, remarks_on
from robotslib.analysis.expectations.rows import Expectation, ExpectationTable, rows_of
from robotslib.analysis.fix import Fix
from robotslib.analysis.lint.damaged_lines import LINE_BREAK
from robotslib.analysis.shapes import EVERY_PATH, STEPS, UncheckedError
from robotslib.bots import ANY_OTHER, Bot
from robotslib.common.grouping import grouped
from robotslib.common.wording import count, quote, series, shorten, visible
from robotslib.edit.check import checked, require_plain_text
from robotslib.edit.lines import changed_lines
from robotslib.edit.rules import add_group, add_rules, rules_to_copy
from robotslib.errors import RobotsError
from robotslib.explain.conditions import NOT_READ
from robotslib.parser import read_line
from robotslib.readings import READINGS
from robotslib.robots import Robots, require_files
from robotslib.rulebook import Rulebook


def write_rules(
    robots: Robots,
    expected: Mapping[str, str | bool],
    bots: Iterable[str | Bot] = ("Googlebot",),
    urls: Iterable[object] = (),
    *,
    steps: int = STEPS,
) -> Fix | None:
    """Write the plain rules that an SEO would write for some expectations.

    The file's own lines stay as they are, and URLs that no expectation applies to keep their
    verdicts. Where another rule overlaps an expectation, that rule may still win, so `check` can
    fail afterwards. The fix's `notes` name every such expectation.

    Args:
        robots: The file to add rules to.
        expected: Patterns with "allowed", "blocked" or "either", as `check` takes them.
        bots: The bots that each expectation is for. Rules for Googlebot go into the group that it
            follows. Any other bot gets a group of its own, if it needs other rules.
        urls: The site's URLs. Each gets its expectation's verdict, if need be by a further rule.
        steps: The most work for checking one expectation.

    Returns:
        A `Fix`, whose `after` is the new file. None if no rule is needed.

    Raises:
        RobotsError: If an expectation can't be read, if the file is no plain robots.txt, or if no
            plain rule can mend any expectation that fails. The message gives the next step.
    """
    require_files(robots)
    return fix_for(Outcomes(robots, rows_of(robots, expected, bots), urls, steps=steps), steps)


def fix_for(outcomes: Outcomes, steps: int = STEPS) -> Fix | None:
    robots = outcomes.matrix.robots
    before = _writable(outcomes)
    if not outcomes.failing:
        return None
    paths = [outcomes.matrix.addresses[row].path for row in outcomes.matrix.own_rows]
    try:
        edited, written = _with_rules(before, outcomes.rows, paths)
    except UncheckedError:
        raise RobotsError("These expectations are too complex to write rules for.") from None
    if not written:
        raise RobotsError(" ".join(on_failures(outcomes)))
    after = Outcomes(edited, outcomes.rows, outcomes.matrix.addresses, steps=steps, most_breaches=1)
    edited = robots.with_content(checked(edited, before).content)
    remarks = remarks_on(outcomes, after, written)
    return Fix(_title(before, edited, written), robots, edited, remarks, is_exact=True)


def offers_for(outcomes: Outcomes) -> list[Fix]:
    """The rules, and then the same rules also for the search engines that those would miss."""
    fix = fix_for(outcomes)
    if fix is None:
        return []
    missed = missed_engines(fix.after, outcomes.rows)
    if not missed:
        return [fix]
    own = [each for each in outcomes.rows if each.bot == GOOGLEBOT]
    copies = [each._replace(bot=bot) for bot in dict.fromkeys(missed.values()) for each in own]
    wider = fix_for(Outcomes(fix.before, [*outcomes.rows, *copies], outcomes.matrix.addresses))
    if wider is None or wider.after == fix.after:
        return [fix]
    title = f"{wider.title}, also for {series(map(str, missed))}"
    return [fix, Fix(title, wider.before, wider.after, wider.remarks, is_exact=True)]


def _writable(outcomes: Outcomes) -> Robots:
    """The text to write into, or an error. A site that has no file starts from nothing."""
    robots = outcomes.robots
    if not robots.was_read:
        raise RobotsError(NOT_READ)
    if not robots.status.is_conclusive:
        raise RobotsError(f"With {robots.status} there is no file to write rules into.")
    for outcome in outcomes:
        if outcome.problem:
            raise RobotsError(f"Expectation on line {outcome.expected.row}: {outcome.message}")
    if not robots.status.is_file:
        return robots.with_content(b"")
    require_plain_text(robots)
    if robots.is_plainly_something_else and not robots.settings.runs:
        raise RobotsError("This text does not look like a robots.txt. Open the site's file first.")
    return robots


def _with_rules(
    robots: Robots, rows: Sequence[Expectation], paths: Sequence[str]
) -> tuple[Robots, dict[tuple[Bot, ...], list[NewRule]]]:
    """The edited file, and the new rules by the bots in whose group they stand."""
    by_bot, edited, written = grouped(rows, lambda each: each.bot), robots, {}
    # A bot comes after those whose rules it may follow, as their rules may be enough for it.
    turns = grouped(by_bot, lambda bot: (bot != ANY_OTHER, bot != GOOGLEBOT, bool(bot.fallbacks)))
    for turn in sorted(turns):
        blocks: dict[tuple[bytes, ...], tuple[list[Bot], list[NewRule]]] = {}
        for bot in turns[turn]:
            follows_star = edited.choice(bot).name in (None, "*")
            is_for_all = bot == GOOGLEBOT and follows_star and ANY_OTHER not in by_bot
            owner = ANY_OTHER if is_for_all else bot
            copied, added = _rules_for(edited, owner, ExpectationTable(by_bot[bot], robots), paths)
            if added:
                blocks.setdefault((*copied, *_lines(added)), ([], added))[0].append(owner)
        for lines, (bots, added) in blocks.items():
            names = [bot.group_names[0] for bot in bots]
            if len(bots) == 1 and edited.choice(bots[0]).name == names[0]:
                edited = add_rules(edited, lines, bots[0])
            else:
                edited = add_group(edited, names, lines)
            written[tuple(bots)] = added
    for change in changed_lines(robots.content, edited.content):
        if not change.is_added:
            raise RobotsError(
                f"The file has {quote(change.raw)}, which would cancel “Disallow: /” for Yandex. "
                "Delete that line first."
            )
    return edited, written


def _rules_for(
    robots: Robots, bot: Bot, table: ExpectationTable, paths: Sequence[str]
) -> tuple[list[bytes], list[NewRule]]:
    """The rules to copy if the bot gets a group of its own, and the new ones."""
    choice = robots.choice(bot)
    _check_order(table)
    is_new_group = choice.name != bot.group_names[0]
    blocks_all = not any(expected.allowed for expected, _ in table.rows) and any(
        expected.allowed is False and EVERY_PATH in scope.claimed for expected, scope in table.rows
    )
    has_allows = any(rule.allow for rule in choice.rulebook.in_file_order())
    if is_new_group and blocks_all and (has_allows or choice.rulebook.allows(EVERY_PATH)):
        expected = next(each for each, scope in table.rows if EVERY_PATH in scope.claimed)
        writer = RuleWriter(Rulebook(), bot.reading)
        writer.add(False, "/", "/", expected)
        return [], writer.added
    writer = RuleWriter(choice.rulebook, bot.reading)
    readings = {robots.index(each).choose(choice.name or "*").rulebook for each in READINGS}
    writer.write(table, paths, list(readings))
    _check_index_pages(writer, table, choice.rulebook)
    position = {expected: at for at, (expected, _) in enumerate(table.rows)}
    added = sorted(
        writer.added, key=lambda new: position[new.expected] if new.expected else len(position)
    )
    return rules_to_copy(choice.groups, bot) if is_new_group else [], added


def _check_order(table: ExpectationTable) -> None:
    """A single URL is checked wherever it stands, so below its pattern it contradicts that."""
    for expected, scope in table.rows:
        claims = table.claims_on(scope.claimed[0]) if scope.is_one_url else []
        first = table.rows[claims[0]][0] if claims else expected
        if expected.allowed not in (None, first.allowed):
            raise RobotsError(
                f"The expectation on line {expected.row}, {expected}, contradicts {first} on line "
                f"{first.row}. The first line that matches a URL applies, so move the exception up."
            )


def _check_index_pages(writer: RuleWriter, table: ExpectationTable, old: Rulebook) -> None:
    """To Google, allowing an index page allows its folder too, which nobody may have asked for."""
    for rule, expected in writer.added:
        folder, _, name = rule.pattern.rpartition("/")
        if expected and rule.allow and name.startswith("index.htm"):
            path = f"{folder}/"
            if not old.allows(path) and not table.positions(path):
                raise RobotsError(
                    f"The expectation on line {expected.row}, {expected}, would also allow "
                    f"{quote(path)} for Google. If that is fine, add {quote(f'{path} allowed')}."
                )


def _lines(added: Sequence[NewRule]) -> Iterator[bytes]:
    for comment, rules in grouped(added, lambda new: _comment(new.expected)).items():
        # A line break in a comment, even one that is written out, could start a rule.
        text = visible(" ".join(shorten(comment, 300).split())).encode(errors="replace")
        yield b"# " + LINE_BREAK.sub(b" ", text)
        yield from (str(new.rule).encode() for new in rules)


def _comment(expected: Expectation | None) -> str:
    if expected is None:
        return "These folders stay blocked, in spite of the Allow rules above"
    return expected.note or f"{expected.pattern} is {expected.verdict}"


def _title(before: Robots, edited: Robots, written: Mapping[tuple[Bot, ...], list[NewRule]]) -> str:
    """The rules are counted in the file, as bots with other settings can't share a group."""
    own = {str(new.rule) for added in written.values() for new in added}
    changes = changed_lines(before.content, edited.content)
    lines = [
        line for change in changes if (line := read_line(0, change.raw)).is_rule and line.value
    ]
    new = sum(line.text in own for line in lines)
    copied = f", and copy {count(len(lines) - new, 'rule')}" if len(lines) > new else ""
    return f"Write {count(new, 'rule')}{copied}"
