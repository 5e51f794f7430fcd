"""Who sees which applications. Every list, count, file and export starts here."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from competitions.applications.models import Application, Conflict, StandIn
from competitions.people.models import Membership, User
from competitions.rounds.models import Round, Seat
from competitions.rounds.selectors import seats_of


def applications_of(user: User) -> QuerySet[Application]:
    """Those of the user's own groups, drafts included. They are seen as an applicant sees them."""
    return Application.objects.filter(_of_own_groups(user))


def applications_for_staff(user: User) -> QuerySet[Application]:
    """Those that the user sees through a role: no draft, and none that they have a conflict with."""
    return _through_role(user, _on_committee(seats_of(user)) | _as_technical(user))


def applications_checked_by(user: User) -> QuerySet[Application]:
    """Those whose technical review the user may do."""
    return _through_role(user, _as_technical(user))


def applications_decided_by(user: User) -> QuerySet[Application]:
    """Those whose scores and awards the user may see, and whose awards they may approve or trim."""
    return _through_role(user, _on_committee(seats_of(user)))


def applications_chaired_by(user: User) -> QuerySet[Application]:
    return _through_role(user, _on_committee(seats_of(user).filter(role=Seat.Role.CHAIR)))


def applications_visible_to(user: User) -> QuerySet[Application]:
    return Application.objects.filter(
        _of_own_groups(user) | Q(pk__in=applications_for_staff(user).values("pk"))
    )


def applications_conflicting_with(user: User) -> QuerySet[Application]:
    return Application.objects.filter(_in_conflict(user))


def group_applied(user: User, round: Round) -> bool:
    """Whether a group that the user belonged to during the round has submitted to it."""
    return _of_groups_during_round(user).filter(round=round).exclude(submitted_at=None).exists()


def has_conflict_in(user: User, round: Round) -> bool:
    return applications_conflicting_with(user).filter(round=round).exclude(submitted_at=None).exists()


def conflict_between(person: OuterRef, application: OuterRef) -> Q:
    """A condition on rows that name a person and an application, such as reviews."""
    own = _of_groups_during_round(person).filter(pk=application)
    return Q(Exists(Conflict.objects.filter(user=person, application=application))) | Q(Exists(own))


def _through_role(user: User, granted: Q) -> QuerySet[Application]:
    if not user.is_active:
        return Application.objects.none()
    rows = Application.objects.exclude(submitted_at=None).exclude(_in_conflict(user))
    if user.manages:
        return rows
    standing_in = StandIn.objects.filter(user=user, application__round__in=seats_of(user).values("round"))
    return rows.filter(granted | Q(pk__in=standing_in.values("application")))


def _on_committee(seats: QuerySet[Seat]) -> Q:
    return Q(committee__in=seats.exclude(committee=None).values("committee"))


def _as_technical(user: User) -> Q:
    return Q(round__in=seats_of(user).filter(role=Seat.Role.TECHNICAL).values("round"))


def _of_own_groups(user: User) -> Q:
    return Q(group__in=Membership.objects.filter(user=user, left_at=None).values("group"))


def _of_groups_during_round(user: User | OuterRef) -> QuerySet[Application]:
    return Application.objects.filter(
        Q(group__memberships__left_at=None) | Q(group__memberships__left_at__gte=F("round__opened_at")),
        Q(group__memberships__user=user),
    )


def _in_conflict(user: User) -> Q:
    confirmed = Conflict.objects.filter(user=user)
    return Q(pk__in=_of_groups_during_round(user).values("pk")) | Q(pk__in=confirmed.values("application"))
