"""How allauth fits this site."""

from typing import Any
from urllib.parse import urlsplit
from uuid import uuid4

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from competitions.journal.outbox import Address, queue_mail
from competitions.people.models import User
from competitions.people.selectors import holder_of
from competitions.people.services.profiles import settle_address, vouch_for_username
from competitions.people.typed import LONGEST_ADDRESS, LONGEST_NAME, one_line
from portal.web.people.two_step import needs_two_step

# Our mail for each of allauth's. Any other is a notice of a change.
MAILS = {
    "email_confirmation": "account_confirm",
    "email_confirmation_signup": "account_confirm",
    "password_reset_key": "account_reset",
    "account_already_exists": "account_exists",
    "unknown_account": "account_unknown",
}
CHANGES = {
    "password_changed": _("Password changed"),
    "password_reset": _("Password changed"),
    "password_set": _("Password changed"),
    "email_changed": _("Main mail address changed"),
    "email_deleted": _("Mail address removed"),
    "totp_activated": _("Two-step sign-in turned on"),
    "totp_deactivated": _("Two-step sign-in turned off"),
    "recovery_codes_generated": _("New recovery codes made"),
    "account_connected": _("Single sign-on connected"),
    "account_disconnected": _("Single sign-on disconnected"),
}
QUIET_MESSAGES = {"account/messages/logged_in.txt"}


class AccountAdapter(DefaultAccountAdapter):
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        kind = template_prefix.rpartition("/")[2]
        code = context.get("code")
        person = context.get("user") or holder_of(email)
        # Links lead to the site's own address, whatever host the request named.
        path = urlsplit(context.get("activate_url") or context.get("password_reset_url") or "").path
        queue_mail(
            [Address(email, person.language if person else get_language())],
            "account_code" if code else MAILS.get(kind, "account_changed"),
            {"path": path, "code": code, "change": CHANGES.get(kind, _("Sign-in details changed"))},
            key=f"secret:{uuid4()}" if code or "key" in context else "",
        )

    def add_message(
        self, request: HttpRequest, level: int, message_template: Any = None, *more: Any, **options: Any
    ) -> None:
        if message_template not in QUIET_MESSAGES:
            super().add_message(request, level, message_template, *more, **options)

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(LONGEST_ADDRESS)(email)
        return email

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        for field in ("name", "institution", "department"):
            setattr(user, field, form.cleaned_data[field])
        user.language = get_language()
        return super().save_user(request, user, form, commit)

    @transaction.atomic
    def confirm_email(self, request: HttpRequest, email_address: Any) -> bool:
        confirmed = super().confirm_email(request, email_address)
        if confirmed:
            settle_address(email_address.user, email_address.email)
        return confirmed


class TwoStepAdapter(DefaultMFAAdapter):
    def can_delete_authenticator(self, authenticator: Any) -> bool:
        return not needs_two_step(authenticator.user)


class SingleSignOnAdapter(DefaultSocialAccountAdapter):
    def authenticate_by_email(self, sociallogin: Any) -> tuple[User, str] | None:
        for address in sociallogin.email_addresses:
            if address.verified and (person := holder_of(address.email)):
                return person, address.email.lower()
        return None

    def get_signup_form_initial_data(self, sociallogin: Any) -> dict[str, str]:
        parts = [_claim(sociallogin, "given_name"), _claim(sociallogin, "family_name")]
        name = _claim(sociallogin, "name") or " ".join(str(part) for part in parts if part)
        return {"email": sociallogin.user.email, "name": one_line(str(name))[:LONGEST_NAME]}

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        if sociallogin.is_existing:
            _vouch(sociallogin.user, sociallogin)
        elif sociallogin.state.get("process") == "connect" and isinstance(request.user, User):
            _vouch(request.user, sociallogin)

    def save_user(self, request: HttpRequest, sociallogin: Any, form: Any = None) -> User:
        user = super().save_user(request, sociallogin, form)
        _vouch(user, sociallogin)
        return user


def _claim(sociallogin: Any, name: str) -> object:
    data = sociallogin.account.extra_data
    return {**data.get("id_token", {}), **data.get("userinfo", {})}.get(name)


def _vouch(user: User, sociallogin: Any) -> None:
    if settings.OIDC_USERNAME_CLAIM:
        vouch_for_username(user, _claim(sociallogin, settings.OIDC_USERNAME_CLAIM))
