"""From which n on all the "sufficiently large n" steps under a result hold."""

from collections import Counter
from dataclasses import dataclass
from itertools import islice, product

from ..kernel import Certificate, parse
from ..ledger.model import Outcome, Sweep
from .numbers import by_size
from .status import ON_PURPOSE, WITH_REPAIR, Standing, Status

MOST_ROWS = 48


@dataclass(frozen=True)
class Row:
    """The steps at one value of the parameters that they share."""

    sweep: Sweep
    proved: list[tuple[Outcome, Certificate]]  # the greatest threshold of each step, greatest first
    missing: list[str]  # the ids of the steps that are not proved at this value


def large_steps(standing: Standing, id: str) -> dict[str, list[str]]:
    """The `eventually` steps under a result, its own too, by their variable. A repaired one yields to its repair."""
    steps: dict[str, list[str]] = {}
    for step in [id, *standing.rests_on(id)]:
        outcomes = standing.run.outcomes[step]
        if outcomes and standing.own(step) not in (*ON_PURPOSE, *WITH_REPAIR, Status.MENDED):
            tree = parse(outcomes[0].statement, "statement")
            if tree.data == "eventually":
                steps.setdefault(str(tree.children[0]), []).append(step)
    return steps


def rows(steps: list[list[Outcome]]) -> list[Row]:
    """One row for each combination of the shared parameters. A step must hold at every value of its other ones."""
    names = [list(dict.fromkeys(name for outcome in step for name in outcome.task.sweep)) for step in steps]
    uses = Counter(name for own in names for name in own)
    shared = [name for name in uses if uses[name] > 1] or list(uses)
    sweeps = [outcome.task.sweep for step in steps for outcome in step]
    columns = [dict.fromkeys(sweep[name] for sweep in sweeps if name in sweep) for name in shared]
    found = (_row(dict(zip(shared, values, strict=True)), steps) for values in islice(product(*columns), MOST_ROWS + 1))
    return list(found)


def _row(sweep: Sweep, steps: list[list[Outcome]]) -> Row:
    proved, missing = [], []
    for step in steps:
        here = [one for one in step if all(one.task.sweep.get(name, value) == value for name, value in sweep.items())]
        shown = [(one, one.certificate) for one in here if one.certificate and one.certificate.threshold]
        if shown:
            proved.append(max(shown, key=_height))
        if not here or len(shown) < len(here):
            missing.append(step[0].task.id)
    return Row(sweep, sorted(proved, key=_height, reverse=True), missing)


def _height(shown: tuple[Outcome, Certificate]) -> tuple[tuple[int, str], bool]:
    return by_size(shown[1].threshold or ""), bool(shown[1].least)
