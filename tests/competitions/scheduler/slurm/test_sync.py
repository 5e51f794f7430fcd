"""Each test keeps to a parent account of its own, in one real Slurm."""

import pytest

from competitions.scheduler.slurm.files import load_file
from competitions.scheduler.slurm.plan import Account, Plan, plain_text
from competitions.scheduler.slurm.sacctmgr import SlurmError
from competitions.scheduler.slurm.sync import sync
from tests.support.slurm import CLUSTER, slurm_lab, wait_for

pytestmark = pytest.mark.slurm


@pytest.fixture(scope="module")
def lab():
    with slurm_lab() as lab, pytest.MonkeyPatch.context() as patch:
        for name in ("PATH", "SLURM_CONF"):
            patch.setenv(name, lab.env[name])
        yield lab


def plan(parent, *accounts):
    return Plan(CLUSTER, "2027-04-01", parent, accounts)


def run(plan, apply=True):
    lines = []
    return sync(plan, apply=apply, report=lines.append), lines


def test_an_account_from_its_start_to_its_end(lab):
    lab.run("sacctmgr", "-i", "add", "account", "def-x", "fairshare=3")
    first = plan("p1", Account("a", 5200, ("bin", "games"), cap=600), Account("def-x", 9, ("games",)))
    before = lab.associations()
    assert run(first, apply=False)[1][0] == "would: add the parent account p1"
    assert lab.associations() == before

    agrees, lines = run(first)
    assert not agrees
    assert lines[-1].startswith("left alone: def-x exists outside p1")
    held = lab.associations("Account,User,Share,GrpTRESMins")
    assert {("a", "", "5200", "billing=600"), ("a", "bin", "1", ""), ("def-x", "", "3", "")} <= held
    assert ("def-x", "games") not in lab.associations()

    lab.run("sacctmgr", "-i", "add", "user", "bin", "account=def-x")
    assert run(plan("p1"))[0]
    assert {row for row in lab.associations("Account,User,Share,GrpTRESMins,MaxSubmit") if row[0] == "a"} == {
        ("a", "", "0", "", "0")
    }
    assert lab.run("sacctmgr", "-nP", "show", "user", "bin", "format=DefaultAccount") == "def-x\n"
    assert run(plan("p1")) == (True, [])


def test_a_leaver_with_a_running_job_is_blocked_and_the_rest_goes_through(lab):
    assert run(plan("p2", Account("b", 1, ("daemon", "nobody"))))[0]
    job = lab.submit("daemon", "b", seconds=300)
    lab.wait_for_state(job, "RUNNING")

    later = plan("p2", Account("b", 2))
    agrees, lines = run(later)
    assert not agrees
    assert any(line.startswith("refused: remove daemon from b") and "active" in line for line in lines)
    assert "done: remove nobody from b" in lines
    assert lines[-1] == "still to do: remove daemon from b"
    wait_for(lambda: "MaxSubmitJob" in lab.sbatch("daemon", "b").stderr, "the block", 20)

    assert run(plan("p2", Account("b", 2, ("daemon",)))) == (True, ["done: let daemon submit to b again"])
    lab.drain()
    wait_for(lambda: run(later)[0], "the removal")


def test_the_load_file_leaves_nothing_for_a_sync_to_do(lab):
    text = plain_text("É'\nAccount - 'evil':Fairshare=9 # 研究")
    loaded = plan("p3", Account("c", 7, ("lp", "man"), text, text, cap=44), Account.stopped("d"))
    (lab.home / "plan.cfg").write_text(load_file(loaded))
    lab.run("sacctmgr", "-i", "load", "plan.cfg")
    assert run(loaded, apply=False) == (True, [])
    assert lab.run("sacctmgr", "-nP", "show", "account", "c,evil") == f"c|{text}|{text}\n"


def test_a_plan_for_another_cluster_creates_nothing(lab):
    with pytest.raises(SlurmError, match="The plan is for fri, but this Slurm has: lab"):
        run(Plan("fri", "2027-04-01", "p4"))
