"""A person's rows in Slurm's job records, which know them only by a user name."""

from collections.abc import Iterator

from competitions.people.models import User
from competitions.scheduler.models import ConfirmedName, DailyUse, JobRun
from gpus.models import Cluster


def logins_of(person: User) -> Iterator[tuple[int, str]]:
    """Each cluster with a name that is theirs on it. Typing a name that another has is no claim to it."""
    confirmed = set(person.confirmed_names.values_list("cluster", "name"))
    yield from sorted(confirmed)
    name = person.cluster_username
    shared = User.objects.filter(cluster_username=name).exclude(pk=person.pk).exists()
    if name and (person.cluster_username_vouched or not shared):
        settled = ConfirmedName.objects.filter(name=name).values("cluster")
        yield from ((pk, name) for pk in Cluster.objects.exclude(pk__in=settled).values_list("pk", flat=True))


def rename_in_usage(person: User, alias: str) -> None:
    """The charges stay. A second name on one cluster gets its own alias, as a day has one row for each."""
    done: set[int] = set()
    for cluster, name in logins_of(person):
        new_name = f"{alias}b" if cluster in done else alias
        JobRun.objects.filter(cluster=cluster, user=name).update(user=new_name)
        DailyUse.objects.filter(account__cluster=cluster, user=name).update(user=new_name)
        done.add(cluster)
