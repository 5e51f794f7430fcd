from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class SchedulerConfig(AppConfig):
    name = "competitions.scheduler"
    verbose_name = _("Slurm and usage")
