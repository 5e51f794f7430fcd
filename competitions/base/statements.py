"""Running SQL at the least cost, for the few paths that set how many people a site can serve at once."""

from collections.abc import Sequence
from typing import Any

import psycopg
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model


def execute(connection: Any, sql: str, parameters: Sequence[Any]) -> Any:
    """Returns the cursor. The SQL must be one of a fixed few, since a cursor and a plan are kept for each."""
    # Django's cursor writes the values into the SQL, as its log needs. Psycopg's sends them apart.
    if connection.vendor != "postgresql" or connection.queries_logged:
        cursor = connection.cursor()
    else:
        connection.close_if_health_check_failed()
        connection.ensure_connection()
        kept = vars(connection).setdefault("kept_cursors", {})
        if sql not in kept or kept[sql][1].connection is not connection.connection:
            with connection.wrap_database_errors:
                kept[sql] = sql, psycopg.Cursor(connection.connection)
        # Psycopg knows a repeated statement by its identity.
        sql, cursor = kept[sql][0], connection._prepare_cursor(kept[sql][1])
    cursor.execute(sql, parameters)
    return cursor


def save_fields(record: Model, *names: str) -> None:
    """Write some fields of a stored record. Its `save` is not called."""
    connection, options = connections[DEFAULT_DB_ALIAS], record._meta
    quote, fields = connection.ops.quote_name, [options.get_field(name) for name in names]
    columns = ", ".join(f"{column} = %s" for column in _columns(fields, connection))
    sql = f"UPDATE {quote(options.db_table)} SET {columns} WHERE {quote(options.pk.attname)} = %s"
    execute(connection, sql, [*_values(record, fields, connection), record.pk])


def insert(record: Model) -> None:
    """Store a new record that has an automatic `id` and no file. Its `save` is not called."""
    connection, options = connections[DEFAULT_DB_ALIAS], record._meta
    fields = [field for field in options.concrete_fields if not field.primary_key]
    table, columns = connection.ops.quote_name(options.db_table), ", ".join(_columns(fields, connection))
    sql = f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))}) RETURNING id"
    [(record.pk,)] = execute(connection, sql, _values(record, fields, connection)).fetchall()
    record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS


def _columns(fields: Sequence[Any], connection: Any) -> list[str]:
    return [connection.ops.quote_name(field.column) for field in fields]


def _values(record: Model, fields: Sequence[Any], connection: Any) -> list[Any]:
    return [field.get_db_prep_save(getattr(record, field.attname), connection) for field in fields]
