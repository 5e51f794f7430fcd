"""Who belongs where."""

from django.db.models import QuerySet

from competitions.people.models import Group, Membership, User


def current_memberships() -> QuerySet[Membership]:
    return Membership.objects.filter(left_at=None, user__is_active=True)


def groups_of(user: User) -> QuerySet[Group]:
    return Group.objects.filter(pk__in=Membership.objects.filter(user=user, left_at=None).values("group"))


def groups_edited_by(user: User) -> QuerySet[Group]:
    """The groups for which the user may write and submit applications."""
    places = Membership.objects.filter(user=user, left_at=None, role__in=Membership.EDITOR_ROLES)
    return Group.objects.filter(pk__in=places.values("group"))


def editors_of(group: Group) -> QuerySet[User]:
    """Those who get the group's mail about its applications: PI, co-PIs and delegates."""
    places = current_memberships().filter(group=group, role__in=Membership.EDITOR_ROLES)
    return User.objects.filter(pk__in=places.values("user"))
