"""Critical-path list scheduling: of the jobs that are ready, the one under the longest chain of work is next."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from heapq import heappop, heappush
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)


class Schedule(Generic[Key]):
    def __init__(self, needs: Mapping[Key, Sequence[Key]], costs: Mapping[Key, int]) -> None:
        order, depth, chain = list(TopologicalSorter(needs).static_order()), dict[Key, int](), dict(costs)
        for key in order:
            depth[key] = max((depth[needed] + 1 for needed in needs[key]), default=0)
        for key in reversed(order):
            for needed in needs[key]:
                chain[needed] = max(chain[needed], costs[needed] + chain[key])
        self.width = max(Counter(depth.values()).values(), default=0)  # so many jobs can surely run at once
        self._ranks = {key: (-chain[key], position) for position, key in enumerate(needs)}
        self._sorter = TopologicalSorter(needs)
        self._sorter.prepare()

    def __iter__(self) -> Iterator[Key | None]:
        """None while all that is left waits for a job to be `done`."""
        ready: list[tuple[tuple[int, int], Key]] = []
        while self._sorter.is_active():
            for key in self._sorter.get_ready():
                heappush(ready, (self._ranks[key], key))
            yield heappop(ready)[1] if ready else None

    def done(self, key: Key) -> None:
        self._sorter.done(key)
