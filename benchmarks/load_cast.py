"""The applicants of `benchmarks.load`: their drafts, their plans, and what must be stored afterwards."""

import re
from collections import Counter
from itertools import accumulate, takewhile
from random import Random
from urllib.parse import urlencode

from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils.crypto import get_random_string

from competitions.applications.models import Application, Attachment, Submission
from competitions.applications.questionnaire import questionnaire_of
from competitions.applications.services.drafts import start_application
from competitions.applications.services.submissions import SUBMITTED
from competitions.journal.models import AuditEntry, Mail
from competitions.people.models import Group
from competitions.rounds.models import Round, Seat
from portal.demo.applying import ANSWERS
from portal.demo.cast import invent_groups
from portal.demo.seed import seed_demo

DIGEST = r'data-digest="([\w-]+):(\w+)"'
PAUSE_SECONDS = (3, 5)
DOUBLE_CLICKS = 0.05
# The last submitter sets out this long before the end.
LAST_SECONDS = 2
WORDS = " ".join(text for pair in ANSWERS for text in pair).split()


def plan_visits(typists, submitters, seconds):
    """Beside the demo's earlier rounds, the open one gets a full committee, and a draft for each visitor."""
    seed_demo(700, lambda _step: None)
    Mail.objects.all().delete()
    random, round = Random(1), Round.objects.get(slug="demo-open")
    _seat_last_committees(round)
    form = questionnaire_of(round.streams.get(slug="rrg"))
    newcomers = max(0, typists + submitters - Group.objects.exclude(applications__round=round).count())
    invent_groups(random, ["Physics"] * newcomers, ["Simulation"] * newcomers)
    groups = Group.objects.exclude(applications__round=round).select_related("pi").order_by("pk")
    with transaction.atomic():
        visitors = [_open_form(random, form, group) for group in groups[: typists + submitters]]
    for visitor in visitors[:submitters]:
        clicks = 2 if random.random() < DOUBLE_CLICKS else 1
        visitor.update(moments=[random.uniform(0, seconds - LAST_SECONDS)], clicks=clicks)
    for visitor in visitors[submitters:]:
        pauses = (random.uniform(*PAUSE_SECONDS) for _ in range(seconds))
        moments = accumulate(pauses, initial=random.uniform(0, sum(PAUSE_SECONDS) / 2))
        visitor.update(moments=list(takewhile(lambda moment: moment < seconds, moments)), clicks=0)
    return visitors


def _seat_last_committees(round):
    committees = {committee.name: committee for committee in round.committees.all()}
    for seat in Seat.objects.filter(round__slug="demo-deciding").exclude(user__in=round.seats.values("user")):
        committee = seat.committee and committees[seat.committee.name]
        round.seats.create(committee=committee, user=seat.user, role=seat.role, agreed_at=seat.agreed_at)


def _open_form(random, form, group):
    def prose(words):
        return " ".join(random.choices(WORDS, k=words))

    content = {
        "title": prose(8),
        "summary": prose(250),
        "committee": random.choice(form.committees).pk,
        "topics": [topic.pk for topic in random.sample(form.topics, 2)],
        "answers": {ask.key: prose(ask.most_words * 4 // 5) for ask in form.prompts},
        "lines": [
            {"gpu": "A100-40gb", "cluster": "narval", "gpu_years": "20", "flexible": True},
            {"gpu": "H100-80gb", "cluster": "fir", "gpu_years": "5", "flexible": True},
        ][: random.choice([1, 1, 2])],
    }
    application = start_application(group.pi, form.stream, group, content=content)
    file = Attachment.objects.values("file", "name", "size", "pages", "sha256")[0]
    application.attachments.create(slot=form.slots[0], **file)
    client, token = Client(headers={"host": "localhost"}), get_random_string(32)
    client.force_login(group.pi)
    edit, fields = reverse("application-edit", args=[application.pk]), _fields(application.draft.content)
    first_summary, _years = fields.pop("summary"), fields.pop("lines.0.gpu_years")
    return {
        "application": application.pk,
        "language": group.pi.language,
        "cookie": f"sessionid={client.cookies['sessionid'].value}; csrftoken={token}",
        "edit": edit,
        "preview": reverse("application-preview", args=[application.pk]),
        "version": application.draft.version,
        "shown": dict(re.findall(DIGEST, client.get(edit).text)),
        "lines": len(content["lines"]),
        "first_summary": first_summary,
        "unchanged": urlencode(fields | {"csrfmiddlewaretoken": token, "action": "save"}, doseq=True),
    }


def _fields(content):
    fields = {name: content[name] for name in ("title", "summary", "committee", "topics")}
    fields |= {f"answers.{key}": text for key, text in content["answers"].items()}
    for index, line in enumerate(content["lines"]):
        fields |= {f"lines.{index}.{name}": value for name, value in line.items()}
    return fields


def mail_is_pending():
    return Mail.objects.filter(status__in=[Mail.Status.QUEUED, Mail.Status.RUNNING]).exists()


def faults(visitors, mails):
    """What was lost or doubled, by kind. `mails` are those that the mail server took."""
    applications = Application.objects.select_related("draft", "pi").prefetch_related("lines")
    stored = applications.in_bulk([visitor["application"] for visitor in visitors])
    receipts = Counter(Submission.objects.values_list("application", flat=True))
    entries = Counter(
        AuditEntry.objects.filter(action=SUBMITTED.code).values_list("application_id", flat=True)
    )
    sent = Counter((mail["To"], file.get_filename()) for mail in mails for file in mail.iter_attachments())
    found = Counter()
    for visitor in visitors:
        application, once = stored[visitor["application"]], min(visitor["clicks"], 1)
        summary, lines = visitor.get("summary"), visitor["lines"]
        receipt = reverse("application-receipt", args=[application.pk, 1])
        checks = {
            "last saved text": application.draft.content["summary"] == summary,
            "count of saves": application.draft.version == 1 + len(visitor["moments"]),
            "state": (application.state == Application.State.SUBMITTED) == once,
            "submitted text": application.summary == (summary if once else ""),
            "request lines": len(application.lines.all()) == lines * once,
            "stored receipts": receipts[application.pk] == once,
            "receipts shown": visitor["receipts"] == [receipt] * visitor["clicks"],
            "audit entries": entries[application.pk] == once,
            "mailed receipts": sent[application.pi.email, f"{application.number}-R1.pdf"] == once,
        }
        if visitor["failed"]:
            # A request that got no answer may or may not have been carried out.
            checks = {
                "acknowledged saves": application.draft.version >= visitor["version"],
                "acknowledged receipts": bool(visitor["receipts"]) <= receipts[application.pk] <= once,
            }
        found.update(name for name, holds in checks.items() if not holds)
    return found
