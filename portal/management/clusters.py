from django.core.management.base import CommandError

from gpus.models import Cluster


def cluster_named(slug: str) -> Cluster:
    clusters = {cluster.slug: cluster for cluster in Cluster.objects.select_related("setup")}
    if slug not in clusters:
        raise CommandError(f"There is no cluster {slug}. The portal has: {', '.join(clusters) or 'none'}.")
    return clusters[slug]
