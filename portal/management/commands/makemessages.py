from typing import Any

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Keeps the catalogue sorted and bare, so that a change to it shows only the strings that changed."""

    help = "For developers: add the source's new strings to the French catalogue."
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--sort-output", "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        super().handle(*args, **options | {"no_location": True, "no_wrap": True, "no_obsolete": True})
