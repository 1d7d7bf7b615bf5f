"""A claim file as pytest sees it: one test for each claim and sweep value. Nothing is written to disk."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from ..kernel import ExactcheckError
from . import telling
from .assembly import assembled, used_tasks
from .model import Outcome, Task, label
from .options import Options
from .reader import read_claim_file
from .settle import settle_one


class ClaimsCollector(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            self.file = read_claim_file(self.path)
        except ExactcheckError as error:
            raise self.CollectError(str(error)) from None
        self.outcomes: dict[str, Outcome] = {}
        for task in self.file.tasks:
            name = f"{task.id}[{label(task.sweep).replace(', ', ',')}]" if task.sweep else task.id
            yield ClaimItem.from_parent(self, name=name, task=task, settled=self.settled)

    def settled(self, task: Task) -> Outcome:
        """Once, and after the tasks that it uses, whether or not their tests are selected."""
        if task.file not in self.outcomes:
            timeout = self.config.getini("exactcheck_timeout")
            whole = assembled(task, [self.settled(used) for used in used_tasks(self.file, task)])
            self.outcomes[task.file] = settle_one(whole, Options(timeout=float(timeout) if timeout else None))
        return self.outcomes[task.file]


class ClaimItem(pytest.Item):
    def __init__(self, *, task: Task, settled: Callable[[Task], Outcome], **node: Any) -> None:
        super().__init__(**node)
        self.task, self.settled = task, settled

    def runtest(self) -> None:
        outcome = self.settled(self.task)
        if outcome.surprise:
            raise ExactcheckError("\n".join(telling.surprise(outcome)))
        if not outcome.certificate:
            pytest.xfail(f"listed as open: {outcome.reason}")

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        return str(excinfo.value) if isinstance(excinfo.value, ExactcheckError) else super().repr_failure(excinfo)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"claim {self.name}"
