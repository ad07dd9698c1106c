"""Changing some lines of a file while every other line keeps its bytes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from robotslib.common.wording import capitalised, count, on_lines
from robotslib.errors import RobotsError
from robotslib.parser import Line, split_mark

Rewrites = Mapping[int, Sequence[bytes]]
"""For each line number, the lines that take its place: none deletes it, several insert."""


def rewrite(content: bytes, rewrites: Rewrites) -> bytes:
    """The content with some lines replaced. New lines end as the line that they replace did."""
    mark, body = split_mark(content)
    lines, usual = body.splitlines(keepends=True), _usual_ending(body)
    for number, new in rewrites.items():
        if not 1 <= number <= len(lines):
            raise RobotsError(
                f"There is no line {number}: the file has {count(len(lines), 'line')}."
            )
        ending = _ending(lines[number - 1])
        lines[number - 1] = (ending or usual).join(new) + ending if new else b""
    return mark + _join(lines)


def append(content: bytes, new: Sequence[bytes]) -> bytes:
    """The content with lines added at its end."""
    body = split_mark(content)[1]
    usual = _usual_ending(body)
    unfinished = usual if body and not _ending(body) else b""
    return _join([content, unfinished, *(line + usual for line in new)])


def with_value(line: Line, *values: bytes) -> list[bytes]:
    """The line once for each value. Its key, its indent and its comment stay as written."""
    start = line.raw.index(line.value, line.raw.index(line.key) + len(line.key))
    lead, rest = line.raw[:start], line.raw[start + len(line.value) :]
    return [lead + values[0] + rest, *(lead + value for value in values[1:])]


def editable_text(content: bytes) -> str:
    """The content as a text editor holds it: no byte order mark, and LF at every line end."""
    body = split_mark(content)[1]
    return body.replace(b"\r\n", b"\n").replace(b"\r", b"\n").decode(errors="replace")


def carry_over(original: bytes, text: str) -> bytes:
    """The bytes for an edited `editable_text(original)`; untouched lines are as they were."""
    mark, body = split_mark(original)
    usual = _usual_ending(body)
    before = editable_text(original).encode()
    after = text.encode(errors="replace").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if before.replace(b"\n", usual) == body:
        return mark + after.replace(b"\n", usual)
    raw = [*body.splitlines(keepends=True), b""]
    lines, new = [], after.split(b"\n")
    for kept, was, now in _stretches(before.split(b"\n"), new):
        ending = _ending(raw[min(was.start, len(raw) - 1)]) or usual
        if kept:
            lines += [line if _ending(line) else line + usual for line in raw[was]]
        else:
            lines += [line + ending for line in new[now]]
    # The text's last piece is what follows its last line break.
    lines[-1] = lines[-1].removesuffix(_ending(lines[-1]))
    return mark + _join(lines)


class ChangedLine(NamedTuple):
    is_added: bool
    raw: bytes
    place: str
    """For the first of a run, where in the earlier file that is: "After line 7"."""

    @property
    def adds_empty_rule(self) -> bool:
        return self.is_added and self.raw in (b"Allow:", b"Disallow:")


def changed_lines(before: bytes, after: bytes) -> list[ChangedLine]:
    """The lines that an edit removes and adds, in order."""
    old, new, changes = before.splitlines(), after.splitlines(), []
    for kept, was, now in _stretches(old, new):
        place = f"After line {was.start}" if was.start else "At the top"
        if old[was]:
            place = capitalised(on_lines(range(was.start + 1, was.stop + 1)))
        for is_added, lines in () if kept else ((False, old[was]), (True, new[now])):
            for raw in lines:
                changes.append(ChangedLine(is_added, raw, place))
                place = ""
    return changes


def combined(before: bytes, edits: Iterable[bytes]) -> bytes | None:
    """The content with several separate edits of it. None if two of them change the same line."""
    old = before.splitlines()
    inserted: dict[int, list[bytes]] = defaultdict(list)
    removed: list[int] = []
    for new in map(bytes.splitlines, edits):
        for kept, was, now in _stretches(old, new):
            if not kept:
                inserted[was.start] += new[now]
                removed += range(was.start, was.stop)
    if len(gone := set(removed)) < len(removed):
        return None
    lines = (
        [*inserted[at], *([] if at in gone else old[at : at + 1])] for at in range(len(old) + 1)
    )
    return b"".join(line + b"\n" for part in lines for line in part)


def _stretches(old: Sequence[bytes], new: Sequence[bytes]) -> list[tuple[bool, slice, slice]]:
    """Both lists cut into corresponding stretches, each with whether it was kept."""
    # Most edits are in one place, and the matcher is slow on long runs of equal lines.
    most = min(len(old), len(new))
    head = next((n for n in range(most) if old[n] != new[n]), most)
    tail = next((n for n in range(most - head) if old[~n] != new[~n]), most - head)
    old_end, new_end = len(old) - tail, len(new) - tail
    middle = SequenceMatcher(None, old[head:old_end], new[head:new_end]).get_opcodes()
    return [
        (True, slice(0, head), slice(0, head)),
        *(
            (tag == "equal", slice(head + a, head + b), slice(head + c, head + d))
            for tag, a, b, c, d in middle
        ),
        (True, slice(old_end, len(old)), slice(new_end, len(new))),
    ]


def _ending(line: bytes) -> bytes:
    return next((end for end in (b"\r\n", b"\n", b"\r") if line.endswith(end)), b"")


def _usual_ending(body: bytes) -> bytes:
    both = body.count(b"\r\n")
    endings = {b"\n": body.count(b"\n") - both, b"\r\n": both, b"\r": body.count(b"\r") - both}
    return Counter(endings).most_common(1)[0][0]


def _join(lines: Sequence[bytes]) -> bytes:
    """Join lines so that a CR and a blank line's LF after it do not fuse into one line end."""
    joined = bytearray()
    for line in lines:
        joined += b"\r" + line if joined.endswith(b"\r") and line.startswith(b"\n") else line
    return bytes(joined)
