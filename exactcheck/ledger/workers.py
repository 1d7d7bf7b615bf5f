"""One concurrent.futures.Executor for all parallel work: local by default, or a Dask cluster.

Either way each of the executor's threads hands its job to a process of its own, so timeouts and crashes behave alike.
"""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import count
from queue import SimpleQueue
from typing import Any, Self, TypeVar

from ..kernel import InputError
from . import process
from .options import NoAnswer, Options

Job = TypeVar("Job")
Result = TypeVar("Result")

_CONNECT_SECONDS = 10


class Workers:
    """A context manager. Leaving it, on Ctrl-C too, stops whatever it still has running."""

    def __init__(self, options: Options) -> None:
        self._is_open = True
        self._running: set[Future] = set()
        self._cleanup = ExitStack()
        self._executor: Executor
        self._call: Callable[[bytes, float | None], bytes]
        if options.scheduler:
            client = self._cleanup.enter_context(_connect(options.scheduler))
            self._executor, self.slots = client.get_executor(pure=False), sum(client.nthreads().values())
            self._call = _call_on_cluster
        else:
            self._executor, self.slots = ThreadPoolExecutor(options.processes), options.processes
            self._call = partial(process.call, is_wanted=lambda: self._is_open)
            self._cleanup.callback(process.retire, keep=2)
            self._cleanup.callback(self._executor.shutdown)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._is_open = False  # this alone stops local work, so a second Ctrl-C may break off the rest
        for future in list(self._running):
            future.cancel()
        self._cleanup.close()

    def _submit(self, function: Callable[[Job], object], job: Job, timeout: float | None) -> Future:
        future = self._executor.submit(self._call, pickle.dumps((function, job)), timeout)
        self._running.add(future)
        future.add_done_callback(self._running.discard)
        return future

    def each(
        self, function: Callable[[Job], Result], jobs: Iterable[Job | None], timeout: float | None
    ) -> Iterator[tuple[int, Result | NoAnswer]]:
        """Each job's position and result, as they finish. One job without an answer does not stop the others.

        Jobs are drawn only a little ahead. None in place of one says that none is ready until another has finished.
        """
        positions, counter, finished = dict[Future, int](), count(), SimpleQueue[Future]()

        def next_finished() -> tuple[int, Result | NoAnswer]:
            position = positions.pop(future := finished.get())
            try:
                return position, _result(future)
            except NoAnswer as failure:
                return position, failure

        for job in jobs:
            if job is not None:
                positions[future := self._submit(function, job, timeout)] = next(counter)
                future.add_done_callback(finished.put)
            if job is None or len(positions) > 2 * self.slots:
                yield next_finished()
        while positions:
            yield next_finished()

    def map(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
        """As the built-in map, working a bounded number of jobs ahead. One job without an answer raises."""
        ahead: deque[Future] = deque()
        try:
            for job in jobs:
                ahead.append(self._submit(function, job, None))
                if len(ahead) > 2 * self.slots:
                    yield _result(ahead.popleft())
            while ahead:
                yield _result(ahead.popleft())
        finally:
            for future in ahead:
                future.cancel()


def _call_on_cluster(request: bytes, timeout: float | None) -> bytes:
    """Dask lets a task run on when its client has cancelled it or is gone. It only marks it as cancelled."""
    from distributed import get_worker

    task = get_worker().state.tasks[get_worker().get_current_task()]
    return process.call(request, timeout, lambda: task.state != "cancelled")


def _result(future: Future) -> Any:
    try:
        reply = future.result()
    except NoAnswer:
        raise
    except Exception as error:  # the executor's own failure, such as a cluster that keeps losing the job
        raise NoAnswer(f"the worker failed ({type(error).__name__}: {error})") from None
    result, raised = pickle.loads(reply)
    if raised:
        raise raised
    return result


def _connect(address: str) -> Any:
    try:
        from distributed import Client
        from distributed.comm import resolve_address
    except ImportError:
        raise InputError("a scheduler needs Dask: install exactcheck with its 'cluster' extra") from None
    try:
        resolve_address(address)  # a Client that is given a malformed address hangs while it closes
        with ExitStack() as on_failure:
            client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            on_failure.callback(client.close)
            client.wait_for_workers(1, timeout=6 * _CONNECT_SECONDS)
            on_failure.pop_all()
    except (OSError, ValueError) as error:
        raise InputError(f"cannot use the Dask scheduler at {address}: {error}") from None
    return client
