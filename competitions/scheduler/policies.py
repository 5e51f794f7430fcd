"""Who may do what on a cluster."""

from django.utils.translation import gettext as _

from competitions.base.refusals import Forbidden, Refusal
from competitions.people.models import User
from gpus.models import Cluster


def may_confirm_names(user: User, cluster: Cluster) -> Refusal | None:
    """Being a manager is not enough: only those who run a cluster know whose its user names are."""
    if user.is_active and cluster.operators.filter(user=user).exists():
        return None
    return Forbidden("not_an_operator", _("Only an operator of this cluster may do this."))


def may_operate(user: User, cluster: Cluster) -> Refusal | None:
    """Fetch its plan, send its usage and change its setup."""
    return None if user.manages else may_confirm_names(user, cluster)
