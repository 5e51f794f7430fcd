"""Recording what a site awarded before it used the portal, so that those awards can be renewed.

Such a round is published from the start, has no run, and mails nobody.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from competitions.applications.models import Application, RequestLine
from competitions.applications.selectors.visibility import applications_conflicting_with
from competitions.awards.models import Award, AwardPart
from competitions.base.amounts import HUNDREDTH, LARGEST, ZERO, checked_amount, rounded_down
from competitions.base.records import locked, validate
from competitions.base.refusals import Forbidden, Invalid, Refusal, require
from competitions.base.text import fold
from competitions.journal.audit import Action
from competitions.people.models import Group, User
from competitions.people.policies import may_manage
from competitions.people.selectors import holder_of
from competitions.people.services.groups import create_group
from competitions.people.typed import one_line
from competitions.reviews.marks import checked_score
from competitions.reviews.models import FinalScore
from competitions.rounds.models import Round, RoundPool, Stream
from competitions.rounds.services.opening import freeze_rgu_values
from competitions.rounds.services.pools import free_key, rgu_in, rgu_of
from gpus.models import Pool

DEFAULT_STREAM = "rrg"

ROUND_RECORDED = Action("round.recorded", gettext_lazy("Earlier round recorded"))
AWARD_RECORDED = Action("award.recorded", gettext_lazy("Earlier award recorded"))


@dataclass(frozen=True)
class PastLine:
    """RGU-years on one pool."""

    pool: Pool
    requested: Decimal
    awarded: Decimal


@dataclass(frozen=True)
class PastAward:
    """What is said of the PI and the group is used only if they are new."""

    email: str
    title: str
    lines: Sequence[PastLine]
    score: Decimal | None = None
    stream: str = DEFAULT_STREAM
    is_renewal: bool = False
    name: str = ""
    institution: str = ""
    department: str = ""
    group: str = ""


def round_slug(name: str) -> str:
    return slugify(fold(name))[:50]


def recorded(round: Round) -> Refusal | None:
    """Only a recorded round is opened, closed and published at one instant."""
    if round.published_at == round.opened_at == round.closes_at:
        return None
    message = _("“%(round)s” is one of the portal’s own rounds. Give the earlier round another name.")
    return Invalid("round_exists", message % {"round": round}, "round")


def recorded_rounds() -> QuerySet[Round]:
    return Round.objects.filter(published_at=F("closes_at"), opened_at=F("closes_at"))


@transaction.atomic
def record_past_round(
    user: User,
    *,
    name: str,
    starts_on: date,
    ends_on: date,
    lowest_score: Decimal | None = None,
    highest_score: Decimal | None = None,
) -> Round:
    """The dates of its call are not on record, so it is dated the eve of its period."""
    require(may_manage(user))
    if not date(2001, 1, 1) <= starts_on <= timezone.localdate():
        raise Invalid("not_past", _("An earlier round starts between 2001 and today."), "starts_on")
    scale = {"lowest_score": lowest_score, "highest_score": highest_score}
    round = Round(name=one_line(name), slug=round_slug(name), starts_on=starts_on, ends_on=ends_on)
    for field, value in scale.items():
        if value is not None:
            setattr(round, field, value)
    eve = datetime.combine(starts_on - timedelta(days=1), time(12), ZoneInfo(round.time_zone))
    round.opens_at, round.closes_at = eve - timedelta(hours=1), eve
    round.opened_at = round.published_at = eve
    validate(round)
    round.save()
    freeze_rgu_values(round)
    ROUND_RECORDED.record(user, round=round)
    return round


@transaction.atomic
def record_past_award(user: User, round: Round, past: PastAward) -> Award:
    """A new PI gets an account with no password, which they claim by proving that the address is theirs."""
    require(may_manage(user))
    round = locked(round)
    require(recorded(round))
    lines = [checked_line(line) for line in past.lines]
    requested = checked_amount(sum((line.requested for line in lines), ZERO), "requested")
    if not lines or len({line.pool for line in lines}) < len(lines):
        raise Invalid("pool_twice", _("Name each of the award’s pools once."), "cluster")
    score = None if past.score is None else checked_score(round, past.score, "score")
    application = _application(user, round, past, requested)
    if score is not None:
        FinalScore.objects.create(application=application, value=score, set_by=user)
    amount = sum((line.awarded for line in lines), ZERO)
    award = Award.objects.create(
        application=application,
        round=round,
        revision=application.revision,
        score=score,
        requested=requested,
        proposed=amount,
        decided=amount,
        amount=amount,
        decision=Award.Decision.RECORDED,
        decided_by=user,
        decided_at=timezone.now(),
    )
    for position, line in enumerate(lines, 1):
        _add_line(award, position, line)
    AWARD_RECORDED.record(user, application=application, after=amount)
    return award


def checked_line(line: PastLine) -> PastLine:
    awarded = checked_amount(line.awarded, "awarded")
    requested = checked_amount(line.requested, "requested")
    if not requested or awarded > requested:
        message = _("The request must be above zero, and no less than the award.")
        raise Invalid("request_too_small", message, "requested")
    return PastLine(line.pool, requested, awarded)


def own_award() -> Refusal:
    message = _("You have a conflict with this award, so another manager must import it.")
    return Forbidden("own_award", message, "email")


def _application(user: User, round: Round, past: PastAward, requested: Decimal) -> Application:
    pi = holder_of(past.email) or _new_person(past)
    stream = round.streams.filter(slug=past.stream).first() or _new_stream(round, past.stream)
    if stream.applications.filter(pi=pi).exists():
        raise Invalid(
            "already_recorded", _("This PI already has an award in this round and stream."), "email"
        )
    group = _group(user, pi, past)
    application = Application(
        round=round,
        stream=stream,
        group=group,
        pi=pi,
        state=Application.State.SUBMITTED,
        title=one_line(past.title) or group.name,
        requested=requested,
        submitted_at=round.closes_at,
        renews=_renewed(round, group) if past.is_renewal else None,
    )
    if len(application.title) > (limit := Application._meta.get_field("title").max_length or 0):
        raise Invalid(
            "title_too_long", _("Keep the title to %(limit)d characters.") % {"limit": limit}, "title"
        )
    application.save()
    if applications_conflicting_with(user).filter(pk=application.pk).exists():
        raise own_award()
    return application


def _new_person(past: PastAward) -> User:
    person = User(
        email=past.email,
        name=one_line(past.name),
        institution=one_line(past.institution),
        department=one_line(past.department),
    )
    person.set_unusable_password()
    person.derive_fields()
    validate(person)
    person.save()
    EmailAddress.objects.create(user=person, email=person.email, primary=True, verified=False)
    return person


def _new_stream(round: Round, slug: str) -> Stream:
    stream = Stream(round=round, slug=slug, name=slug.upper(), least_rgu_years=ZERO)
    try:
        Stream._meta.get_field("slug").run_validators(slug)
    except ValidationError as error:
        raise Invalid("invalid_stream", " ".join(error.messages), "stream") from error
    stream.save()
    return stream


def _group(user: User, pi: User, past: PastAward) -> Group:
    """The PI's group of that name or, with no name, their first."""
    for group in Group.objects.filter(pi=pi).order_by("pk"):
        if not past.group or fold(group.name) == fold(past.group):
            return group
    place = {"institution": past.institution, "department": past.department}
    return create_group(pi, name=past.group or pi.name, by=user, **place)


