"""The public results of rounds."""

from collections import defaultdict

from django.core.paginator import Paginator
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from competitions.awards.models import Award, AwardPart
from competitions.awards.selectors.results import (
    public_awards,
    rounds_with_results,
    search_public,
    statistics_of,
)

PER_PAGE = 50
SHOWN = {
    "title": F("application__title"),
    "pi": F("application__pi__name"),
    "institution": F("application__group__institution"),
}


@require_safe
def rounds(request: HttpRequest) -> HttpResponse:
    return render(request, "awards/rounds.html", {"rounds": rounds_with_results(request.user)})


@require_safe
def results(request: HttpRequest, slug: str) -> HttpResponse:
    round = get_object_or_404(rounds_with_results(request.user), slug=slug)
    awards = public_awards(round)
    if query := request.GET.get("q", ""):
        awards = search_public(awards, query)
    ranked = awards.order_by("-amount", "pk").values_list("pk", flat=True)
    page = Paginator(ranked, PER_PAGE).get_page(request.GET.get("page"))
    shown = {
        row["pk"]: row for row in Award.objects.filter(pk__in=list(page)).values("pk", "amount", **SHOWN)
    }
    parts = AwardPart.objects.filter(award__in=list(shown), amount__gt=0)
    clusters = defaultdict(set)
    for pk, name in parts.values_list("award", "pool__pool__cluster__name"):
        clusters[pk].add(name)
    rows = [{**shown[pk], "clusters": ", ".join(sorted(clusters[pk]))} for pk in page]
    context = {"round": round, "statistics": statistics_of(round), "page": page, "rows": rows, "query": query}
    return render(request, "awards/results.html", context)
