"""Writing CSV in which no field starts as a formula does, so that spreadsheets run none."""

import csv
import io
from collections.abc import Iterable
from itertools import chain
from typing import TextIO

Row = Iterable[object]


def write_table(out: TextIO, header: Row, rows: Iterable[Row]) -> None:
    csv.writer(out).writerows(map(as_text_field, row) for row in chain([header], rows))


def as_csv(header: Row, rows: Iterable[Row]) -> str:
    out = io.StringIO()
    write_table(out, header, rows)
    return out.getvalue()


def as_text_field(value: object) -> object:
    risky = isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{value}" if risky else value
