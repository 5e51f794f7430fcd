"""The public results of rounds."""

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from competitions.awards.models import AwardPart
from competitions.awards.selectors.results import (
    public_awards,
    rounds_with_results,
    search_public,
    statistics_of,
)

PER_PAGE = 50


@require_safe
def rounds(request: HttpRequest) -> HttpResponse:
    return render(request, "awards/rounds.html", {"rounds": rounds_with_results(request.user)})


@require_safe
def results(request: HttpRequest, slug: str) -> HttpResponse:
    round = get_object_or_404(rounds_with_results(request.user), slug=slug)
    awards = public_awards(round).select_related("application__group", "application__pi").defer("workings")
    if query := request.GET.get("q", ""):
        awards = search_public(awards, query)
    parts = AwardPart.objects.filter(amount__gt=0).select_related("pool__pool__cluster")
    awards = awards.prefetch_related(Prefetch("parts", parts)).order_by("-amount", "pk")
    page = Paginator(awards, PER_PAGE).get_page(request.GET.get("page"))
    rows = [(award, sorted({part.pool.pool.cluster.name for part in award.parts.all()})) for award in page]
    context = {"round": round, "statistics": statistics_of(round), "page": page, "rows": rows, "query": query}
    return render(request, "awards/results.html", context)
