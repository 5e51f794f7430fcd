import pytest
from django.utils import timezone

from competitions.journal import leases, outbox
from competitions.journal.models import Mail

pytestmark = pytest.mark.django_db


@pytest.fixture
def smtp(settings, mail_server):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mail_server.port
    return mail_server


def post(*addresses, **fields):
    outbox.post(Mail(address=address, subject="Résultat", body="Bonjour", **fields) for address in addresses)


def deliver_later():
    Mail.objects.update(due_at=timezone.now())
    outbox.deliver_mail()


def test_a_mail_with_a_key_is_sent_once(smtp):
    for _ in range(2):
        post("ada@example.org", key="result:1")
        deliver_later()
    [mail] = smtp.received
    assert (mail["Subject"], mail.get_content().strip()) == ("Résultat", "Bonjour")


def test_a_secret_goes_first_and_is_then_forgotten(smtp):
    post("ada@example.org")
    post("grace@example.org", key="secret:1")
    outbox.deliver_mail()
    assert [(mail["To"], mail.get_content().strip()) for mail in smtp.received] == [
        ("grace@example.org", "Bonjour"),
        ("ada@example.org", "Bonjour"),
    ]
    assert dict(Mail.objects.values_list("key", "body")) == {"": "Bonjour", "secret:1": ""}


def test_mail_outlasts_an_outage_of_any_length(smtp):
    post("ada@example.org", "grace@example.org")
    smtp.stop()
    for _ in range(outbox.MOST_ATTEMPTS + 1):
        deliver_later()
    assert Mail.objects.filter(status="queued", error__startswith="ConnectionRefusedError").count() == 2
    smtp.start()
    deliver_later()
    assert len(smtp.received) == Mail.objects.filter(status="done", error="").count() == 2


def test_a_refused_address_holds_up_no_other(smtp):
    smtp.refusals = {"gone@example.org": "550 No such user", "full@example.org": "452 Try later"}
    post("gone@example.org", "full@example.org", "bad\n@example.org", "ada@example.org")
    outbox.deliver_mail()
    mails = Mail.objects.order_by("pk")
    assert [mail.status for mail in mails] == ["failed", "queued", "queued", "done"]
    assert "No such user" in mails[0].error


def test_a_mail_sent_again_after_a_crash_has_the_same_id(smtp):
    post("ada@example.org", "grace@example.org")
    outbox.deliver_mail()
    Mail.objects.filter(address="ada@example.org").update(status="running")
    deliver_later()
    first, other, again = [mail["Message-ID"] for mail in smtp.received]
    assert first == again != other


def test_a_mail_that_keeps_killing_its_worker_ends_as_failed(smtp):
    post("ada@example.org", attempts=outbox.MOST_ATTEMPTS, status="running")
    deliver_later()
    assert (Mail.objects.get().status, smtp.received) == ("failed", [])


def test_a_long_queue_gives_way_to_other_work(smtp, monkeypatch):
    post("ada@example.org")
    woken = []
    monkeypatch.setattr(leases, "wake", woken.append)
    outbox.deliver_mail(seconds=-1)
    assert (woken, smtp.received) == (["prorata.deliver_mail"], [])
