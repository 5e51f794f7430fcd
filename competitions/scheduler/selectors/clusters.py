"""Clusters and their setup."""

from django.db.models import QuerySet

from competitions.people.models import User
from competitions.scheduler.models import ClusterSetup, Operator
from gpus.models import Cluster


def clusters_operated_by(user: User) -> QuerySet[Cluster]:
    clusters = Cluster.objects.select_related("setup")
    if user.manages:
        return clusters
    return clusters.filter(pk__in=Operator.objects.filter(user=user, user__is_active=True).values("cluster"))


def setup_of(cluster: Cluster) -> ClusterSetup:
    return getattr(cluster, "setup", None) or ClusterSetup(cluster_id=cluster.pk)
