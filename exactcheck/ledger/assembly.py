"""Checked assembly: a claim's search is given the statements of the entries that it uses."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from ..derived import Given, citations, text_of
from ..kernel import Certificate, Definition, budget, define, free_names, needed, parse
from .model import ClaimFile, Outcome, Task

Meaning = dict[str, tuple[str, frozenset[str]]]  # each definition's text, and the names of those that it uses


def used_tasks(file: ClaimFile, task: Task) -> Iterator[Task]:
    """Of an entry with a sweep, only the value that the task's own sweep agrees with."""
    for id in dict.fromkeys(file.entries[task.id].uses):
        yield from (used for used in file.entries[id].tasks if used.sweep.items() <= task.sweep.items())


def assembled(task: Task, used: Sequence[Outcome]) -> Task:
    """The task with what it may cite, and with the definitions that this needs."""
    with budget():
        for outcome in used:
            task = _with(task, outcome)
    return task


def _with(task: Task, used: Outcome) -> Task:
    def without(why: str) -> Task:
        return replace(task, withheld=(*task.withheld, f"{used.task.id} is not used: {why}"))

    if (given := _given(used)) is None:
        return without(f"it is {used.heading}")
    ours = [task.statement, *(text for earlier in task.given for text in _statements(earlier))]
    theirs, taken = _statements(given), _scope(task)
    source = replace(used.task, definitions=tuple(used.certificate.definitions)) if used.certificate else used.task
    more = {name: text for name, (text, _) in _meaning(theirs, source).items() if name not in taken}
    if more and (built_in := more.keys() & {name for each in taken.values() for name in free_names(each.tree)}):
        return without(f"`{min(built_in)}` has another meaning there")
    wider = replace(task, definitions=(*task.definitions, *more.values()), given=(*task.given, given))
    for texts, home in ((ours, task), (theirs, source)):
        if changed := _meaning(texts, home).items() ^ _meaning(texts, wider).items():
            return without(f"`{min(name for name, _ in changed)}` has another meaning there")
    return wider


def _given(used: Outcome) -> Given | None:
    if used.certificate:
        return citations.as_lemma(used.task.id, used.certificate) if used.verdict != "refuted" else None
    return citations.as_hypothesis(used.task.id, used.statement) if used.task.is_hypothesis else None


def _statements(given: Given) -> list[str]:
    return [*(lemma["statement"] for lemma in given.lemmas), *given.hypotheses.values()]


def _meaning(statements: Sequence[str], task: Task) -> Meaning:
    """What the names in these statements stand for in the task, in the order of definition."""
    scope = _scope(task)
    used = needed((name for text in statements for name in free_names(parse(text, "statement"))), scope)
    return {name: (text_of(each.tree), frozenset(each.scope)) for name, each in scope.items() if each in used}


def _scope(task: Task) -> Mapping[str, Definition]:
    return _defined((*(f"{name} = {text}" for name, text in task.sweep.items()), *task.definitions))


_defined = lru_cache(maxsize=64)(define)


def still_given(task: Task, stored: Certificate) -> bool:
    """Whether all that a stored certificate holds of other entries is as they now stand."""
    if not (held := citations.held_by(stored)):
        return True
    now = {lemma["name"]: lemma["statement"] for given in task.given for lemma in given.lemmas}
    hypotheses = {name: text for given in task.given for name, text in given.hypotheses.items()}
    then = replace(task, definitions=tuple(stored.definitions))
    return (
        held.items() <= (now | hypotheses).items()
        and (stored.hypotheses or {}).keys() == held.keys() & hypotheses.keys()
        and _meaning([*held.values()], then) == _meaning([*held.values()], task)
    )
