"""`Idempotency-Key`: a retried POST gets the first one's answer, and does nothing again."""

import hashlib
import json
import re
from collections.abc import Callable
from datetime import timedelta

from django.core.files import File
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.encoders import JSONEncoder

from competitions.base.refusals import Invalid
from portal.api.base.problems import KeyReused
from portal.api.models import StoredAnswer

KEPT_FOR = timedelta(hours=24)
KEY_PATTERN = "^[ -~]{1,255}$"


@transaction.atomic
def answer_once(request: Request, key: str, perform: Callable[[], Response]) -> Response:
    """The key is stored with the change, so a refusal stores neither, and a twin waits for the first."""
    if not re.fullmatch(KEY_PATTERN, key):
        message = _("An idempotency key has 1 to 255 printable ASCII characters.")
        raise Invalid("invalid_idempotency_key", message, "Idempotency-Key")
    fingerprint = _fingerprint(request)
    stored, is_new = StoredAnswer.objects.get_or_create(
        user=request.user, key=key, defaults={"fingerprint": fingerprint}
    )
    if is_new:
        response = perform()
        stored.status, stored.body = response.status_code, json.dumps(response.data, cls=JSONEncoder)
        stored.save()
        return response
    if stored.fingerprint != fingerprint:
        message = _("This idempotency key was used for another request.")
        raise KeyReused("idempotency_key_reused", message, "Idempotency-Key")
    return Response(json.loads(stored.body), stored.status, headers={"Idempotent-Replayed": "true"})


def forget_old_answers() -> None:
    StoredAnswer.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()


def _fingerprint(request: Request) -> str:
    body = dict(request.data.lists()) if hasattr(request.data, "lists") else request.data
    text = json.dumps([request.get_full_path(), body], sort_keys=True, default=_file_digest)
    return hashlib.sha256(text.encode()).hexdigest()


def _file_digest(file: File) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return digest.hexdigest()
