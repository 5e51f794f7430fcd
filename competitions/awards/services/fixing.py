"""Fixing an award's amounts, so that later runs keep them. The caller holds the round's lock."""

from datetime import datetime
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from competitions.applications.fit import acceptable_pools
from competitions.awards.floors import check_floors
from competitions.awards.models import Award, AwardPart
from competitions.awards.models.awards import Placement
from competitions.awards.selectors.awards import fixed_awards, held_by_pool
from competitions.base.amounts import ZERO
from competitions.base.formats import format_amount
from competitions.base.refusals import Refusal
from competitions.journal.audit import Action
from competitions.people.models import User
from competitions.rounds.models import Round, RoundPool
from competitions.rounds.selectors import pools_of

ACTIONS = {
    Award.Decision.TRIMMED: Action("award.trimmed", gettext_lazy("Award trimmed")),
    Award.Decision.RAISED: Action("award.raised", gettext_lazy("Award raised")),
    Award.Decision.MOVED: Action("award.moved", gettext_lazy("Award moved")),
    Award.Decision.DECLINED: Action("award.declined", gettext_lazy("Award declined")),
    Award.Decision.GRANTED: Action("award.granted", gettext_lazy("Request granted whole")),
}


def placement_of(award: Award) -> Placement:
    parts = award.parts.filter(amount__gt=0).values_list("line", "pool", "amount")
    return {(line, pool): amount for line, pool, amount in parts}


def mark_decided(
    award: Award, user: User, decision: Award.Decision, *, at: datetime, reason: str = ""
) -> None:
    award.decision, award.decided, award.reason = decision, award.amount, reason
    award.decided_by, award.decided_at = user, at
    award.reopened_because, award.decided_before = "", None


def fix_award(user: User, award: Award, decision: Award.Decision, placement: Placement, reason: str) -> Award:
    placement = {place: amount for place, amount in placement.items() if amount}
    pools = list(pools_of(award.round))
    left = _room_left(placement, room_for_decisions(award.round, pools, but=award))
    lines = award.application.lines.select_related("gpu").in_bulk()
    before, held, was_fixed = award.amount, placement_of(award), award.is_fixed
    award.parts.update(amount=ZERO)
    for (line, pool), amount in placement.items():
        values = {"amount": amount, "is_moved": pool != acceptable_pools(lines[line], pools)[0].pk}
        AwardPart.objects.update_or_create(award=award, line_id=line, pool_id=pool, defaults=values)
    award.parts.filter(amount=0, proposed=0).delete()
    award.amount = sum(placement.values(), ZERO)
    grows = any(amount > held.get(place, ZERO) for place, amount in placement.items())
    award.needs_run |= grows
    mark_decided(award, user, decision, at=timezone.now(), reason=reason)
    award.save_next_version()
    # A proposal fits beside the floors, unless a decision since its run has taken that room.
    if grows or (placement and not was_fixed and award.round.awards.filter(needs_run=True).exists()):
        check_floors(award.round, left)
    ACTIONS[decision].record(
        user,
        application=award.application,
        reason=reason,
        before=before,
        after=award.amount,
        parts=[{"line": line, "pool": pool, "amount": amount} for (line, pool), amount in placement.items()],
    )
    return award


def room_for_decisions(round: Round, pools: list[RoundPool], *, but: Award) -> dict[RoundPool, Decimal]:
    """Proposals yield to decisions at the next run, so only other fixed amounts count against a pool."""
    fixed = held_by_pool(fixed_awards(round).exclude(pk=but.pk))
    return {pool: max(pool.capacity - fixed.get(pool.pk, ZERO), ZERO) for pool in pools}


def _room_left(placement: Placement, rooms: dict[RoundPool, Decimal]) -> dict[RoundPool, Decimal]:
    left = {}
    for pool, room in rooms.items():
        wanted = sum(amount for (_line, pool_id), amount in placement.items() if pool_id == pool.pk)
        if wanted > room:
            message = _(
                "%(pool)s has %(room)s RGU-years left after other decisions, and this needs %(wanted)s."
            )
            facts = {"pool": pool, "room": format_amount(room), "wanted": format_amount(wanted)}
            raise Refusal("over_capacity", message % facts)
        left[pool] = room - wanted
    return left
