"""A reviewer's queue, and the page on which a review is written."""

from itertools import groupby
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Exists, F, OuterRef
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from competitions.applications.models import Application
from competitions.awards.models import Run
from competitions.base.formats import format_percent
from competitions.base.refusals import Refusal
from competitions.reviews.marks import NOT_APPLICABLE, criteria_of, scale_of
from competitions.reviews.models import Criterion, Review
from competitions.reviews.policies import writable
from competitions.reviews.selectors.committees import invitations_for
from competitions.reviews.selectors.reviews import AWAITED, reviews_of
from competitions.reviews.services.writing import LONGEST_MARK, save_review
from competitions.rounds.models import Seat
from portal.admin.pages import Crumb, Page, Verb, route
from portal.forms import refusals_on


@route("my-reviews/", "my-reviews")
class Queue(Page[None]):
    title = _("My reviews")
    template_name = "admin/reviews/queue.html"

    def context(self) -> dict[str, Any]:
        reviews = (
            reviews_of(self.user)
            .filter(application__state=Application.State.SUBMITTED, application__round__published_at=None)
            .annotate(awaited=AWAITED)
            .select_related("application__round", "application__pi")
            .order_by("application__round", F("submitted_at").asc(nulls_first=True), "application")
        )
        by_round = {pk: list(own) for pk, own in groupby(reviews, lambda review: review.application.round_id)}
        seats = Seat.objects.filter(user=self.user, round__published_at=None)
        seats = seats.annotate(has_run=Exists(Run.objects.filter(round=OuterRef("round"))))
        seats = seats.select_related("round", "committee").order_by("round__closes_at", "round", "pk")
        rounds = []
        for round, group in groupby(seats, lambda seat: seat.round):
            held, own = list(group), by_round.get(round.pk, [])
            rounds.append(
                {
                    "round": round,
                    "seats": held,
                    "on_committee": any(seat.committee_id for seat in held),
                    "reviews": own,
                    "done": sum(not review.is_pending for review in own),
                }
            )
        return {"rounds": rounds, "invited": invitations_for(self.user).exists()}


class ReviewForm(forms.Form):
    """It takes anything, because a draft may be in any state. The service checks a submission."""

    for_applicant = forms.CharField(
        label=_("Comments for the applicant"),
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text=_(
            "They read these without your name or scores. Leave out anything that would identify you."
        ),
    )
    for_committee = forms.CharField(
        label=_("Comments for the committee"),
        required=False,
        widget=forms.Textarea({"rows": 4}),
        help_text=_("Optional. The applicant never sees these."),
    )

    def __init__(
        self, data: Any = None, files: Any = None, *, review: Review, criteria: list[Criterion]
    ) -> None:
        initial = {"for_applicant": review.for_applicant, "for_committee": review.for_committee}
        super().__init__(data, files, initial=initial)
        self.criteria = criteria
        for criterion in criteria:
            mark = review.marks.get(criterion.key, "")
            attributes = {"inputmode": "decimal", "autocomplete": "off", "data-weight": criterion.weight}
            self.fields[f"mark_{criterion.key}"] = forms.CharField(
                label=f"{criterion} ({format_percent(criterion.weight / 100)})",
                help_text=criterion.local_description,
                required=False,
                max_length=LONGEST_MARK,
                initial="" if mark == NOT_APPLICABLE else mark,
                widget=forms.TextInput(attributes),
            )
            if criterion.optional:
                self.fields[f"skip_{criterion.key}"] = forms.BooleanField(
                    label=gettext("“%(name)s” does not apply") % {"name": criterion},
                    required=False,
                    initial=mark == NOT_APPLICABLE,
                )
        self.order_fields([name for name in self.fields if name not in initial])

    def content(self) -> dict[str, Any]:
        data = self.cleaned_data
        marks = {
            criterion.key: NOT_APPLICABLE
            if data.get(f"skip_{criterion.key}")
            else data[f"mark_{criterion.key}"]
            for criterion in self.criteria
        }
        return {"marks": marks} | {name: data[name] for name in ("for_applicant", "for_committee", "version")}


@route("reviews/<int:pk>/", "review")
class Write(Verb[Review]):
    template_name = "admin/reviews/review.html"
    form_class = ReviewForm

    def find(self) -> Review:
        related = [f"application__{name}" for name in ("round", "stream", "group", "pi", "technical_review")]
        return get_object_or_404(reviews_of(self.user).select_related(*related), pk=self.kwargs["pk"])

    def policy(self) -> Refusal | None:
        return writable(self.subject)

    def crumbs(self) -> list[Crumb]:
        return [(Queue.title, reverse("admin:my-reviews"))]

    @cached_property
    def criteria(self) -> list[Criterion]:
        return criteria_of(self.subject.application.stream)

    def form_options(self) -> dict[str, Any]:
        return {"review": self.subject, "criteria": self.criteria}

    def context(self) -> dict[str, Any]:
        application = self.subject.application
        return {
            "review": self.subject,
            "application": application,
            "round": application.round,
            "scale": scale_of(application.round),
            "adjusted": application.lines.exclude(review_reason=""),
        }

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        action = request.POST.get("action")
        form: Any = self.make_form(request.POST)
        if form.is_valid():
            with refusals_on(form, None if action == "autosave" else self.subject):
                review = save_review(self.user, self.subject, submit=action == "submit", **form.content())
                if action == "autosave":
                    return JsonResponse({"version": review.version})
                if action == "submit":
                    messages.success(request, gettext("Thank you. Your review is submitted."))
                    return redirect(self.back())
                messages.success(request, gettext("Your draft is saved."))
                return redirect(request.path)
        if action == "autosave":
            problems = " ".join(str(problem) for field in form.errors.values() for problem in field)
            return JsonResponse({"error": problems}, status=409)
        return self.show(form)
