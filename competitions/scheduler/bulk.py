"""Writing many plain rows. The ORM spends far longer making objects than the database does storing them."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, models
from django.db.models.expressions import RawSQL

Rows = Iterable[Sequence[Any]]


def _names(names: Iterable[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def among(numbers: list[int]) -> RawSQL:
    """A long list for an `__in` lookup, sent as a single parameter."""
    if connection.vendor == "postgresql":
        return RawSQL("SELECT unnest(%s::bigint[])", ["{" + ",".join(map(str, numbers)) + "}"])
    return RawSQL("SELECT value FROM json_each(%s)", [json.dumps(numbers)])


def _insert(table: str, columns: Sequence[str], rows: Rows, clause: str = "") -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with (
                connection.wrap_database_errors,
                cursor.copy(f"COPY {table} ({_names(columns)}) FROM STDIN") as copy,
            ):
                for row in rows:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(columns))
            cursor.executemany(
                f"INSERT INTO {table} ({_names(columns)}) VALUES ({places}) {clause}", list(rows)
            )


def insert(model: type[models.Model], columns: Sequence[str], rows: Rows) -> None:
    _insert(model._meta.db_table, columns, rows)


def add_to(model: type[models.Model], key: Sequence[str], amounts: Sequence[str], rows: Rows) -> None:
    """Add each row's amounts to those stored under its key, or store it. No key may come twice."""
    table, columns = model._meta.db_table, [*key, *amounts]
    sums = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in amounts)
    clause = f"ON CONFLICT ({_names(key)}) DO UPDATE SET {sums}"
    if connection.vendor != "postgresql":
        _insert(table, columns, rows, clause)
        return
    with connection.cursor() as cursor:
        cursor.execute(f"CREATE TEMPORARY TABLE incoming AS SELECT {_names(columns)} FROM {table} LIMIT 0")
        _insert("incoming", columns, rows)
        cursor.execute(f"INSERT INTO {table} ({_names(columns)}) SELECT * FROM incoming {clause}")
        cursor.execute("DROP TABLE incoming")


def update(model: type[models.Model], columns: Sequence[str], rows: Rows) -> None:
    """Set columns. Each row has their values, and then its id."""
    settings = ", ".join(f"{_names([name])} = %s" for name in columns)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {model._meta.db_table} SET {settings} WHERE id = %s", list(rows))


def refresh_statistics(*tables: type[models.Model]) -> None:
    """After a large import, so that the next query is planned for the new size."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(table._meta.db_table for table in tables)}")
