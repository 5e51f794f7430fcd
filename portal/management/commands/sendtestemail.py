from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    """Also says how it went."""

    help = "Send a mail at once, to check EMAIL_URL."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            super().handle(*args, **options)
        except (OSError, ValueError) as error:
            raise CommandError(f"The mail was not sent. Check EMAIL_URL and the address.\n{error}") from error
        self.stdout.write("The mail was sent.")
