"""A round's awards."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, QuerySet, Sum
from django.http import Http404, HttpRequest
from django.utils.translation import gettext_lazy as _

from competitions.awards.models import Award
from competitions.awards.policies import approvable, may_see_awards
from competitions.awards.selectors.awards import AWAITING_APPROVAL, awards_for_staff
from competitions.base.refusals import Refusal
from competitions.people.models import User
from competitions.rounds.models import Round
from competitions.rounds.selectors import rounds_staffed_by
from portal.admin.awards.award import AwardPage
from portal.admin.awards.filters import AwardFilters
from portal.admin.base import WorkflowAdmin
from portal.admin.pages import Crumb, Page, round_crumb

PAGE_SIZE = 100


def listed(user: User, round: Round, filters: AwardFilters) -> QuerySet[Award]:
    awards = awards_for_staff(user).filter(round=round).select_related("application__group")
    return filters.apply(awards.defer("workings", "application__summary", "application__answers"))


class AwardList(Page[Round]):
    """Of the round in `?round=`, or else of the latest one that has any."""

    template_name = "admin/awards/list.html"
    title = _("Awards")

    def find(self) -> Round:
        awarded = Exists(Award.objects.filter(round=OuterRef("pk")))
        self.rounds = list(rounds_staffed_by(self.user).annotate(awarded=awarded))
        if slug := self.request.GET.get("round"):
            found = [round for round in self.rounds if round.slug == slug]
        else:
            found = [round for round in self.rounds if round.awarded] or self.rounds
        if found:
            return found[0]
        if slug or not self.user.manages:
            raise Http404 if self.rounds else PermissionDenied
        return Round()

    def policy(self) -> Refusal | None:
        return may_see_awards(self.user, self.subject)

    def crumbs(self) -> list[Crumb]:
        return [round_crumb(self.subject)] if self.subject.pk else []

    def context(self) -> dict[str, Any]:
        round = self.subject
        if round.pk is None:
            return {}
        filters = AwardFilters(self.request.GET, round)
        awards = listed(self.user, round, filters)
        totals = awards.aggregate(
            count=Count("pk"),
            asked=Sum("requested"),
            given=Sum("amount"),
            waiting=Count("pk", filter=AWAITING_APPROVAL),
        )
        paginator = Paginator(awards, PAGE_SIZE)
        paginator.count = totals["count"]
        page = paginator.get_page(self.request.GET.get("page"))
        for award in page:
            award.application.round = round
        return {
            "round": round,
            "rounds": self.rounds,
            "filters": filters,
            "page": page,
            "rows": [(award, award.proposed > 0 and not approvable(award)) for award in page],
            "totals": totals,
        }


@admin.register(Award)
class AwardAdmin(WorkflowAdmin):
    detail = AwardPage

    def allows(self, user: User) -> bool:
        return may_see_awards(user) is None

    def visible(self, user: User) -> QuerySet[Award]:
        return awards_for_staff(user)

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return AwardList.as_view()(request)
