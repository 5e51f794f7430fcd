from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from competitions.applications.models.applications import Application
from competitions.rounds.models import AttachmentSlot


class Attachment(models.Model):
    """A PDF that belongs to the draft, to the submitted version, or to both."""

    application = models.ForeignKey(Application, models.CASCADE, related_name="attachments")
    slot = models.ForeignKey(AttachmentSlot, models.SET_NULL, null=True, related_name="+")
    file = models.FileField(upload_to="attachments")
    name = models.CharField(_("name"), max_length=200)
    size = models.PositiveIntegerField(_("size in bytes"))
    pages = models.PositiveIntegerField(_("pages"))
    sha256 = models.CharField(max_length=64)
    uploaded_at = models.DateTimeField(_("uploaded"), default=timezone.now)
    in_draft = models.BooleanField(default=True)
    is_submitted = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        verbose_name = _("attachment")
        verbose_name_plural = _("attachments")
        constraints = [
            models.UniqueConstraint(
                fields=["application", "slot"], condition=Q(in_draft=True), name="one_draft_file_in_a_slot"
            ),
            models.UniqueConstraint(
                fields=["application", "slot"],
                condition=Q(is_submitted=True),
                name="one_submitted_file_in_a_slot",
            ),
        ]

    def __str__(self) -> str:
        return self.name
