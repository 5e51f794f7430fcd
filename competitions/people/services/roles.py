"""Standing that one person gives another."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from competitions.base.records import locked
from competitions.base.refusals import require
from competitions.journal.audit import Action
from competitions.people.models import User
from competitions.people.policies import may_confirm_pi

PI_CONFIRMED = Action("person.pi_confirmed", gettext_lazy("PI confirmed as eligible"))


@transaction.atomic
def confirm_pis(user: User, people: Iterable[User]) -> int:
    """Confirm that people may lead an application. Returns how many were not confirmed before."""
    confirmed = 0
    for person in sorted(people, key=lambda person: person.pk):
        require(may_confirm_pi(user, person))
        person = locked(person)
        if person.pi_confirmed_at is None:
            person.pi_confirmed_at = timezone.now()
            person.save_next_version()
            PI_CONFIRMED.record(user, person=person.pk)
            confirmed += 1
    return confirmed


def open_admin_to(person: User) -> None:
    """Let someone into the admin. Every service that grants a staff role calls this."""
    User.objects.filter(pk=person.pk).update(is_staff=True)
    person.is_staff = True
