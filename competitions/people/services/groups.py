"""Making and changing research groups."""

from itertools import count

from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext_lazy

from competitions.base.records import validate
from competitions.base.text import fold
from competitions.journal.audit import Action
from competitions.people.models import Group, Membership, User

CREATED = Action("group.created", gettext_lazy("Group created"))


@transaction.atomic
def create_group(user: User, *, name: str, institution: str = "", department: str = "") -> Group:
    """Make a group with the user as its PI, by default at their own institution."""
    group = Group(
        name=" ".join(name.split()),
        slug=_free_slug(user.name.rpartition(" ")[2]),
        pi=user,
        institution=institution or user.institution,
        department=department or user.department,
    )
    group.derive_fields()
    validate(group)
    group.save()
    Membership.objects.create(group=group, user=user, role=Membership.Role.PI)
    CREATED.record(user, group=group.pk, name=group.name)
    return group


def _free_slug(name: str) -> str:
    stem = slugify(fold(name).replace("_", "-"))[:24].strip("-") or "group"
    taken = set(Group.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for n in count(1) if (slug := stem if n == 1 else f"{stem}{n}") not in taken)
