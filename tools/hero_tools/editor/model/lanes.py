"""Slow work, in another process. A thread would hold the interpreter's lock against the window."""

from __future__ import annotations

import gc
import multiprocessing
import signal
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from hero_py.content import ContentError
from hero_tools.errors import UsageError
from transpile.errors import SourceError
from vectrex import EmulationError

FAULTS = (ContentError, UsageError, SourceError, EmulationError, OSError)
"""The errors whose text is meant for the user."""
Tell = Callable[[Any], object]

_pipe: Connection[Any, Any] | None = None


def tell(news: object) -> None:
    """From within a job, send news ahead of its result."""
    if _pipe:
        _pipe.send(("news", news))


def settle_heap() -> None:
    """Spare the collector what is now alive, and each edit's trees: a look at all takes 0.1 s."""
    gc.set_threshold(100_000)
    gc.collect()
    gc.freeze()


def _serve(pipe: Connection[Any, Any]) -> None:
    global _pipe
    _pipe = pipe
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):  # The editor has gone.
        while True:
            job = pipe.recv()
            try:
                pipe.send(("done", job()))
            except FAULTS as error:
                pipe.send(("failed", error))
            except Exception as error:
                traceback.print_exc()
                pipe.send(("failed", UsageError(f"an internal error: {error!r}")))
            settle_heap()


class Lane:
    """Runs one job at a time. Only the latest matters: a new job silences those before it.

    `deliver` is given each callback to run, from another thread.
    """

    def __init__(self, deliver: Callable[[Callable[[], None]], None]) -> None:
        self._deliver = deliver
        self._clerk = ThreadPoolExecutor(1)
        self._process: BaseProcess | None = None
        self._latest: object = None
        self.used = False

    @property
    def busy(self) -> bool:
        """Whether a result is still to come."""
        return self._latest is not None

    def submit(
        self,
        job: Callable[[], Any],
        done: Tell | None = None,
        failed: Tell | None = None,
        news: Tell | None = None,
    ) -> None:
        """Run a job, which must pickle. One of `done` and `failed` hears how it went."""
        ticket = self._latest = object()
        self.used = True
        self._clerk.submit(self._run, ticket, job, {"done": done, "failed": failed, "news": news})

    def stop(self) -> None:
        """End the job that is running, if one is. Nobody hears of it."""
        busy, self._latest = self.busy, None
        if busy:
            self._kill()

    def close(self) -> None:
        """Stop for good."""
        self._latest = None
        self._kill()
        self._clerk.shutdown(cancel_futures=True)
        self._kill()  # The clerk may have been starting it.

    def _kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()

    def _run(self, ticket: object, job: Callable[[], Any], ears: dict[str, Tell | None]) -> None:
        kind = "news"
        try:
            if ticket is self._latest and not (self._process and self._process.is_alive()):
                self._start()
            if ticket is self._latest:
                self._pipe.send(job)
                while kind == "news":
                    kind, value = self._pipe.recv()
                    self._deliver(partial(self._hear, ticket, kind, ears[kind], value))
        except Exception as error:
            self._kill()
            lost = UsageError(f"the background process was lost ({error!r})")
            self._deliver(partial(self._hear, ticket, "failed", ears["failed"], lost))

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs,), daemon=True)
        process.start()
        self._process = process
        theirs.close()

    def _hear(self, ticket: object, kind: str, ear: Tell | None, value: object) -> None:
        if ticket is self._latest:
            if kind != "news":
                self._latest = None
            if ear:
                ear(value)
