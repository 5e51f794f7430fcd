"""The allocation rule: a snapshot of plain data in, awards out. docs/allocation.md states the rule.

In reading order:

- `snapshot`, `policy` and `fields` check the input;
- `timeline` says what each claim would hold at any level, were capacity no object;
- `filling` finds where capacity stops them, asking `network` what fits;
- `placement` puts the rounded amounts on pools;
- `result` runs these steps and explains each award.
"""

import gc
from typing import Any

from .errors import DoesNotFit, SnapshotError
from .policy import check_policy, weight_at
from .snapshot import read_snapshot

__all__ = ["DoesNotFit", "SnapshotError", "allocate", "check_policy", "weight_at"]


def allocate(snapshot: dict[str, Any]) -> dict[str, Any]:
    """Return the awards for a snapshot, or raise `SnapshotError`. The snapshot is left as it was."""
    from .result import solve  # Loads NumPy, which start-up should not pay for.

    # Solving makes many containers and no cycles. Left on, the collector rescans the whole snapshot
    # several times for nothing, which is a third of the time in a large round.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return solve(read_snapshot(snapshot))
    finally:
        if collecting:
            gc.enable()
