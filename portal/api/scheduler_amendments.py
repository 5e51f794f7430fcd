"""Changes to published awards."""

from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from competitions.awards.models import Award
from competitions.base.refusals import Refusal
from competitions.people.models import User
from competitions.rounds.selectors import pools_of
from competitions.scheduler import amendment_policies as policies
from competitions.scheduler.models import Amendment
from competitions.scheduler.selectors.amendments import amendments_visible_to
from competitions.scheduler.services import amendments
from portal.api.awards import find_award
from portal.api.base.calls import Call, allow, chosen, find
from portal.api.base.fields import Amount, Input, Reason, ReasonSerializer
from portal.api.base.operations import Routes
from portal.api.base.paging import Filters, by_id, by_round, changed_since

routes = Routes("Amendments")

FROM, TO = "The key of the pool that it leaves.", "The key of the pool that it joins."


class AmendmentSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    award = serializers.IntegerField(source="award_id")
    round = serializers.CharField(source="award.round.slug")
    kind = serializers.CharField(help_text="`give_back`, `reduce`, `increase` or `move`.")
    state = serializers.CharField(help_text="`requested`, `made`, `declined` or `withdrawn`.")
    from_pool = serializers.CharField(source="source.key", allow_null=True, help_text=FROM)
    to_pool = serializers.CharField(source="target.key", allow_null=True, help_text=TO)
    amount = Amount(help_text="RGU-years.")
    starts_on = serializers.DateField()
    reason = serializers.CharField()
    answer = serializers.CharField()
    created_at = serializers.DateTimeField()
    updated_at = serializers.DateTimeField()


class AmendmentFilters(Filters):
    round = by_round("award__round")
    award = by_id("award")
    state = serializers.ChoiceField(Amendment.State.values, required=False)
    changed_since = changed_since()


class AmendmentTerms(Input):
    amount = Amount(help_text="RGU-years, spread evenly over the days that remain.")
    starts_on = serializers.DateField(required=False, help_text="By default as soon as possible.")
    reason = Reason()


class GiveBackSerializer(AmendmentTerms):
    from_pool = serializers.CharField(help_text=FROM)


class AmendSerializer(AmendmentTerms):
    from_pool = serializers.CharField(required=False, help_text=FROM)
    to_pool = serializers.CharField(required=False, help_text=TO)


class AskAmendmentSerializer(AmendSerializer):
    to_pool = serializers.CharField(help_text=TO)


class AcceptAmendmentSerializer(AmendmentTerms):
    amount = Amount(required=False, help_text="By default what was asked.")


def _terms(call: Call, id: int, policy: Callable[[User, Award], Refusal | None]) -> dict[str, Any]:
    award = find_award(call, id)
    allow(policy(call.user, award))
    terms = {"award": award, "version": call.version, **call.data}
    for field, argument in (("from_pool", "source"), ("to_pool", "target")):
        if field in terms:
            terms[argument] = chosen(pools_of(award.round), field, key=terms.pop(field))
    return terms


def _to_answer(call: Call, id: int) -> Amendment:
    amendment = get_amendment(call, id)
    allow(policies.may_decline(call.user, amendment))
    return amendment


@routes.get("amendments/", AmendmentSerializer, query=AmendmentFilters)
def list_amendments(call: Call) -> QuerySet[Amendment]:
    """List amendments, and requests for them.

    Groups see their own. Managers see all that they have no conflict with.
    """
    return amendments_visible_to(call.user).select_related("award__round", "source", "target")


@routes.get("amendments/<int:id>/", AmendmentSerializer)
def get_amendment(call: Call, id: int) -> Amendment:
    """Read an amendment."""
    return find(list_amendments(call), pk=id)


@routes.post(
    "awards/<int:id>/give-back/", AmendmentSerializer, takes=GiveBackSerializer, status=201, versioned=True
)
def give_back_award(call: Call, id: int) -> Amendment:
    """Give back part of an award, as its PI."""
    return amendments.give_back(call.user, **_terms(call, id, policies.may_give_back))


@routes.post(
    "awards/<int:id>/request-amendment/",
    AmendmentSerializer,
    takes=AskAmendmentSerializer,
    status=201,
    versioned=True,
)
def request_amendment(call: Call, id: int) -> Amendment:
    """Ask for more or, with `from_pool`, for a move, as the PI."""
    return amendments.request_amendment(call.user, **_terms(call, id, policies.may_ask))


@routes.post("awards/<int:id>/amend/", AmendmentSerializer, takes=AmendSerializer, status=201, versioned=True)
def amend_award(call: Call, id: int) -> Amendment:
    """Amend a published award, as a manager.

    `from_pool` alone reduces it, `to_pool` alone increases it, and both make a move.
    """
    return amendments.amend_award(call.user, **_terms(call, id, policies.may_amend))


@routes.post("amendments/<int:id>/accept/", AmendmentSerializer, takes=AcceptAmendmentSerializer)
def accept_amendment(call: Call, id: int) -> Amendment:
    """Accept a request, as a manager."""
    return amendments.accept_request(call.user, _to_answer(call, id), **call.data)


@routes.post("amendments/<int:id>/decline/", AmendmentSerializer, takes=ReasonSerializer)
def decline_amendment(call: Call, id: int) -> Amendment:
    """Decline a request, as a manager."""
    return amendments.decline_request(call.user, _to_answer(call, id), **call.data)


@routes.post("amendments/<int:id>/withdraw/", AmendmentSerializer)
def withdraw_amendment(call: Call, id: int) -> Amendment:
    """Withdraw a request, as the PI."""
    return amendments.withdraw_request(call.user, get_amendment(call, id))
