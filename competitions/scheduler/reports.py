"""What an import found."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from competitions.base.formats import format_amount

MOST_NAMED = 20


@dataclass
class Report:
    """`runs` and `rgu_hours` describe the file, whether or not the portal knew its runs already."""

    rows: int = 0
    runs: int = 0
    rgu_hours: float = 0.0
    new_runs: int = 0
    updated_runs: int = 0
    added_rgu_hours: float = 0.0
    #: Runs that Slurm billed otherwise than the portal charges.
    billing_differs: int = 0
    #: Runs by name. They are kept, and count once the name is mapped.
    unknown_accounts: dict[str, int] = field(default_factory=Counter)
    unknown_gpu_types: dict[str, int] = field(default_factory=Counter)
    #: The file's name for its cluster, if that is not the portal's.
    other_cluster_name: str = ""

    def as_json(self) -> dict[str, Any]:
        return {
            key: round(value, 6) if isinstance(value, float) else value for key, value in vars(self).items()
        }

    def summary(self) -> str:
        counts = {
            name: format_amount(getattr(self, name), 0) for name in ("runs", "new_runs", "updated_runs")
        }
        hours = {"hours": format_amount(self.rgu_hours), "added": format_amount(self.added_rgu_hours)}
        message = _(
            "Runs with GPU time: %(runs)s, worth %(hours)s RGU-hours. New: %(new_runs)s. "
            "Updated: %(updated_runs)s. RGU-hours added: %(added)s."
        )
        return message % (counts | hours)

    def warnings(self) -> list[str]:
        found = [
            (
                _("Kept, but not charged until these GPU types are mapped: %(what)s."),
                _listed(self.unknown_gpu_types),
            ),
            (
                _("Kept, but counted towards no award until these accounts are mapped: %(what)s."),
                _listed(self.unknown_accounts),
            ),
            (
                _("Runs that Slurm billed differently: %(what)s. Compare slurm.conf with the plan."),
                self.billing_differs,
            ),
            (_("The file calls this cluster %(what)s."), self.other_cluster_name),
        ]
        return [message % {"what": what} for message, what in found if what]


def _listed(runs: dict[str, int]) -> str:
    nameless = _("no name")
    names = [f"{name or nameless} ({count})" for name, count in Counter(runs).most_common(MOST_NAMED)]
    return ", ".join(names + ["…"] * (len(runs) > MOST_NAMED))
