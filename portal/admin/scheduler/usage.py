"""Sending a cluster's job records, and mapping what the portal could not place."""

from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import messages
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from competitions.base.formats import format_amount
from competitions.rounds.models.rounds import validate_time_zone
from competitions.scheduler.models import GpuAlias
from competitions.scheduler.selectors.clusters import setup_of
from competitions.scheduler.selectors.overview import accounts_without_award, unknown_gpu_types
from competitions.scheduler.services.usage import check_upload_size, import_usage, map_account, map_gpu_type
from competitions.scheduler.slurm.jobs import RECOMMENDED_CALL
from competitions.scheduler.tariffs import Tariff
from gpus.models import Cluster, GpuType
from portal.admin.pages import Verb, route
from portal.admin.scheduler.clusters import OfCluster


class UploadForm(forms.Form):
    file = forms.FileField(label=_("File of sacct output"))
    time_zone = forms.CharField(
        label=_("Time zone"),
        help_text=_("Only if the file’s times name no zone, and are not in the cluster’s."),
        required=False,
        validators=[validate_time_zone],
    )
    dry_run = forms.BooleanField(label=_("Only check the file"), required=False)


@route("slurm/<int:pk>/usage/", "cluster-usage")
class Usage(OfCluster, Verb[Cluster]):
    template_name = "admin/scheduler/usage.html"
    form_class = UploadForm

    def context(self) -> dict[str, Any]:
        tariff = Tariff(self.subject)
        return {
            "setup": setup_of(self.subject),
            "zone": tariff.zone.key,
            "call": RECOMMENDED_CALL,
            "unknown_types": unknown_gpu_types(tariff).items(),
            "mapped_types": GpuAlias.objects.filter(cluster=self.subject).select_related("gpu_type"),
            "page": self.paged(accounts_without_award(self.subject)),
        }

    def back(self) -> str:
        return self.request.path

    def perform(self, data: dict[str, Any]) -> StrOrPromise:
        check_upload_size(data["file"].size)
        zone = ZoneInfo(data["time_zone"]) if data["time_zone"] else None
        report = import_usage(self.user, self.subject, data["file"].file, dry_run=data["dry_run"], zone=zone)
        for warning in report.warnings():
            messages.warning(self.request, warning)
        trial = _("Checked, and nothing was stored.")
        return f"{trial} {report.summary()}" if data["dry_run"] else report.summary()


class GpuForm(forms.Form):
    name = forms.CharField(
        label=_("Slurm GPU type"),
        help_text=_("Empty for GPUs that have no type."),
        required=False,
        max_length=100,
    )
    gpu_type = forms.ModelChoiceField(GpuType.objects.none(), label=_("Counts as"))

    def __init__(self, *args: Any, cluster: Cluster, **options: Any) -> None:
        super().__init__(*args, **options)
        wholes = cluster.pools.values("gpu_type")
        field: Any = self.fields["gpu_type"]
        field.queryset = GpuType.objects.filter(pk__in=wholes) | GpuType.objects.filter(parent__in=wholes)


@route("slurm/<int:pk>/usage/gpu-type/", "cluster-map-gpu")
class MapGpu(OfCluster, Verb[Cluster]):
    title = button = _("Map a GPU type")
    explanation = _(
        "Its waiting runs are charged now. If the GPU is not listed, a manager must add its pool."
    )
    form_class = GpuForm
    tab = "cluster-usage"

    def form_options(self) -> dict[str, Any]:
        return {"cluster": self.subject, "initial": {"name": self.request.GET.get("name", "")}}

    def perform(self, data: dict[str, Any]) -> StrOrPromise:
        hours = format_amount(map_gpu_type(self.user, self.subject, **data))
        return _("The type is mapped, and %(hours)s RGU-hours were charged.") % {"hours": hours}


class AccountForm(forms.Form):
    name = forms.CharField(label=_("Slurm account"), max_length=128)
    counts_as = forms.CharField(
        label=_("Counts as"),
        help_text=_("An account from the plan, such as rrg-name_gpu. Leave empty to count it towards none."),
        required=False,
        max_length=128,
    )


@route("slurm/<int:pk>/usage/account/", "cluster-map-account")
class MapAccount(OfCluster, Verb[Cluster]):
    title = button = _("Map an account")
    explanation = _("Its use, past and future, then counts towards the other account’s award.")
    form_class = AccountForm
    tab = "cluster-usage"

    def form_options(self) -> dict[str, Any]:
        return {"initial": {"name": self.request.GET.get("name", "")}}

    def perform(self, data: dict[str, Any]) -> StrOrPromise:
        account = map_account(self.user, self.subject, **data)
        if account.counts_as == account.name:
            return _("%(name)s now counts towards no other account.") % {"name": account.name}
        return _("%(name)s now counts as %(account)s.") % {"name": account.name, "account": account.counts_as}
