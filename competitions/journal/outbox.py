"""Mail is stored with the change that causes it, and sent afterwards by a worker."""

import logging
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, Protocol

from django.conf import settings
from django.core.mail import EmailMessage
from django.template import Context, Engine
from django.utils import translation

from competitions.journal import leases
from competitions.journal.models import Mail

MOST_ATTEMPTS = 20

logger = logging.getLogger(__name__)


class Recipient(Protocol):
    @property
    def email(self) -> str: ...
    @property
    def language(self) -> str: ...


class Address(NamedTuple):
    """A recipient who has no account yet."""

    email: str
    language: str


class File(NamedTuple):
    name: str
    content: bytes
    media_type: str


FileMaker = Callable[[int], File]
FILE_MAKERS: dict[str, FileMaker] = {}


def mail_attachment(kind: str) -> Callable[[FileMaker], FileMaker]:
    """Declare what makes an attachment of a kind from a record's id, in the recipient's language."""

    def register(maker: FileMaker) -> FileMaker:
        FILE_MAKERS[kind] = maker
        return maker

    return register


def compose(
    recipient: Recipient,
    template: str,
    context: dict[str, Any],
    *,
    key: str = "",
    application: Any = None,
    attachments: Sequence[tuple[str, int]] = (),
) -> Mail:
    """An unsaved mail from `templates/mail/TEMPLATE.txt`, whose first paragraph is the subject."""
    values = {**context, "recipient": recipient, "site_url": settings.SITE_URL}
    with translation.override(recipient.language):
        text = (
            Engine.get_default()
            .get_template(f"mail/{template}.txt")
            .render(Context(values, autoescape=False))
        )
    subject, _, body = text.strip().partition("\n\n")
    return Mail(
        address=recipient.email,
        language=recipient.language,
        subject=" ".join(subject.split()),
        body=body.strip() + "\n",
        key=key,
        application_id=application and application.pk,
        attachments=list(attachments),
    )


def post(mails: Iterable[Mail]) -> None:
    if Mail.objects.bulk_create(mails, ignore_conflicts=True):
        leases.wake("prorata.deliver_mail")


def queue_mail(
    recipients: Iterable[Recipient], template: str, context: dict[str, Any], **options: Any
) -> None:
    post(compose(recipient, template, context, **options) for recipient in recipients)


def deliver_mail() -> None:
    for pk in list(leases.due(Mail).order_by("pk").values_list("pk", flat=True)):
        if mail := leases.claim(Mail, pk):
            _deliver(mail)


def _deliver(mail: Mail) -> None:
    try:
        message = EmailMessage(mail.subject, mail.body, to=[mail.address])
        with translation.override(mail.language):
            for kind, pk in mail.attachments:
                message.attach(*FILE_MAKERS[kind](pk))
        message.send()
    except Exception as error:
        logger.warning("Mail %s was not sent: %s", mail.pk, type(error).__name__)
        leases.try_later(mail, f"{type(error).__name__}: {error}", MOST_ATTEMPTS)
    else:
        leases.end(mail)
