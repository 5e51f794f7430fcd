from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.management.base import CommandParser
from django.urls import reverse

from competitions.people.services.roles import install_manager, reset_two_step
from portal.management.base import PortalCommand


class Command(PortalCommand):
    help = "Make a manager, or promote an account, and print a link at which they choose a password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", metavar="ADDRESS")
        parser.add_argument("--name", default="", help="needed for a new account")
        parser.add_argument("--reset-two-step", action="store_true", help="for a manager who is locked out")

    def handle(self, *args: Any, **options: Any) -> None:
        person = install_manager(options["email"], name=options["name"])
        if options["reset_two_step"]:
            reset_two_step(None, person, reason="create_manager --reset-two-step")
        key = [user_pk_to_url_str(person), default_token_generator.make_token(person)]
        self.stdout.write(f"{person} is a manager. This link sets their password, once, within a day:")
        self.stdout.write(settings.SITE_URL + reverse("account_reset_password_from_key", args=key))
