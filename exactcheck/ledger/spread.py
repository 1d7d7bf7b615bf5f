"""How parallel work is divided: by whole jobs where they fill the workers, else by the chunks of their enumerations."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from ..kernel import LOCK, MAPPER, ExactcheckError
from .options import ALONE, NoAnswer, Options, Progress

_START_SECONDS = 0.7
_BATCHES = 32  # for each process


@contextmanager
def chunks_on(mapper: Callable[..., Iterable[Any]]) -> Iterator[None]:
    """Let an order-keeping `map` run the jobs of each large enumeration."""
    token = MAPPER.set(mapper)
    try:
        yield
    finally:
        MAPPER.reset(token)


@contextmanager
def chunks_shared(options: Options) -> Iterator[None]:
    """Hold the kernel for this thread, and send the chunks of any large enumeration to workers."""
    with LOCK, chunks_on(partial(_map, options) if options.scheduler or options.processes > 1 else map):
        yield


def _map(options: Options, function: Callable, jobs: Iterable) -> Iterator:
    """Local workers are started only once the work has outlasted what that would cost. Results are the same."""
    remaining, deadline = iter(jobs), time.monotonic() + (0 if options.scheduler else _START_SECONDS)
    for job in remaining:
        if time.monotonic() >= deadline:
            from .workers import Workers

            with Workers(options) as workers:
                yield from workers.map(function, chain([job], remaining))
            return
        yield function(job)


def run_jobs(
    function: Callable[[Options, Any], Any], jobs: Sequence, options: Options, progress: Progress | None = None
) -> list:
    """Each job's result or a NoAnswer, in order."""
    results = {}
    with as_finished(function, jobs, len(jobs), options) as finished:
        for position, result in finished:
            results[position] = result
            if progress:
                progress(len(results), len(jobs))
    return [results[position] for position in range(len(jobs))]


@contextmanager
def as_finished(
    function: Callable[[Options, Any], Any], jobs: Iterable, width: int, options: Options
) -> Iterator[Iterator[tuple[int, Any]]]:
    """`Workers.each`, for jobs of which `width` can run at once. The function is given the options for its chunks."""
    from .workers import Workers

    with ExitStack() as stack:
        workers = stack.enter_context(Workers(options))
        share = replace(ALONE, effort=options.effort, trace=options.trace)
        if 0 < width < workers.slots:
            # These few are run from here, so that none waits for its chunks in a slot that they need.
            share = replace(options, jobs=max(1, options.processes // width))
            workers = stack.enter_context(Workers(Options(jobs=options.processes)))
        yield workers.each(partial(function, share), jobs, options.timeout)


def in_batches(options: Options, function: Callable[[Any], Any], jobs: list) -> list:
    """A map for many short jobs that have no timeout. A batch that a worker fails on is done here."""
    count = min(len(jobs), _BATCHES * options.processes)
    if count < 2 or options.processes == 1:
        return list(map(function, jobs))
    batches = [(function, jobs[start::count]) for start in range(count)]
    results: list = [None] * len(jobs)
    for start, done in enumerate(run_jobs(_each, batches, Options(jobs=options.jobs))):
        results[start::count] = _each(options, batches[start]) if isinstance(done, NoAnswer) else done
    return results


def _each(_: Options, batch: tuple[Callable[[Any], Any], list]) -> list:
    return list(map(*batch))


def run_job(function: Callable[[Options, Any], Any], job: object, options: Options) -> Any:
    """One job's result or a NoAnswer. It runs in this process, unless a timeout needs one that can be killed."""
    if options.timeout:
        from .workers import Workers

        with Workers(ALONE) as workers:
            return next(workers.each(partial(function, options), [job], options.timeout))[1]
    try:
        return function(options, job)
    except ExactcheckError:
        raise
    except Exception as error:
        return error if isinstance(error, NoAnswer) else NoAnswer.internal(error)


def call_within(timeout: float | None, function: Callable[..., Any], *arguments: object) -> Any:
    """The function's result. With a timeout it runs in a process that can be killed, and may raise NoAnswer."""
    if timeout is None:
        return function(*arguments)
    result = run_job(_apply, (function, arguments), Options(timeout=timeout))
    if isinstance(result, NoAnswer):
        raise result
    return result


def _apply(_: Options, job: tuple[Callable[..., Any], tuple]) -> Any:
    return job[0](*job[1])
