"""The public results of rounds."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from competitions.awards.selectors.results import results_of, rounds_with_results

PER_PAGE = 50


@require_safe
def rounds(request: HttpRequest) -> HttpResponse:
    return render(request, "awards/rounds.html", {"rounds": rounds_with_results(request.user)})


@require_safe
def results(request: HttpRequest, slug: str) -> HttpResponse:
    round = get_object_or_404(rounds_with_results(request.user), slug=slug)
    results, query = results_of(round), request.GET.get("q", "")
    page = Paginator(results.search(query), PER_PAGE).get_page(request.GET.get("page"))
    return render(
        request, "awards/results.html", {"round": round, "results": results, "page": page, "query": query}
    )
