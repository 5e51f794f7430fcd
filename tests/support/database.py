"""Finds what a test has stored, and clears it away after a test that commits."""

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import TransactionTestCase

FILLED_BY_MIGRATE = {"auth_permission", "django_content_type"}


def tables(package=""):
    models = apps.get_models(include_auto_created=True)
    names = {model._meta.db_table for model in models if model.__module__.startswith(package)}
    return sorted(names - FILLED_BY_MIGRATE)


def filled_tables(package=""):
    probes = (f"""SELECT '{table}' WHERE EXISTS (SELECT 1 FROM "{table}")""" for table in tables(package))
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(probes))
        return [table for (table,) in cursor.fetchall()]


def delete_every_row():
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # Waits for any request that is still writing.
            cursor.execute(f"LOCK TABLE {', '.join(tables())} IN EXCLUSIVE MODE")
        for table in filled_tables():
            cursor.execute(f'DELETE FROM "{table}"')


@pytest.fixture(scope="session", autouse=True)
def _quick_flush():
    """Django's own flush makes new files for every table and index, and then every permission again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", lambda case: delete_every_row())
        yield
