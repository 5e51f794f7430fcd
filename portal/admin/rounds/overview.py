"""A round's own page."""

from portal.admin.pages import OfRound, route


@route("rounds/<slug:slug>/", "round")
class RoundPage(OfRound):
    template_name = "admin/page.html"
