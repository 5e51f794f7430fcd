"""The way out to the OpenID Connect provider, and back."""

import logging
from collections.abc import Callable

from allauth.socialaccount.providers.openid_connect import views
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from requests import RequestException

logger = logging.getLogger(__name__)

View = Callable[..., HttpResponse]


def _surviving_an_outage(view: View) -> View:
    def respond(request: HttpRequest, provider_id: str) -> HttpResponse:
        try:
            return view(request, provider_id)
        except RequestException as error:
            logger.error("The sign-on provider could not be reached: %s", type(error).__name__)
            return render(request, "people/provider_down.html", status=503)

    return respond


login = _surviving_an_outage(views.login)
callback = _surviving_an_outage(views.callback)
