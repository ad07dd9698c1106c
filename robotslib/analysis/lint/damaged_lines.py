"""Lines that a program damaged on their way into the file. Other checks leave them alone."""

import re

from robotslib.parser import Line, read_line

# U+DCA0 stands for the lone byte A0, which is a no-break space in Windows-1252.
_ODD_SPACE = re.compile("[\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\udca0]")
# The two joiners, U+200C and U+200D, are left out: Persian and Indic words need them.
_ZERO_WIDTH = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)

_SIGNS = re.compile(rb"[{<\\]")
_KEY = rb"\s*+(?:user-agent|disallow|allow|sitemap|crawl-delay) ?:"
_BREAK = rb"(?:<br ?/?>|(?:\\r)?\\n)"
LINE_BREAK = re.compile(rb"(?i)%b{1,20}+(?=%b|\s*+(?:#|$))|<br ?/?>" % (_BREAK, _KEY))
"""A line break written out, as `<br>` or `\\n`. In `\\news` the last is no break."""
_SWALLOWED = re.compile(rb"(?i)%b%b" % (_BREAK, _KEY))
_PLACEHOLDER = re.compile(
    rb"\{\{[^{}]{0,200}\}\}|\$\{[^{}]{0,200}\}|\{%[^{}]{0,200}%\}|<[?%](?:php|=)?\s[^<>]{0,200}>?"
    rb"|</?(?:p|pre|div|span|code)>"
)


def without_invisibles(line: Line) -> bytes | None:
    """The line as it looks, when it looks like a directive and crawlers read it as another."""
    code, sign, comment = line.raw.partition(b"#")
    text = code.decode(errors="surrogateescape")
    if text.isprintable():
        return None
    clean = _ZERO_WIDTH.sub("", _ODD_SPACE.sub(" ", text)).encode(errors="surrogateescape")
    meant = read_line(line.number, clean)
    misread = (meant.key, meant.value) != (line.key, line.value)
    return clean + sign + comment if meant.kind.value and misread else None


def leftover_in(line: Line) -> bytes | None:
    """What a template left in the line: a placeholder, a tag, or a line break written out."""
    if not _SIGNS.search(line.raw):
        return None
    code = line.raw.partition(b"#")[0]
    found = _PLACEHOLDER.search(code) or LINE_BREAK.search(code)
    if not found and _SWALLOWED.search(line.raw):
        found = LINE_BREAK.search(line.raw)
    return found[0] if found else None
