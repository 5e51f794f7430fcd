"""Reading rounds."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.utils import timezone

from competitions.people.models import User
from competitions.rounds.models import Round, RoundPool, Seat


def rounds_visible_to(user: User | AnonymousUser) -> QuerySet[Round]:
    """A round that is being set up is for managers alone."""
    if isinstance(user, User) and user.manages:
        return Round.objects.all()
    return Round.objects.exclude(opened_at=None)


def rounds_staffed_by(user: User) -> QuerySet[Round]:
    if user.manages:
        return Round.objects.all()
    return Round.objects.filter(pk__in=seats_of(user).values("round"))


def open_rounds() -> QuerySet[Round]:
    now = timezone.now()
    return Round.objects.filter(~Q(opened_at=None), published_at=None, opens_at__lte=now, closes_at__gte=now)


def seats_of(user: User) -> QuerySet[Seat]:
    """The user's seats that are in force."""
    return Seat.objects.filter(user=user, agreed_at__isnull=False)


def pools_of(round: Round) -> QuerySet[RoundPool]:
    return round.pools.select_related("gpu", "pool__cluster", "pool__gpu_type")
