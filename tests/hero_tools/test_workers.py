import multiprocessing
import os
import signal
import subprocess
import sys
import time

import pytest

from hero_tools.workers import run_jobs

SLEEPERS = """
import signal, time
from hero_tools.workers import run_jobs
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
for _ in run_jobs(time.sleep, [0, 600, 600, 600], "Sleeping", workers=2):
    print("started", flush=True)
"""


def test_results_come_in_order_until_a_job_fails():
    results = run_jobs(int, ["3", "1", "2", "many"], "Reading", workers=2)
    assert [next(results) for _ in range(3)] == [3, 1, 2]
    with pytest.raises(ValueError, match="many"):
        next(results)


def test_leaving_early_ends_the_workers():
    results = run_jobs(time.sleep, [0, 600, 600], "Sleeping", workers=2)
    next(results)
    results.close()
    assert not multiprocessing.active_children()


@pytest.mark.skipif(not hasattr(os, "killpg"), reason="needs process groups")
def test_ctrl_c_stops_jobs_that_would_run_for_minutes():
    command = [sys.executable, "-c", SLEEPERS]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, text=True, **pipes) as process:
        assert process.stdout.readline() == "started\n"
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=60)
    assert errors.rstrip().endswith("KeyboardInterrupt")
