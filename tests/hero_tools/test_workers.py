import multiprocessing
import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from queue import SimpleQueue

import pytest

from hero_tools.workers import BackgroundWorker, run_jobs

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


def test_a_background_worker_reports_only_its_latest_job(tmp_path):
    callbacks, heard = SimpleQueue(), []
    worker = BackgroundWorker(callbacks.put)

    def finish():
        while worker.busy:
            callbacks.get(timeout=60)()
        return heard.pop()

    worker.submit(partial(int, "1"), heard.append)
    worker.submit(partial(int, "2"), heard.append)
    assert (finish(), heard) == (2, [])
    worker.submit(partial(os._exit, 1), failed=heard.append)
    assert "was lost" in str(finish())
    worker.submit((tmp_path / "absent").read_text, failed=heard.append)
    assert isinstance(finish(), FileNotFoundError)
    worker.submit(partial(time.sleep, 600), heard.append, heard.append)
    worker.close()
    assert (heard, multiprocessing.active_children()) == ([], [])


@pytest.mark.parametrize(
    "hero", [[Path(sys.executable).with_name("hero")], [sys.executable, "-m", "hero_tools"]]
)
def test_nothing_in_a_project_is_imported(small, hero):
    for name in "signal", "multiprocessing", "pickle", "json", "typer", "yaml", "hero_py":
        (small / f"{name}.py").write_text("open('ran', 'w')")
    solved = subprocess.run([*hero, "solve", "--save"], cwd=small, capture_output=True)
    assert (solved.returncode, (small / "ran").exists()) == (0, False)


def test_ctrl_c_while_the_command_is_imported_is_quiet():
    interrupted = (
        "import sys\n"
        "class Finder:\n"
        "    def find_spec(name, *_):\n"
        "        if name == 'typer': raise KeyboardInterrupt\n"
        "sys.meta_path.insert(0, Finder)\n"
        "from hero_tools.__main__ import main; main()"
    )
    result = subprocess.run([sys.executable, "-c", interrupted], capture_output=True)
    assert (result.returncode, result.stderr) == (130, b"")
