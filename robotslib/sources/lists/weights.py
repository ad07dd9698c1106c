"""The clicks or traffic beside each URL: which column holds them, and what its numbers mean."""

import re
from collections.abc import Sequence

from robotslib.sources.lists.tables import Table

_CLICKS = (
    r"click|klick|clic|clique|klik|kattint|tıklama|клик|клік|κλικ|クリック|点击|點擊|클릭|คลิก|nhấp"
    r"|نقر|קליק|क्लिक"
)
_TRAFFIC = r"traffic|trafic|tráfico|tráfego|verkeer|трафик|sessions|sitzungen|visit|besuch|\bviews"
_NOT_A_COUNT = re.compile(
    r"(?i)%|ctr|rate|change|diff|prev|cost|value|potential|share|paid|domain|\bper\b|last visit"
    r"|depth|tiefe|profond|profund|from start"
)
_GROUPING = re.compile(r"[\s'’]")
_AMOUNT = re.compile(r"(\d[\d.,]{0,20})([kKM]|[eE][-+]?\d{1,2}|)")
# A mark is decimal unless it has one to three digits before it, not a lone 0, and three after it.
_DECIMAL_MARK = re.compile(
    r"(?:^0|\d{4}|\.\d{3}(?=,)|,\d{3}(?=\.))([.,])|([.,])(?:\d{1,2}|\d{4,})$"
)


def weight_column(table: Table, url_column: int) -> int | None:
    """The column of clicks, else of traffic, if the table has one."""
    if any("referring page" in name.lower() for name in table.header):
        return None  # In a list of backlinks, the traffic is the linking page's.
    for words in ("organic traffic", _CLICKS, _TRAFFIC):
        for position, name in enumerate(table.header):
            if re.search(words, name, re.IGNORECASE) and not _NOT_A_COUNT.search(name):
                cells = [row.cell(position) for row in table.sample]
                if not any(cells) or any(cell[:1].isdigit() for cell in cells):
                    return position
    # In any language, Search Console has page, clicks, impressions, a percentage and position.
    is_search_console = url_column == 0 and len(table.header) == 5
    return (
        1 if is_search_console and all(row.cell(3).endswith("%") for row in table.sample) else None
    )


def read_numbers(cells: Sequence[str]) -> dict[str, float | None]:
    """The value of each cell of a column, or None. The column as a whole settles `1.200`."""
    amounts = {cell: _AMOUNT.fullmatch(_GROUPING.sub("", cell) or "0") for cell in set(cells)}
    marks = (_DECIMAL_MARK.search(found[1]) for found in amounts.values() if found and not found[2])
    decimal = {mark[1] or mark[2] for mark in marks if mark}
    return {cell: found and _value(found[1], found[2], decimal) for cell, found in amounts.items()}


def _value(digits: str, suffix: str, decimal_marks: set[str]) -> float | None:
    for mark in ".,":
        digits = digits.replace(mark, "." if suffix or mark in decimal_marks else "")
    if digits.count(".") > 1:
        return None
    value = round(float(digits + {"K": "e3", "M": "e6"}.get(suffix.upper(), suffix)), 6)
    return int(value) if value.is_integer() else value
