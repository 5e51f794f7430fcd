"""What an applicant reads comes in a sensible order, and fits its page."""

from io import BytesIO

from django.urls import reverse
from pypdf import PdfReader

from competitions.applications.services.submissions import submit_application
from tests.cast import applying, make


def test_topics_are_in_the_readers_order_and_each_gpu_shows_what_it_has(client, db):
    call = make.round(stage="open")
    for name, name_fr in [("Brain", "Zone du cerveau"), ("Wind", "Éolien"), ("Drilling", "Forage")]:
        call.topics.create(name=name, name_fr=name_fr)
    draft = applying.draft(call, by=make.group(make.user(language="fr")))
    client.force_login(draft.pi)
    page = client.get(reverse("application-edit", args=[draft.pk])).text
    assert page.index("Éolien") < page.index("Forage") < page.index("Zone du cerveau")
    assert "8,0</small>" in page


def test_a_long_address_wraps_in_the_receipt(client, db):
    draft = applying.draft(make.round(stage="open"), summary="https://uni.example/" + "z" * 300)
    submit_application(draft.pi, draft)
    client.force_login(draft.pi)
    file = client.get(reverse("application-receipt-pdf", args=[draft.pk, 1])).getvalue()
    lines = [line.count("z") for line in PdfReader(BytesIO(file)).pages[0].extract_text().splitlines()]
    assert sum(lines) >= 300
    assert max(lines) < 120
