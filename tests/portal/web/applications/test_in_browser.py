"""Applying in Chromium."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from competitions.applications.models import Application, Draft
from competitions.rounds.models import AttachmentSlot, Question
from tests.cast import applying, make


@pytest.fixture
def call(transactional_db):
    call = make.round(stage="open", name="GPU competition", name_fr="Concours de GPU")
    stream = call.streams.get()
    Question.objects.create(stream=stream, name="Methods", name_fr="Méthodes", most_words=5)
    AttachmentSlot.objects.create(stream=stream, name="Proposal", name_fr="Proposition", most_megabytes=1)
    return call


def upload(content, name="proposal.pdf"):
    return {"name": name, "mimeType": "application/pdf", "buffer": content}


def button(page, name):
    return page.get_by_role("button", name=name)


def expect_saved(page):
    expect(page.locator("#save-status")).to_contain_text("Saved at")


def test_applying_in_french_on_a_phone(call, new_page, sign_in, assert_accessible):
    page = new_page(phone=True, locale="fr-CA")
    sign_in(page, make.group(make.user("Hélène Côté", language="fr")).pi)
    page.goto("/")
    page.get_by_role("link", name="Faire une demande").click()
    button(page, "Commencer une demande").click()
    page.get_by_label("Titre").fill("Écoulement des glaciers")
    page.get_by_label("Résumé").fill("Nous simulons la glace.")
    page.get_by_label("Comité").select_option(label="Physics")
    page.get_by_label("Simulation").check()
    page.get_by_label("Méthodes").fill("un deux trois quatre cinq six")
    expect(page.locator(".words.over")).to_have_text("Mots : 6 sur 5")

    page.get_by_label("GPU ou instance MIG", exact=True).select_option("A100-40gb")
    years = page.get_by_label("GPU-années", exact=True)
    years.fill("1,250")
    expect(page.locator("#line-0")).to_contain_text("1250 ou 1,25")
    years.fill("12,5")
    expect(page.locator("#worth-0")).to_contain_text("50 UGR-années")
    expect(page.locator("#advice-0 li", has_text="Fir")).to_contain_text("4,1 GPU-années")

    button(page, "Ajouter un autre").click()
    second = page.locator("#line-1")
    second.get_by_label("GPU ou instance MIG", exact=True).select_option("H100-80gb")
    second.get_by_text("Calculer les GPU-années").click()
    second.get_by_label("Tâches", exact=True).fill("1 000")
    second.get_by_label("Heures par tâche").fill("21,9")
    expect(second).to_contain_text("2,5 GPU-années")
    button(second, "Utiliser").click()
    expect(second.get_by_label("GPU-années", exact=True)).to_have_value("2,5")
    expect(page.locator("#checklist")).to_contain_text("80,5 UGR-années")

    file, error = page.get_by_label("Proposition"), page.locator("#files .fault")
    file.set_input_files(upload(b"x" * 2**21))
    expect(error).to_contain_text("1 Mo")
    file.set_input_files(upload(applying.pdf_bytes(user_password="secret", algorithm="AES-128")))
    expect(error).to_contain_text("mot de passe")
    file.set_input_files(upload(applying.pdf_bytes(2), "été.pdf"))
    expect(page.locator(".attached")).to_contain_text("été.pdf")
    assert_accessible(page)

    button(page, "Relire et soumettre").click()
    page.get_by_role("link", name="6 mots").click()
    page.get_by_label("Méthodes").fill("un deux trois")
    button(page, "Relire et soumettre").click()
    expect(button(page, "Soumettre la demande")).to_be_visible()
    assert_accessible(page)
    button(page, "Soumettre la demande").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="copie PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")
    application = Application.objects.get(state="submitted")
    assert (application.title, application.requested) == ("Écoulement des glaciers", 80.5)
    assert application.attachments.get(is_submitted=True).pages == 2


def test_no_text_is_lost(call, page, sign_in, assert_accessible):
    application = applying.draft(call)
    url = reverse("application-edit", args=[application.pk])
    sign_in(page, application.pi)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(url)
    summary = page.get_by_label("Summary")

    def saved():
        return Draft.objects.get().content["summary"]

    # The connection drops and comes back.
    page.context.set_offline(True)
    summary.fill("Typed on a train.")
    button(page, "Preview and submit").click()
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    page.context.set_offline(False)
    expect_saved(page)
    assert saved() == "Typed on a train."

    # A save arrives but its answer does not, which must not look like a second writer.
    page.route(f"**{url}", lambda route: (route.fetch(), route.abort()), times=1)
    summary.fill("The answer was lost.")
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    summary.fill("The answer was lost, and I went on.")
    expect_saved(page)
    assert saved() == "The answer was lost, and I went on."

    # The page is reloaded before the pause that would have saved it.
    page.get_by_label("GPU-years", exact=True).fill("7,5")
    summary.fill("Typed just before a reload.")
    page.reload()
    expect(summary).to_have_value("Typed just before a reload.")
    expect(page.get_by_label("GPU-years", exact=True)).to_have_value("7,5")

    # The tab is closed while offline.
    page.context.set_offline(True)
    summary.fill("Typed before the battery died.")
    context = page.context
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(url)
    expect(page.get_by_text("was recovered")).to_be_visible()
    assert saved() == "Typed before the battery died."

    # The sign-in expires, and is renewed in another tab.
    Session.objects.all().delete()
    page.get_by_label("Summary").fill("Typed after lunch.")
    with context.expect_page() as opened:
        page.get_by_role("link", name="Sign in again").click()
    other = opened.value
    other.locator("[name=login]").fill(application.pi.email)
    other.locator("[name=password]").fill(make.PASSWORD)
    other.locator("[name=password]").press("Enter")
    expect_saved(page)
    assert saved() == "Typed after lunch."

    # Two tabs write, and the stale one keeps its text even through a reload.
    other.goto(url)
    other.get_by_label("Summary").fill("From the second tab.")
    expect_saved(other)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_label("Summary").fill("From the first tab.")
    expect(page.get_by_text("changed in another tab")).to_be_visible()
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.reload()
    expect(page.locator("#draft.scripted[data-state=stale]")).to_be_visible()
    expect(page.get_by_label("Summary")).to_have_value("From the first tab.")
    assert saved() == "From the second tab."
    assert_accessible(page)
    button(page, "Save mine over it").click()
    expect_saved(page)
    assert saved() == "From the first tab."

    other.get_by_label("Summary").fill("Not worth keeping.")
    other.get_by_role("link", name="Drop mine").click()
    expect(other.get_by_label("Summary")).to_have_value("From the first tab.")
    assert page.evaluate("localStorage.length") == 0


def test_applying_without_javascript(call, new_page, sign_in):
    page = new_page(javascript=False)
    sign_in(page, make.group().pi)
    page.goto(reverse("call", args=[call.slug]))
    button(page, "Start an application").click()
    page.get_by_label("Title").fill("Plain forms")
    page.get_by_label("Title").press("Enter")
    expect(page.locator("#save-status")).to_contain_text("Saved on")
    page.get_by_label("Summary").fill("No script ran.")
    page.get_by_label("Committee").select_option(label="Physics")
    page.get_by_label("Simulation").check()
    page.get_by_label("Methods").fill("By hand.")
    button(page, "Add another").click()
    page.locator("#line-1").get_by_label("GPU or MIG instance", exact=True).select_option("A100-40gb")
    page.locator("#line-1").get_by_label("GPU-years", exact=True).fill("13")
    button(page, "Remove line 1").click()
    expect(page.locator("#worth-0")).to_contain_text("52 RGU-years")
    page.get_by_label("Proposal").set_input_files(upload(applying.pdf_bytes()))
    button(page, "Preview and submit").click()
    button(page, "Submit the application").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Your application is submitted")
    assert Application.objects.get().summary == "No script ran."


def test_renewing_last_years_award(transactional_db, page, sign_in):
    year = timezone.now().year
    previous = make.application(make.round(year=year), make.Line(20), title="Glaciers at scale", score="4.2")
    make.publish(previous.round)
    make.round(stage="open", year=year + 1).streams.create(slug="fast", name="Fast Track", kind="renewal")
    sign_in(page, previous.pi)
    page.goto("/")
    page.get_by_role("link", name=re.compile("^Apply")).click()
    button(page, "Renew this award").click()
    expect(page.get_by_label("Title")).to_have_value("Glaciers at scale")
    years = page.get_by_label("GPU-years", exact=True)
    expect(years).to_have_value("20")
    years.fill("21")
    expect(page.locator("#checklist")).to_contain_text("limited to last year’s 80")
    years.fill("18")
    page.get_by_label("Progress report").fill("Two papers, and a thesis under way.")
    button(page, "Preview and submit").click()
    button(page, "Submit the application").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Your application is submitted")
    renewal = previous.renewals.get()
    assert (renewal.state, renewal.requested, str(renewal.carried_score)) == ("submitted", 72, "4.20")
