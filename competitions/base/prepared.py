"""Queries that are written as querysets, and turned into SQL only once.

Building and compiling a queryset takes longer than running it, which is what limits a busy site. A prepared
function is called once for each connection, with stand-ins for its arguments. So it may use them only in
filters, and may depend on nothing else that changes, such as the time or the language.
"""

from collections.abc import Callable, Sequence
from datetime import date
from functools import wraps
from inspect import signature
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.query import (  # type: ignore[attr-defined]
    ModelIterable,
    ValuesListIterable,
    get_related_populators,
)
from django.db.transaction import TransactionManagementError

from competitions.base.statements import execute

P = ParamSpec("P")
Row = TypeVar("Row")

# It fits an integer column, and no query has it as a constant.
FIRST_STAND_IN = 2_000_000_001


def prepared(query: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Takes whole numbers, strings and records, by position. Gives the records or `values_list` tuples."""
    run = prepared_together(wraps(query)(lambda *arguments, **named: [query(*arguments, **named)]))
    return lambda *arguments, **named: run(*arguments, **named)[0]


def prepared_together(queries: Callable[P, Sequence[QuerySet[Any, Any]]]) -> Callable[P, list[list[Any]]]:
    """Like `prepared`, for a function that returns several querysets."""
    kinds = [parameter.annotation for parameter in signature(queries).parameters.values()]
    blanks = [str(FIRST_STAND_IN + n) if kind is str else FIRST_STAND_IN + n for n, kind in enumerate(kinds)]

    def run(*arguments: Any) -> list[list[Any]]:
        connection = connections[DEFAULT_DB_ALIAS]
        known = vars(connection).setdefault("prepared_statements", {})
        if queries not in known:
            querysets = queries(*map(_stand_in, kinds, blanks))  # type: ignore[call-arg]
            known[queries] = [_Statement(queryset, connection) for queryset in querysets]
        values = dict(zip(blanks, map(_value_of, arguments), strict=True))
        return [statement.run(values) for statement in known[queries]]

    return run  # type: ignore[return-value]


def _stand_in(kind: type, blank: int | str) -> Any:
    """A record has its id and nothing else, so a query that would depend on more of it fails."""
    if issubclass(kind, Model):
        return kind.from_db(DEFAULT_DB_ALIAS, [kind._meta.pk.attname], [blank])
    return blank


def _value_of(argument: Any) -> Any:
    """What the database cannot hold matches nothing, as NULL does."""
    value = argument.pk if isinstance(argument, Model) else argument
    too_large = isinstance(value, int) and abs(value) >= 2**63
    return None if too_large or (isinstance(value, str) and "\0" in value) else value


class _Statement:
    def __init__(self, queryset: Any, connection: Any) -> None:
        compiler = queryset.query.get_compiler(connection=connection)
        self.sql, self.parameters = compiler.as_sql()
        is_plain = not queryset._prefetch_related_lookups and not compiler.has_extra_select
        if not is_plain or queryset._iterable_class not in (ModelIterable, ValuesListIterable):
            raise TypeError("Only a plain query for records or for tuples can be prepared.")
        if any(isinstance(parameter, date) for parameter in self.parameters):
            raise TypeError("A prepared query would keep this date for ever.")
        self.connection = connection
        self.locks = queryset.query.select_for_update and connection.features.has_select_for_update
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        self.converters = [(at, each, column) for at, (some, column) in converters.items() for each in some]
        self.make = _record_maker(compiler) if queryset._iterable_class is ModelIterable else tuple

    def run(self, values: dict[int | str, Any]) -> list[Any]:
        if self.locks and not self.connection.in_atomic_block:
            raise TransactionManagementError("A row can be locked only inside a transaction.")
        parameters = [values.get(parameter, parameter) for parameter in self.parameters]
        rows = list(map(list, execute(self.connection, self.sql, parameters).fetchall()))
        for at, convert, column in self.converters:
            for row in rows:
                row[at] = convert(row[at], column, self.connection)
        return list(map(self.make, rows))


def _record_maker(compiler: Any) -> Callable[[list[Any]], Model]:
    model, own = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    names = [compiler.select[at][0].target.attname for at in own]
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)
    annotations = compiler.annotation_col_map.items()

    def make(row: list[Any]) -> Model:
        record = model.from_db(DEFAULT_DB_ALIAS, names, row[own[0] : own[-1] + 1])
        for relation in related:
            relation.populate(row, record)
        for name, at in annotations:
            setattr(record, name, row[at])
        return record

    return make
