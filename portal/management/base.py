"""What the portal's commands share."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from competitions.base.refusals import Refusal


class PortalCommand(BaseCommand):
    """A refusal, or a file that cannot be used, is one line and no traceback."""

    # These still work, but would bury a command's own options in its help.
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath", "--traceback"),
        *("--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (Refusal, OSError) as error:
            raise CommandError(error) from error
