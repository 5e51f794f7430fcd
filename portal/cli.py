"""The `prorata` command."""

import os
import sys
from importlib.metadata import version

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("prorata"))
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 (Django would hide the cause behind "Unknown command".)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()
