from django.db import models
from django.utils.translation import gettext_lazy as _

from competitions.applications.models import Application
from competitions.base.records import Versioned
from competitions.people.models import User
from competitions.reviews.models.reviews import Review


class FinalScore(Versioned):
    class Basis(models.TextChoices):
        MEAN = "mean", _("Plain mean")
        CALIBRATED = "calibrated", _("Calibrated score")
        CHAIR = "chair", _("Set by the chair")

    application = models.OneToOneField(Application, models.CASCADE, related_name="final_score")
    value = models.DecimalField(_("final score"), max_digits=5, decimal_places=2)
    basis = models.CharField(_("basis"), max_length=10, choices=Basis, default=Basis.CHAIR)
    # The reviews that were in when it was set.
    rests_on = models.ManyToManyField(Review, blank=True, related_name="final_scores")
    reason = models.TextField(_("reason"), blank=True)
    set_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name=_("set by"))

    class Meta:
        verbose_name = _("final score")
        verbose_name_plural = _("final scores")

    def __str__(self) -> str:
        return str(self.value)
