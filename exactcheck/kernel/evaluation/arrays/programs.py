"""Runs columns over every setting of their counters, a chunk of cases at a time, and finds the distinct rows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import TypeVar

import numpy as np

from ... import limits
from .columns import Array, Column
from .jobs import MAPPER

T = TypeVar("T")
Row = tuple[int, ...]
Tally = dict[Row, tuple[int, int]]  # for each row, its first case and its number of cases

_CHUNK_CASES, _CHUNK_BYTES, _CHUNKS_IN_A_JOB = 1 << 16, 1 << 27, 32
_WIDTHS = range(256, 4097)  # of a chunk's rows, at which broadcasting pays


@dataclass(frozen=True)
class Program:
    """The rows of `outputs` in the cases where `mask` holds. Cases are numbered with the last counter fastest."""

    counters: Sequence[Column]
    mask: Column
    outputs: Sequence[Column]

    def run(self, work: "Callable[[Job], T]") -> Iterable[T]:
        """The result of each job, in order. All the work is charged first, so that too much is refused at once."""
        cases = prod(counter.span for counter in self.counters)
        steps = _steps([self.mask, *self.outputs, *self.counters], {})
        case_bytes = sum(_bytes(step) for step in steps)
        limits.spend(cases * sum(_bytes(step) * max(len(step.args), 1) for step in steps) // 25_000)
        chunk = self._chunk(max(1, min(_CHUNK_CASES, _CHUNK_BYTES // case_bytes)))
        stride = chunk * _CHUNKS_IN_A_JOB
        starts = range(0, cases, stride)
        jobs = ((self, range(start, min(start + stride, cases), chunk), cases) for start in starts)
        results = (MAPPER.get() if len(starts) > 2 else map)(work, jobs)
        return (result for _, result in zip(starts, results, strict=True))  # a job that is lost must not pass

    def _chunk(self, most: int) -> int:
        """A number of cases after which the last counters repeat, unless that would be few."""
        period = 1
        for counter in reversed(self.counters):
            if period * counter.span > most:
                return period if 4 * period >= most else most // period * period
            period *= counter.span
        return period


Job = tuple[Program, range, int]  # with the first case of each chunk, and the number of cases in all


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


class _Chunks:
    """Column values on one chunk after another. Those that are the same in every chunk are computed once.

    A chunk is a matrix of cases. The last counters change only along a row, and the others only down a column.
    """

    def __init__(self, program: Program, length: int) -> None:
        self.length, self.periods, period = length, {}, 1
        for counter in reversed(program.counters):
            self.periods[counter] = period
            period *= counter.span
        self.width = max((each for each in self.periods.values() if each in _WIDTHS and length % each == 0), default=1)
        self.repeats = {}
        for step in _steps([program.mask, *program.outputs], {}):
            if step.op == "counter":
                self.repeats[step] = length % (self.periods[step] * step.span) == 0
            else:
                self.repeats[step] = all(self.repeats[arg] for arg in step.args)
        self.values: dict[Column, Array] = {}

    def move_to(self, start: int) -> None:
        self.start = start
        self.values = {column: array for column, array in self.values.items() if self.repeats[column]}

    def __call__(self, column: Column) -> Array:
        if column not in self.values:
            self.values[column] = self._compute(column)
        return self.values[column]

    def _compute(self, column: Column) -> Array:
        dtype = column.dtype
        if column.op == "constant":
            return np.array([[column.lo]], dtype)
        if column.op == "counter":
            period, last = self.periods[column], self.start + self.length - 1
            end = self.start if self.start // period == last // period else last
            cases = (
                np.arange(self.width)[None]
                if period < self.width
                else np.arange(self.start, end + 1, self.width)[:, None]
            )
            offsets = cases // period % column.span
            return (offsets.astype(object if dtype is object else np.int64) + column.lo).astype(dtype)
        arrays = []
        for arg in column.args:
            arrays.append(array := self(arg))
            if column.op in ("and", "or") and array.size == 1 and array.item() == (column.op == "or"):
                return array  # decided for the whole chunk
        return column.compute(arrays)

    def in_order(self, column: Column) -> Array:
        return np.broadcast_to(self(column), (self.length // self.width, self.width)).ravel()


def _passing(job: Job) -> Iterator[tuple[int, Array, list[Array]]]:
    """For each chunk in which the mask holds somewhere: its first case, those places in it, and its outputs."""
    program, starts, cases = job
    chunks = _Chunks(program, starts.step)
    for start in starts:
        chunks.move_to(start)
        if len(kept := np.flatnonzero(chunks.in_order(program.mask)[: cases - start] != 0)):
            yield start, kept, [chunks.in_order(output) for output in program.outputs]


def add_up(job: Job) -> int:
    """The sum of the one output."""
    fits = job[0].outputs[0].reach * job[1].step < 1 << 63
    with limits.budget():
        return sum(int(array[kept].sum(dtype=np.int64 if fits else object)) for _, kept, (array,) in _passing(job))


def tally_rows(job: Job) -> Tally:
    tally: Tally = {}
    with limits.budget():
        for start, kept, arrays in _passing(job):
            keys = _row_keys(job[0].outputs, arrays, job[1].step)[kept]
            _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
            limits.LEFT_OVER.check(len(tally))
            order = np.argsort(firsts)
            firsts = kept[firsts[order]]
            columns = [array[firsts].tolist() for array in arrays]
            for first, count, *row in zip(firsts.tolist(), counts[order].tolist(), *columns, strict=True):
                earliest, so_far = tally.get(tuple(row), (start + first, 0))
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
        keys *= span
        keys += array.astype(np.int64, copy=False)
        keys -= lo
        distinct *= span
    return keys
