"""What people may do to accounts and groups."""

from django.utils.translation import gettext as _

from competitions.base.refusals import Forbidden, Refusal
from competitions.people.models import User


def may_manage(user: User) -> Refusal | None:
    return None if user.manages else Forbidden("not_a_manager", _("Only a manager may do this."))


def may_confirm_pi(user: User, pi: User) -> Refusal | None:
    if user.manages and user == pi:
        return Forbidden("own_eligibility", _("Another manager must confirm your own eligibility."))
    return may_manage(user)
