"""Runs columns over every setting of their counters, a chunk of cases at a time, and finds the distinct rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from operator import mul
from typing import TypeVar

import numpy as np

from ... import limits
from . import MAPPER
from .columns import Array, Column

T = TypeVar("T")
Row = tuple[int, ...]
Tally = dict[Row, tuple[int, int]]  # for each row, its first case and its number of cases

_CHUNK_CASES, _CHUNK_BYTES, _CHUNKS_IN_A_JOB = 1 << 17, 1 << 27, 16
_WIDTHS = range(256, 4097)  # of a chunk's lines, at which broadcasting pays


class Program:
    """The rows of `outputs` in the cases where `mask` holds. Cases are numbered with the last counter fastest.

    A chunk is a matrix of cases. The last counters run through their settings along each line, and the others change
    only from one line to the next.
    """

    def __init__(self, counters: Sequence[Column], mask: Column, outputs: Sequence[Column]) -> None:
        periods = list(accumulate((counter.span for counter in reversed(counters)), mul, initial=1))
        self.periods, self.cases = dict(zip(reversed(counters), periods, strict=False)), periods[-1]
        self.mask, self.outputs, self.steps = mask, outputs, _steps([mask, *outputs, *counters], {})
        most = max(1, min(_CHUNK_CASES, _CHUNK_BYTES // sum(map(_bytes, self.steps)), self.cases))
        cycle = max(period for period in periods if period <= most)  # after which the last counters repeat
        self.chunk = cycle if 4 * cycle >= most else most // cycle * cycle
        self.width = max((period for period in periods if period in _WIDTHS and period <= cycle), default=1)
        self.repeating = set[Column]()  # the same in every chunk
        for step in self.steps:
            if self.periods.get(step, 0) < cycle and self.repeating.issuperset(step.args):
                self.repeating.add(step)

    def run(self, work: "Callable[[Job], T]") -> Iterable[T]:
        """The result of each job, in order. All the work is charged first, so that too much is refused at once."""
        limits.spend(self.cases * sum(_bytes(step) * max(len(step.args), 1) for step in self.steps) // 25_000)
        chunks = range(0, self.cases, self.chunk)
        starts = range(0, len(chunks), _CHUNKS_IN_A_JOB)
        jobs = ((self, chunks[start : start + _CHUNKS_IN_A_JOB]) for start in starts)
        results = (MAPPER.get() if len(starts) > 2 else map)(work, jobs)
        return (result for _, result in zip(starts, results, strict=True))  # a job that is lost must not pass

    def passing(self, starts: range) -> Iterator[tuple[Array, list[Array]]]:
        """For each of these chunks in which the mask holds somewhere: those cases, and the outputs in them."""
        values: dict[Column, Array] = {}
        for start in starts:
            values = {column: values[column] for column in self.repeating & values.keys()}
            if len(kept := np.flatnonzero(self._in_order(self.mask, start, values)[: self.cases - start] != 0)):
                yield start + kept, [self._in_order(output, start, values)[kept] for output in self.outputs]

    def _in_order(self, column: Column, start: int, values: dict[Column, Array]) -> Array:
        return np.broadcast_to(self._value(column, start, values), (self.chunk // self.width, self.width)).ravel()

    def _value(self, column: Column, start: int, values: dict[Column, Array]) -> Array:
        arrays, decisive = [], {"and": 0, "or": 1}.get(column.op)
        for arg in column.args:
            arrays.append(array := values[arg] if arg in values else self._value(arg, start, values))
            if array.size == 1 and array.item() == decisive:  # for the whole chunk, so the other args are not needed
                return values.setdefault(column, array)
        return values.setdefault(column, column.compute(arrays) if arrays else self._leaf(column, start))

    def _leaf(self, column: Column, start: int) -> Array:
        """A constant is a counter that never moves."""
        period, last = self.periods.get(column, self.cases + self.chunk), start + self.chunk - 1
        lines = np.arange(start, 1 + (start if start // period == last // period else last), self.width)
        offsets = (np.arange(self.width)[None] if period < self.width else lines[:, None]) // period % column.span
        return (offsets.astype(object if column.dtype is object else np.int64) + column.lo).astype(column.dtype)


Job = tuple[Program, range]  # with the first case of each chunk


def _bytes(column: Column) -> int:
    """Of one value. Python's own integers are also much slower, so they count for more."""
    return 200 + column.reach.bit_length() // 4 if column.dtype is object else np.dtype(column.dtype).itemsize


def _steps(roots: Iterable[Column], found: dict[Column, None]) -> dict[Column, None]:
    """Adds every column that the roots need, each after its arguments."""
    for column in roots:
        if column not in found:
            _steps(column.args, found)
            found[column] = None
    return found


def add_up(job: Job) -> int:
    """The sum of the one output."""
    program, starts = job
    fits = program.outputs[0].reach * program.chunk < 1 << 63
    with limits.budget():  # for its stack
        return sum(int(array.sum(dtype=np.int64 if fits else object)) for _, (array,) in program.passing(starts))


def tally_rows(job: Job) -> Tally:
    (program, starts), tally = job, Tally()
    with limits.budget():
        for cases, arrays in program.passing(starts):
            keys = _row_keys(program.outputs, arrays, len(cases))
            _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
            limits.LEFT_OVER.check(len(tally))
            columns = [array[firsts].tolist() for array in arrays]
            for first, count, *row in sorted(zip(cases[firsts].tolist(), counts.tolist(), *columns, strict=True)):
                earliest, so_far = tally.get(tuple(row), (first, 0))
                tally[tuple(row)] = earliest, so_far + count
    return tally


def _row_keys(columns: Sequence[Column], arrays: Sequence[Array], length: int) -> Array:
    """One integer for each case, equal exactly where the rows are equal."""
    keys, distinct = np.zeros(length, np.int64), 1
    for column, array in zip(columns, arrays, strict=True):
        lo, span = column.lo, column.span
        if column.reach >= 1 << 30:
            array, lo, span = np.unique(array, return_inverse=True)[1], 0, length
        if distinct * span >= 1 << 61:
            keys, distinct = np.unique(keys, return_inverse=True)[1], length
        keys, distinct = keys * span + (array.astype(np.int64) - lo), distinct * span
    return keys
