"""How far a statement reaches, computed from its binders and its sweep."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal

from ..derived import box, domain_goal, text_of
from ..kernel import (
    REALS,
    TOP,
    Claim,
    End,
    Evaluator,
    Interval,
    LimitExceeded,
    Node,
    Sort,
    fmpq,
    free_names,
    limits,
    parse,
    precision,
    shape,
)
from ..ledger.model import Outcome, Sweep, Task
from ..ledger.telling import shorten
from .numbers import LONGEST

Reach = Literal["all", "large", "listed", "sizeless"]
_MOST_RUNS = 8
_FAR = Interval(End(fmpq(2) ** 4096), TOP)


def reach(task: Task) -> Reach:
    """A size is an integer variable other than a bit or a sign, or the length of a vector. Is each unbounded?"""
    if task.sweep:
        return "listed"
    tree = parse(task.statement, "statement")
    is_late = any(tree.find_data("eventually"))
    if tree.data not in ("forall", "forall_where"):
        return "large" if is_late else "sizeless"
    try:
        unbounded = _sizes(Claim(task.statement, task.definitions))
    except LimitExceeded:
        return "listed"
    if not all(unbounded):
        return "listed"
    return "large" if is_late or (unbounded and _thresholds(tree)) else "all" if unbounded else "sizeless"


def _thresholds(tree: Node) -> list[str]:
    """The lower ends and the parts of a `where` that bound an unbounded integer by a term in such integers alone."""
    binders = [binder.children for binder in tree.children[0].children]
    starts = {
        str(x): span.children[0] for x, span in binders if span.data == "range" and text_of(span.children[1]) == "inf"
    }
    others, where = {str(name) for name, _ in binders} - starts.keys(), tree.children[1:-1]

    def is_in_sizes(part: Node) -> bool:
        return bool(starts.keys() & (names := free_names(part))) and others.isdisjoint(names)

    ends = [
        f"{name} >= {text_of(start)}" for name, start in starts.items() if start.data != "name" and is_in_sizes(start)
    ]
    return ends + [
        text_of(part)
        for part in (where[0].children if where and where[0].data == "conjunction" else where)
        if part.data == "comparison" and {"==", "!="}.isdisjoint(part.children[1::2]) and is_in_sizes(part)
        if any(side.data != "name" for side in part.children[::2])
    ]


def _sizes(claim: Claim) -> list[bool]:
    """For each size, whether it is unbounded. A `where` that fails far out may bound it in a way that a box misses."""
    statement, unbounded = claim.parsed, []
    with limits.budget(), precision(128):
        bounds = box(domain_goal(statement).given(statement.where.term))
        for binder in statement.binders:
            span = bounds.get(binder.term, REALS)
            if binder.term.rank:
                unbounded.append(any(length.free for length in shape(binder.domain.term)[1]))
            elif binder.term.sort == Sort.INT and not (span.lo.at >= -1 and span.hi.at <= 1):
                far = Evaluator({**bounds, binder.term: span & _FAR})(statement.where.term)
                unbounded.append(binder.domain.term.op != "set" and not span.hi.finite and far is not False)
    return unbounded


def scope(outcomes: Sequence[Outcome]) -> str:
    """As in "n ≥ 80; k = 2..5": the integer variables whose ranges depend on no other variable, then the sweep."""
    if not outcomes:
        return ""
    first, tree = outcomes[0], parse(outcomes[0].statement, "statement")
    parts = []
    if tree.data == "eventually":
        start = first.certificate.threshold if first.certificate and not first.task.sweep else None
        parts = [f"{tree.children[0]} ≥ {start}" if start and len(start) <= LONGEST else f"large {tree.children[0]}"]
    elif tree.data in ("forall", "forall_where"):
        domains = {str(binder.children[0]): binder.children[1] for binder in tree.children[0].children}
        for name, domain in domains.items():
            if domain.data == "range" and free_names(domain).isdisjoint(domains):
                low, high = map(text_of, domain.children)
                parts.append(shorten(f"{name} ≥ {low}" if high == "inf" else f"{name} = {low}..{high}"))
        if thresholds := [shorten(text).replace(">=", "≥").replace("<=", "≤") for text in _thresholds(tree)]:
            parts += thresholds
        elif parts and tree.data == "forall_where":
            parts[-1] += ", under a condition"
    return "; ".join([*parts, swept([outcome.task.sweep for outcome in outcomes])] if first.task.sweep else parts)


def swept(sweeps: Sequence[Sweep]) -> str:
    """As in "k = 2..5; base = e, 2". It says so if not every combination is there."""
    columns: dict[str, dict[str, None]] = {}
    for sweep in sweeps:
        for name, value in sweep.items():
            columns.setdefault(name, {})[value] = None
    combinations = 1
    for values in columns.values():
        combinations *= len(values)
    text = "; ".join(f"{name} = {_runs(list(values))}" for name, values in columns.items())
    return text if combinations == len(sweeps) else f"{len(sweeps):,} combinations of {text}"


def _runs(values: list[str]) -> str:
    if all(value.isdecimal() and len(value) < 19 for value in values):
        steps = groupby(enumerate(sorted(map(int, values))), lambda pair: pair[1] - pair[0])
        runs = [[value for _, value in run] for _, run in steps]
        values = [f"{run[0]}..{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs]
    return ", ".join(values if len(values) <= _MOST_RUNS else [*values[: _MOST_RUNS - 1], "…", values[-1]])
