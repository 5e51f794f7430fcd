"""The difference between a plan and what Slurm holds, as sacctmgr commands."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from competitions.scheduler.slurm.plan import Account, Plan, is_name
from competitions.scheduler.slurm.sacctmgr import HeldAccount, State


@dataclass(frozen=True)
class Change:
    summary: str
    command: tuple[str, ...]
    #: What to try instead if Slurm refuses.
    fallbacks: tuple["Change", ...] = ()


@dataclass
class Difference:
    changes: list[Change] = field(default_factory=list)
    #: What differs but is not ours to change.
    obstacles: list[str] = field(default_factory=list)


def compare(plan: Plan, state: State) -> Difference:
    difference = Difference()
    if plan.parent not in state.accounts:
        command = ("add", "account", f"name={plan.parent}", f"cluster={plan.cluster}", "parent=root")
        difference.changes.append(Change(f"add the parent account {plan.parent}", command))
    leavers: dict[str, list[str]] = defaultdict(list)
    accounts = _owned_accounts(plan, state, difference.obstacles)
    for account in accounts:
        held = state.accounts.get(account.name)
        if held is not None:
            difference.changes += _update_account(plan, account, held)
        elif account.active:
            difference.changes.append(_add_account(plan, account))
        members = held.members if held else {}
        difference.changes += _admit(plan, account, members)
        for user in sorted(members.keys() - set(account.members)):
            leavers[user].append(account.name)
    # Removals come last, so that someone who changes groups never ceases to be a Slurm user.
    for user, names in sorted(leavers.items()):
        if is_name(user):
            difference.changes += _move_default(plan, state, accounts, user, names)
            difference.changes += [_remove(plan, state, name, user) for name in names]
        else:
            difference.obstacles.append(f"{user!r} is not in the plan: remove them from {', '.join(names)}")
    return difference


def _owned_accounts(plan: Plan, state: State, obstacles: list[str]) -> list[Account]:
    """The plan's accounts, less any that is someone else's, plus the parent's other children, stopped."""
    accounts = []
    for account in plan.accounts:
        if account.name not in state.accounts or state.is_under(account.name, plan.parent):
            accounts.append(account)
        elif account.active:
            obstacles.append(f"{account.name} exists outside {plan.parent}: move it there to have it managed")
    planned = {account.name for account in plan.accounts}
    for name, held in state.accounts.items():
        # Stopping an account that an operator made to hold planned ones would stop those too.
        if held.parent != plan.parent or name in planned or any(state.is_under(n, name) for n in planned):
            continue
        if is_name(name):
            accounts.append(Account.stopped(name))
        else:
            obstacles.append(f"{name!r} is not in the plan: move it out of {plan.parent}")
    return accounts


def _add_account(plan: Plan, account: Account) -> Change:
    settings = {
        "name": account.name,
        "cluster": plan.cluster,
        "parent": plan.parent,
        "fairshare": account.fair_share,
        "description": account.description,
        "organization": account.organization,
        "GrpTRESMins": "" if account.cap is None else f"billing={account.cap}",
    }
    command = ("add", "account", *(f"{key}={value}" for key, value in settings.items() if value != ""))
    cap = "" if account.cap is None else f" and a cap of {account.cap}"
    return Change(f"add {account.name} with a fair share of {account.fair_share}{cap}", command)


def _update_account(plan: Plan, account: Account, held: HeldAccount) -> Iterator[Change]:
    settings = {}
    if held.blocked == account.active:
        settings["restart" if account.active else "stop"] = f"MaxSubmitJobs={-1 if account.active else 0}"
    if held.fair_share != str(account.fair_share):
        settings[f"fair share {held.fair_share} -> {account.fair_share}"] = f"fairshare={account.fair_share}"
    if held.cap != account.cap:
        cap = -1 if account.cap is None else account.cap
        settings[f"cap {held.cap} -> {account.cap}".lower()] = f"GrpTRESMins=billing={cap}"
    if settings:
        where = ("where", f"name={account.name}", f"cluster={plan.cluster}")
        command = ("modify", "account", *where, "set", *settings.values())
        yield Change(f"change {account.name}: {', '.join(settings)}", command)


def _association(plan: Plan, account: str, *users: str) -> tuple[str, ...]:
    return (f"name={','.join(users)}", f"account={account}", f"cluster={plan.cluster}")


def _add_members(plan: Plan, account: str, users: list[str]) -> Change:
    command = ("add", "user", *_association(plan, account, *users), "fairshare=1")
    singly = tuple(_add_members(plan, account, [user]) for user in users) if len(users) > 1 else ()
    return Change(f"add {', '.join(users)} to {account}", command, singly)


def _admit(plan: Plan, account: Account, held: dict[str, bool]) -> Iterator[Change]:
    if joiners := [user for user in account.members if user not in held]:
        yield _add_members(plan, account.name, joiners)
    for user in account.members:
        if held.get(user):
            where = _association(plan, account.name, user)
            command = ("modify", "user", "where", *where, "set", "MaxSubmitJobs=-1")
            yield Change(f"let {user} submit to {account.name} again", command)


def _move_default(
    plan: Plan, state: State, accounts: list[Account], user: str, leaving: list[str]
) -> Iterator[Change]:
    """Slurm either refuses to delete a default association or leaves the user without a default."""
    if state.default_accounts.get(user) not in leaving:
        return
    kept = [name for name, held in state.accounts.items() if user in held.members and name not in leaving]
    kept += [account.name for account in accounts if user in account.members]
    if kept:
        where = ("where", f"name={user}", f"cluster={plan.cluster}")
        command = ("modify", "user", *where, "set", f"DefaultAccount={kept[0]}")
        yield Change(f"make {kept[0]} the default account of {user}", command)
    else:
        leaving.sort(key=lambda name: name == state.default_accounts[user])


def _remove(plan: Plan, state: State, account: str, user: str) -> Change:
    where = ("where", *_association(plan, account, user))
    # Slurm keeps a user who has running or pending jobs. Until those end, they can submit no more.
    block = Change(
        f"stop {user} from submitting to {account}", ("modify", "user", *where, "set", "MaxSubmitJobs=0")
    )
    fallbacks = () if state.accounts[account].members[user] else (block,)
    return Change(f"remove {user} from {account}", ("delete", "user", *where), fallbacks)
