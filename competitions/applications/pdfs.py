"""Checking an uploaded file by its content."""

import logging
from typing import IO

from django.utils.translation import gettext as _

from competitions.base.formats import format_number
from competitions.base.refusals import Invalid, Refusal
from competitions.rounds.models import AttachmentSlot

MEGABYTE = 2**20
# Readers accept a header that comes this far into the file.
HEADER_WITHIN = 1024

# It would log each flaw that it repairs, with pieces of the applicant's file.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


def over_limits(slot: AttachmentSlot, *, size: int = 0, pages: int = 0) -> Refusal | None:
    field = f"attachments.{slot.pk}"
    if size > slot.most_megabytes * MEGABYTE:
        message = _("This file is %(size)s MB, and the limit is %(limit)d MB. Save it with smaller images.")
        shown = format_number(max(size / MEGABYTE, slot.most_megabytes + 0.1), 1)
        return Invalid("file_too_large", message % {"size": shown, "limit": slot.most_megabytes}, field)
    if pages > slot.most_pages:
        message = _("This file has %(pages)d pages, and the limit is %(limit)d.")
        return Invalid("too_many_pages", message % {"pages": pages, "limit": slot.most_pages}, field)
    return None


def count_pages(file: IO[bytes], field: str) -> int:
    """The number of pages, or a refusal if this is no PDF that a reviewer could open."""
    import pypdf

    file.seek(0)
    if b"%PDF-" not in file.read(HEADER_WITHIN):
        raise Invalid("not_a_pdf", _("This file is not a PDF. Export or print your document as one."), field)
    broken = Invalid("broken_pdf", _("This PDF is damaged and cannot be read. Export it again."), field)
    try:
        pages = sum(1 for _page in pypdf.PdfReader(file).pages)
    except pypdf.errors.FileNotDecryptedError as error:
        message = _(
            "This PDF is locked with a password, so reviewers could not open it. Save it without one."
        )
        raise Invalid("locked_pdf", message, field) from error
    except Exception as error:  # A damaged file can make the parser raise anything.
        raise broken from error
    if not pages:
        raise broken
    return pages