def _renewed(round: Round, group: Group) -> Application:
    """The link is what limits renewals in a row, and keeps the Slurm account's name."""
    earlier = group.applications.filter(round__starts_on__lt=round.starts_on, award__amount__gt=0)
    latest = earlier.filter(renewals=None).order_by("-round__starts_on", "pk").first()
    if latest is None:
        message = _("No earlier award of this group is on record. Add its row, or leave this cell empty.")
        raise Invalid("nothing_renewed", message, "is_renewal")
    return latest


def _add_line(award: Award, position: int, past: PastLine) -> None:
    offered = _offered(award.round, past.pool)
    offered.capacity = min(offered.capacity + past.awarded, LARGEST)
    offered.save()
    assert offered.gpu is not None
    line = RequestLine.objects.create(
        application=award.application,
        position=position,
        gpu=offered.gpu,
        # Rounded down, so that a renewal that asks the same stays within its limit.
        gpu_years=max(rounded_down(offered.gpu_years(past.requested)), HUNDREDTH),
        pool=offered,
        requested=past.requested,
    )
    if past.awarded:
        AwardPart.objects.create(
            award=award, line=line, pool=offered, proposed=past.awarded, amount=past.awarded
        )


def _offered(round: Round, pool: Pool) -> RoundPool:
    """A recorded round's capacity is what it awarded."""
    if offered := round.pools.select_related("gpu").filter(pool=pool).first():
        return offered
    rgu_of(pool, rgu_in(round))
    gpu = round.rgu_values.get(gpu_type=pool.gpu_type_id)
    return RoundPool(round=round, pool=pool, key=free_key(round, pool), gpu=gpu, capacity=ZERO)
