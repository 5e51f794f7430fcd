"""Reading and changing Slurm's associations. No shell is involved."""

import subprocess
from collections import defaultdict
from dataclasses import dataclass, field

TIMEOUT_SECONDS = 300
FIELDS = "Account,User,ParentName,Share,GrpTRESMins,MaxSubmitJobs"


class SlurmError(Exception):
    """Slurm refused, or could not be reached."""


@dataclass
class HeldAccount:
    parent: str = ""
    #: As printed: a number, or "parent".
    fair_share: str = "1"
    cap: int | None = None
    blocked: bool = False
    #: Each user, and whether they are blocked from submitting.
    members: dict[str, bool] = field(default_factory=dict)


@dataclass
class State:
    accounts: dict[str, HeldAccount]
    default_accounts: dict[str, str]

    def is_under(self, name: str, ancestor: str) -> bool:
        while name in self.accounts:
            name = self.accounts[name].parent
            if name == ancestor:
                return True
        return False


def sacctmgr(*arguments: str) -> str:
    try:
        result = subprocess.run(
            ["sacctmgr", *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise SlurmError(f"Could not run sacctmgr: {error}") from error
    if result.returncode:
        raise SlurmError(" ".join((result.stderr or result.stdout).split())[:500])
    return result.stdout


def _show(*arguments: str) -> list[list[str]]:
    return [line.split("|") for line in sacctmgr("-nP", "show", *arguments).splitlines()]


def read_state(cluster: str) -> State:
    known = [row[0] for row in _show("cluster", "format=Cluster")]
    if cluster not in known:
        raise SlurmError(f"The plan is for {cluster}, but this Slurm has: {', '.join(known) or 'no cluster'}")
    accounts: dict[str, HeldAccount] = defaultdict(HeldAccount)
    # WOPLimits shows an association's own limits, and not those that it inherits.
    for name, user, parent, share, caps, submit in _show(
        "assoc", f"cluster={cluster}", "WOPLimits", f"format={FIELDS}"
    ):
        account = accounts[name]
        if user:
            account.members[user] = submit == "0" and account.members.get(user, True)
            continue
        cap = dict(pair.split("=") for pair in caps.split(",") if pair).get("billing")
        account.parent, account.fair_share, account.blocked = parent, share, submit == "0"
        account.cap = int(cap) if cap else None
    defaults = _show("assoc", f"cluster={cluster}", "OnlyDefaults", "format=User,Account")
    return State(dict(accounts), {user: account for user, account in defaults if user})
