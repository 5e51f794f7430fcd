"""The public results of rounds."""

from collections import defaultdict

from django.core.paginator import Paginator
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
    page = Paginator(awards.order_by("-amount", "pk"), PER_PAGE).get_page(request.GET.get("page"))
    parts = AwardPart.objects.filter(award__in=[award.pk for award in page], amount__gt=0)
    clusters = defaultdict(set)
    for pk, name in parts.values_list("award", "pool__pool__cluster__name"):
        clusters[pk].add(name)
    rows = [(award, sorted(clusters[award.pk])) for award in page]
    context = {"round": round, "statistics": statistics_of(round), "page": page, "rows": rows, "query": query}
    return render(request, "awards/results.html", context)
