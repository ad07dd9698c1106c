"""The name and password in a URL such as `https://name:password@host/`: found, and taken out.

People type a password as it is, so one may hold `@`, `/`, `#` or a space, and they leave out the
scheme. An e-mail address, a port and a path such as `/logo@2x.png` must all stay as they are.
"""

import re

_LOGIN = re.compile(
    r"""
    (?P<scheme> :// | \bhttps?:?//? ) (?P<login>
        [^\s/?#:,;|"<>\[]* : (?:
            [^\s/?#]*
          | (?! [\s/] | \d+\.?(?:[\s/?#,;"')]|$) ) [^\t\r\n@]{1,256}+ (?: @[^\s/?#]* )?  # no port
        )
      | [^\s/?#:,;|"<>\[\\]*  # a name alone
    ) @
    |
    # With no scheme, it starts a line or a cell, or else its host is followed by a path.
    (?: (?<![^\t\r\n]) (?P<indent>[ ]*+) | (?<=[ "',;(<]) (?P<mid_line>) )
    (?P<slashes>//)?
    (?! (?:mailto|sips?|xmpp|(?:dis)?allow|user-agent|sitemap|contact|e-?mail): )
    (?P<bare_login>
        [\w.+@%\\-]{1,256}+ : (?! / | \d+[/?#] ) (?: [^\s/]{0,256} | [^\s@]{1,256}+ )
    )
    @ (?=[\w\[])
    (?(mid_line) (?=[\w.:-]{1,256}+/) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_KEPT = r"\g<scheme>\g<indent>\g<slashes>"


def without_logins(text: str) -> str:
    """Any text, of any number of lines, with the name and password gone from every URL in it."""
    if "@" not in text:
        return text
    return "\n".join(_LOGIN.sub(_KEPT, line) if "@" in line else line for line in text.split("\n"))


def split_login(url: str) -> tuple[str, str]:
    """One URL without its own login, and that login as written. Its path stays whole."""
    found = _LOGIN.search(url) if "@" in url else None
    if not found or re.search(r"[/?#]", url[: found.start()]):
        return url, ""
    kept = url[: found.start()] + found.expand(_KEPT) + url[found.end() :]
    return kept, found["login"] or found["bare_login"] or ""
