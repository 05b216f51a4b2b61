"""Runs jobs on all cores, with a progress bar on standard error.

Workers are spawned, never forked, so that every system behaves alike: the function must be one
that a module defines, and jobs and results must pickle. Workers ignore Ctrl-C, and the parent
ends them at once. They should write no files, so that stopping them spoils none.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from typing import TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

Job = TypeVar("Job")
Result = TypeVar("Result")


def cores() -> int:
    """How many jobs can run at once."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(
    work: Callable[[Job], Result], jobs: Sequence[Job], label: str, workers: int | None = None
) -> Iterator[Result]:
    """Give `work(job)` for each job, in their order. A job's exception is raised here.

    One job, or one worker, runs in this process. Leaving the loop early ends the workers.
    """
    workers = min(workers or cores(), len(jobs))
    results = _in_workers(work, jobs, workers) if workers > 1 else (work(job) for job in jobs)
    console = Console(stderr=True)
    bar = Progress(
        label,
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    with closing(results), bar:
        task = bar.add_task("", total=len(jobs))
        for result in results:
            bar.advance(task)
            yield result


def _in_workers(
    work: Callable[[Job], Result], jobs: Sequence[Job], workers: int
) -> Generator[Result]:
    others = set(multiprocessing.active_children())
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(work, jobs)
    finally:
        for process in set(multiprocessing.active_children()) - others:
            process.terminate()
        pool.shutdown(cancel_futures=True)
