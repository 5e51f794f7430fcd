"""A lecturer's import of a class list."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse

from portal.requests import user_of
from portal.sheets.pages import ImportSteps
from portal.sheets.people import ClassSheet
from portal.web.people.pages import led_group


@login_required
def class_list(request: HttpRequest, pk: int) -> HttpResponseBase:
    group, back = led_group(request, pk), reverse("group", args=[pk])
    steps = ImportSteps(request, ClassSheet(user_of(request), group))
    if request.method == "POST" and steps.advance():
        return redirect(back)
    context = {"group": group, "back": back, **steps.context()}
    return steps.template() or render(request, "sheets/class_list.html", context)
