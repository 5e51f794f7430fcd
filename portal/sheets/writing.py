"""Rows as a workbook or as CSV, with real numbers and dates, and text that stays text."""

import csv
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from io import BytesIO, StringIO
from typing import Any
from zoneinfo import ZoneInfo

from django.utils.formats import get_format

from portal.sheets.columns import FORMULA_LIKE, Choice, Column, Day, Instant, Number, printable
from portal.sheets.notation import THOUSANDS_OR_DECIMALS

Records = Iterable[Mapping[str, Any]]
Converter = Callable[[Any], Any]

MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}


def write_csv(columns: Sequence[Column], records: Records, zone: ZoneInfo) -> bytes:
    """As Excel expects it in the active language. The byte-order mark tells it that this is UTF-8."""
    mark = get_format("DECIMAL_SEPARATOR")
    plan = [(column.key, _as_text(column, zone, mark)) for column in columns]
    file = StringIO()
    writer = csv.writer(file, delimiter=";" if mark == "," else ",")
    writer.writerow([column.heading for column in columns])
    writer.writerows(
        ["" if (value := record.get(key)) is None else convert(value) for key, convert in plan]
        for record in records
    )
    return file.getvalue().encode("utf-8-sig")


def _as_text(column: Column, zone: ZoneInfo, mark: str) -> Converter:
    def number(value: Any) -> str:
        text = f"{value:.{places}f}"
        if places > 2:
            text = text.rstrip("0").rstrip(".")
            # A fourth decimal shows that the mark does not separate thousands.
            text += "0" if THOUSANDS_OR_DECIMALS.fullmatch(text) else ""
        return text.replace(".", mark)

    if isinstance(column, Number):
        places = column.places
        return number
    if isinstance(column, Instant):
        return lambda value: value.astimezone(zone).isoformat(" ", "seconds")[:19]
    if isinstance(column, Choice):
        return _labels(column)
    return str if isinstance(column, Day) else _guarded


def _guarded(text: str) -> str:
    text = printable(text)
    return f"'{text}" if FORMULA_LIKE.match(text) else text


def _labels(column: Choice) -> Converter:
    labels = {code: str(label) for code, label in column.choices}
    return lambda code: labels.get(code, code)


def write_xlsx(columns: Sequence[Column], records: Records, zone: ZoneInfo, title: str) -> bytes:
    from xlsxwriter import Workbook

    file = BytesIO()
    book = Workbook(file, {"in_memory": True})
    tab = book.add_worksheet(re.sub(r"[\[\]:*?/\\']", " ", title)[:31])
    plan = []
    for place, column in enumerate(columns):
        write, convert, number_format = _as_cell(tab, column, zone)
        style = book.add_format({"num_format": number_format})
        tab.set_column(place, place, max(column.width, min(len(column.heading) + 4, 28)), style)
        shade = "#FFF2CC" if column.imported else "#E7EAEE"
        tab.write_string(0, place, column.heading, book.add_format({"bold": True, "bg_color": shade}))
        if column.imported and isinstance(column, Choice):
            offered = [str(label) for _code, label in column.choices]
            rule = {"validate": "list", "source": offered, "show_error": False}
            tab.data_validation(1, place, tab.xls_rowmax - 1, place, rule)
        plan.append((place, column.key, write, convert, style))
    row = 0
    for row, record in enumerate(records, 1):
        for place, key, write, convert, style in plan:
            if (value := record.get(key)) is not None and value != "":
                write(row, place, convert(value), style)
    tab.freeze_panes(1, 1)
    tab.autofilter(0, 0, row, len(columns) - 1)
    book.close()
    return file.getvalue()


def _as_cell(tab: Any, column: Column, zone: ZoneInfo) -> tuple[Callable[..., Any], Converter, str]:
    """How to write the column's cells, what to make of each value first, and Excel's format for them."""
    if isinstance(column, Number):
        places = column.places
        shown = {0: "0", 2: "#,##0.00"}.get(places, "General")
        return tab.write_number, lambda value: round(float(value), places), shown
    if isinstance(column, Instant):
        return tab.write_datetime, lambda at: at.astimezone(zone).replace(tzinfo=None), "yyyy-mm-dd hh:mm"
    if isinstance(column, Day):
        return tab.write_datetime, lambda day: day, "yyyy-mm-dd"
    return tab.write_string, _labels(column) if isinstance(column, Choice) else _cell_text, "@"


def _cell_text(text: str) -> str:
    """A text cell is never a formula. It needs a guard only where the reader would take one off."""
    if text.lstrip().startswith("'"):
        return _guarded(text)
    # XlsxWriter takes `<r>…</r>` for markup of its own, unless something follows.
    return printable(f"{text} " if text.endswith("</r>") else text)
