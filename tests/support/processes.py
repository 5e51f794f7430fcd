"""Real child processes that end with the test, and ways to wait on them."""

import contextlib
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def wait_until(condition, timeout=90):
    """Returns the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Still waiting after {timeout} s"
        time.sleep(0.05)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


class Process(subprocess.Popen):
    """A command in a process group of its own, writing to a log file."""

    def __init__(self, command, log, env=None, cwd=ROOT):
        self.log = log
        with log.open("wb") as output:
            super().__init__(
                list(map(str, command)),
                env=env,
                cwd=cwd,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text(errors="replace")

    def wait_until(self, condition, timeout=90):
        """Like the function of that name, but fails at once if the process ends."""

        def check():
            ended = self.poll() is not None
            value = condition()
            assert value or not ended, f"{self.args} ended with {self.returncode}"
            return value

        return wait_until(check, timeout)

    def wait_for_output(self, text, timeout=90):
        self.wait_until(lambda: text in self.output, timeout)

    def kill_group(self):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.pid, signal.SIGKILL)
        self.wait()


@pytest.fixture
def processes(tmp_path_factory):
    """Starts a command. When the test ends, kills it and its children, and shows their output on failure."""
    logs = tmp_path_factory.mktemp("logs")
    started = []

    def start(*command, **options):
        started.append(Process(command, logs / f"{len(started)}.log", **options))
        return started[-1]

    yield start
    for process in reversed(started):
        process.kill_group()
        print(f"$ {' '.join(process.args)}\n{process.output[-6000:]}")
