"""The admin's first page: the user's rounds and lists and, on a new site, a checklist."""

from typing import Any

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from competitions.rounds.models import Seat
from competitions.rounds.selectors import rounds_staffed_by
from gpus.models import GpuType, Pool
from portal.admin.pages import Page, route


@route("", "index")
class Home(Page[None]):
    title = _("Overview")
    template_name = "admin/home.html"

    def context(self) -> dict[str, Any]:
        rounds = list(rounds_staffed_by(self.user))
        facts = {
            "rounds": rounds,
            "app_list": admin.site.get_app_list(self.request),
            "has_seat": Seat.objects.filter(user=self.user).exists(),
        }
        if self.user.manages and not any(round.opened_at for round in rounds):
            facts["first_steps"] = {"gpus": GpuType.objects.exists(), "pools": Pool.objects.exists()}
        return facts
