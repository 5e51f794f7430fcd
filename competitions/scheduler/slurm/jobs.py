"""Asking sacct for job records."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from itertools import islice

from competitions.scheduler.slurm.sacctmgr import SlurmError

COLUMNS = "JobID,JobIDRaw,Cluster,Account,User,Partition,Submit,Start,End,ElapsedRaw,State,AllocTRES"
ENVIRONMENT = {"TZ": "UTC", "SLURM_TIME_FORMAT": "%s"}
OPTIONS = ["-a", "-X", "-D", "-P", "--noconvert", "-o", COLUMNS]
RECOMMENDED_CALL = " ".join(
    [*(f"{key}={value}" for key, value in ENVIRONMENT.items()), "sacct", "-S now-7days -E now", *OPTIONS]
)


def job_records(cluster: str, days: int, rows_per_part: int = 20_000) -> Iterator[bytes]:
    """The last days' records, in parts that each start with the header."""
    command = ["sacct", "-M", cluster, "-S", f"now-{days}days", "-E", "now", *OPTIONS]
    # Through a file, so that nothing is sent from a call that fails halfway.
    with tempfile.TemporaryFile() as output:
        try:
            result = subprocess.run(
                command, env=os.environ | ENVIRONMENT, stdout=output, stderr=subprocess.PIPE, timeout=3600
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise SlurmError(f"Could not run sacct: {error}") from error
        if result.returncode:
            raise SlurmError(f"sacct failed: {result.stderr.decode(errors='replace').strip()}")
        output.seek(0)
        header = output.readline()
        # The first part goes even when it is empty: the portal shows when it last heard from the cluster.
        yield header + b"".join(islice(output, rows_per_part))
        while rows := b"".join(islice(output, rows_per_part)):
            yield header + rows
