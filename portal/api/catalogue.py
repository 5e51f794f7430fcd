"""The public catalogue of GPUs and clusters."""

from decimal import Decimal
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import OuterRef, Prefetch, QuerySet, Subquery
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from competitions.base.amounts import rounded
from competitions.rounds.models import RguValue
from competitions.rounds.selectors import rounds_visible_to
from competitions.rounds.services.pools import rgu_in
from gpus import rgu
from gpus.models import Availability, Cluster, Formula, GpuType, Pool
from gpus.selectors import Rating, rate, rgu_by_type
from portal.api.base.calls import Call, chosen, find, unknown_choice
from portal.api.base.fields import Amount, ModelShape
from portal.api.base.operations import Routes
from portal.api.base.paging import Filters

routes = Routes("Catalogue")

FROZEN = "A round’s slug, for the RGU values that it froze on opening."


class AvailabilitySerializer(ModelShape):
    class Meta:
        model = Availability
        fields = read_only_fields = ["year", "available", "allocatable"]


class GpuTypeSerializer(ModelShape):
    rgu = serializers.SerializerMethodField(help_text="The value that prevails. Null if figures are missing.")
    computed_rgu = serializers.SerializerMethodField(help_text="What today’s formula gives.")
    parent = serializers.CharField(  # type: ignore[assignment]
        source="parent.name", allow_null=True, help_text="For a MIG instance, its whole GPU."
    )
    availability = AvailabilitySerializer(source="availabilities", many=True)

    class Meta:
        model = GpuType
        read_only_fields = [
            *("published_rgu", "architecture", "compute_capability", "fp32_tflops", "fp16_tensor_tflops"),
            *("fp64_tflops", "cores", "memory_gb", "usable_memory_gb", "bandwidth_gb_s", "watts", "price"),
            *("currency", "price_year", "compute_slices", "of_slices"),
        ]
        fields = ["id", "name", "rgu", "computed_rgu", "parent", *read_only_fields, "availability"]

    @extend_schema_field(Amount(allow_null=True))
    def get_rgu(self, gpu: GpuType) -> str | None:
        return _text(getattr(gpu, "frozen_rgu", None) or self._rating(gpu).rgu)

    @extend_schema_field(Amount(allow_null=True))
    def get_computed_rgu(self, gpu: GpuType) -> str | None:
        return _text(self._rating(gpu).computed)

    def _rating(self, gpu: GpuType) -> Rating:
        if "formula" not in self.context:
            self.context["formula"] = Formula.current()
        return rate(gpu, self.context["formula"])


class GpuTypeFilters(Filters):
    name = serializers.CharField(required=False, source="name__iexact")
    round = serializers.CharField(required=False, help_text=FROZEN)

    def narrow(self, rows: QuerySet[Any], lookups: dict[str, Any]) -> QuerySet[Any]:
        if slug := lookups.pop("round", None):
            frozen = RguValue.objects.filter(round__slug=slug, gpu_type=OuterRef("pk")).values("rgu")
            rows = rows.annotate(frozen_rgu=Subquery(frozen)).filter(frozen_rgu__isnull=False)
        return super().narrow(rows, lookups)


class ClusterPoolSerializer(ModelShape):
    gpu = serializers.CharField(source="gpu_type.name")

    class Meta:
        model = Pool
        read_only_fields = ["nodes", "gpus_per_node", "cores_per_gpu", "memory_gb_per_gpu", "offers_mig"]
        fields = ["gpu", *read_only_fields]


class ClusterSerializer(ModelShape):
    toolkits = serializers.ListField(child=serializers.CharField(), source="toolkit_list")
    pools = ClusterPoolSerializer(many=True)

    class Meta:
        model = Cluster
        read_only_fields = ["slug", "name", "login_host", "queue", "max_job_hours"]
        fields = ["id", *read_only_fields, "toolkits", "pools"]


class QuoteQuery(serializers.Serializer):
    gpu = serializers.CharField(help_text="The name of a GPU model or MIG instance.")
    gpu_years = serializers.DecimalField(8, 2, min_value=Decimal(0), default=Decimal(1))
    round = serializers.CharField(required=False, help_text=FROZEN)
    cluster = serializers.CharField(required=False, help_text="A cluster’s slug, for its bundle.")
    cores_per_gpu = serializers.DecimalField(6, 2, min_value=Decimal(0), default=Decimal(0))
    memory_gb_per_gpu = serializers.DecimalField(8, 2, min_value=Decimal(0), default=Decimal(0))


class QuoteSerializer(serializers.Serializer):
    gpu = serializers.CharField()
    rgu = Amount()
    gpu_years = Amount()
    rgu_years = serializers.DecimalField(None, 2, help_text="What a request for these GPU-years counts as.")
    charged_rgu = serializers.DecimalField(
        None, 2, allow_null=True, help_text="With a cluster: what one GPU, its cores and memory are charged."
    )


def _text(value: Decimal | None) -> str | None:
    return None if value is None else str(rounded(value))


def _gpu_types() -> QuerySet[GpuType]:
    return GpuType.objects.select_related("parent").prefetch_related("availabilities")


@routes.get("gpu-types/", GpuTypeSerializer, query=GpuTypeFilters, public=True)
def list_gpu_types(call: Call) -> QuerySet[GpuType]:
    """List GPU models and MIG instances, with their RGU."""
    return _gpu_types()


@routes.get("gpu-types/<int:id>/", GpuTypeSerializer, public=True)
def get_gpu_type(call: Call, id: int) -> GpuType:
    """Read a GPU model or MIG instance."""
    return find(_gpu_types(), pk=id)


@routes.get("clusters/", ClusterSerializer, query=Filters, public=True)
def list_clusters(call: Call) -> QuerySet[Cluster]:
    """List clusters and their pools of GPUs."""
    return Cluster.objects.prefetch_related(Prefetch("pools", Pool.objects.select_related("gpu_type")))


@routes.get("quote/", QuoteSerializer, query=QuoteQuery, public=True)
def get_quote(call: Call) -> dict[str, Any]:
    """Convert GPU-years to RGU-years, and see what a job is charged."""
    query = call.query
    gpu = chosen(GpuType.objects.all(), "gpu", name__iexact=query["gpu"])
    values = rgu_by_type()
    if "round" in query:
        values = rgu_in(chosen(rounds_visible_to(AnonymousUser()), "round", slug=query["round"]))
    value, whole = values.get(gpu.pk), values.get(gpu.whole_id)
    if not value or not whole:
        raise unknown_choice("gpu")
    charged = None
    if "cluster" in query:
        pool = chosen(Pool.objects.filter(gpu_type=gpu.whole_id), "cluster", cluster__slug=query["cluster"])
        bundle = pool.bundle(whole)
        charged = rounded(
            rgu.bundle_charge(value, query["cores_per_gpu"], query["memory_gb_per_gpu"], bundle)
        )
    return {
        "gpu": gpu.name,
        "rgu": value,
        "gpu_years": query["gpu_years"],
        "rgu_years": rounded(rgu.rgu_years(query["gpu_years"], value)),
        "charged_rgu": charged,
    }
