from django.db import models
from django.utils.translation import gettext_lazy as _

from competitions.base.text import in_language


class Named(models.Model):
    """A record that a manager names, in one language or both."""

    name = models.CharField(_("name"), max_length=200)
    name_fr = models.CharField(_("name in French"), max_length=200, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return in_language(self, "name")


class Described(Named):
    description = models.TextField(_("description"), max_length=5000, blank=True)
    description_fr = models.TextField(_("description in French"), max_length=5000, blank=True)

    class Meta:
        abstract = True

    @property
    def local_description(self) -> str:
        return in_language(self, "description")
