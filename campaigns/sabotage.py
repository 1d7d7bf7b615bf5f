"""Derived rules that are broken at random, fed a wrong verdict with the evidence of its twin. The kernel must refuse.

Each trial runs in a fork, so that no lie outlives it. The derived rules' own last checks are always off, and where a
broken rule finds no theorem it offers some other. So whatever gets past the planning is left to the kernel.
"""

import gc
import json
import os
import resource
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from random import Random
from traceback import FrameSummary, extract_tb
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from exactcheck import derived, kernel
from exactcheck.derived import driver, expansion
from exactcheck.derived.goal import Goal
from exactcheck.kernel import FALSE, TRUE, Claim, End, Interval, Rejected, Sort, Term, Theorem, fmpq

from .forgeries.originals import borrowed, rejection
from .mutants.loosening import Mutant, mutants
from .trials import Fault
from .twins import DEFINITIONS

DERIVED, KERNEL = Path(derived.__file__).parent, Path(kernel.__file__).parent
_ATTEMPTS = 5
_SECONDS = 3  # of processor time for one trial: a broken rule may never end
_ACCEPTED, _PLANNED, _REFUSED_A_STEP, _OUT_OF_TIME = "accepted", "planned", "refused a step", "ran out of time"


@cache
def _modules() -> list[ModuleType]:
    return [import_module(each.name) for each in walk_packages([str(DERIVED)], f"{derived.__name__}.")]


@cache
def _functions() -> dict[CodeType, tuple[Any, str]]:
    """Each plain function or method of the derived rules, with the module or the class that holds it."""
    owners = [*_modules(), *(each for module in _modules() for each in vars(module).values() if isinstance(each, type))]
    return {
        function.__code__: (owner, name)
        for owner in owners
        for name, function in vars(owner).items()
        if isinstance(function, FunctionType)
        and function.__module__ == getattr(owner, "__module__", owner.__name__)
        and function.__code__.co_name == name
        and Path(function.__code__.co_filename).is_relative_to(DERIVED)
        and not function.__module__.startswith((expansion.__name__, f"{derived.__name__}.wording"))
    }


@cache
def _caches() -> list[Any]:
    """Those that would answer for a broken function with what a sound one gave."""
    _modules()
    caches = (each for each in gc.get_objects() if type(each) is type(_modules))
    return [each for each in caches if each.__module__.startswith(derived.__name__) and each.cache_info().maxsize]


@cache
def _reached(text: str) -> list[CodeType]:
    """The functions that run when the certificate is checked."""
    called, functions = set(), _functions()
    for each in _caches():
        each.cache_clear()
    sys.setprofile(lambda frame, event, _: event == "call" and called.add(frame.f_code))
    try:
        rejection(json.loads(text))
    finally:
        sys.setprofile(None)
    return [code for code in functions if code in called]


@cache
def _mutants(file: str) -> list[Mutant]:
    return list(mutants(DERIVED, Path(file)))


class Scene(NamedTuple):
    text: str  # of the honest certificate
    reached: list[CodeType]  # the functions that its check runs
    stopped_at: list[FrameSummary]  # where the forgery was last turned down


# Ways to break the rules


def _replace(old: Any, new: Any) -> None:
    for module in _modules():
        for name in [name for name, value in vars(module).items() if value is old]:
            setattr(module, name, new)


def _mutate_source(rng: Random, scene: Scene) -> None:
    """Change one of the innermost lines that stood in the way, or else any line of a file that is reached."""
    frames = [frame for frame in scene.stopped_at if Path(frame.filename).is_relative_to(DERIVED)]
    near = [each for frame in frames[-2:] for each in _mutants(frame.filename) if frame.lineno in each.lines]
    choices = near if near and rng.random() < 0.8 else _mutants(rng.choice(scene.reached).co_filename)
    for mutant in rng.sample(choices, min(len(choices), 1)):
        holders = [code for code in _functions() if mutant.lines.start in {line for *_, line in code.co_lines()}]
        mutant.swap_into(vars(owner)[name] for owner, name in map(_functions().get, holders))


def _lie(rng: Random, value: Any) -> Any:
    """Another value of the same type: a sign, a normal form, a limit, a bound or a list of subgoals."""
    match value:
        case bool():
            return not value
        case Term(sort=Sort.BOOL):
            return rng.choice([TRUE, FALSE, kernel.negate(value)])
        case Term(sort=Sort.INT | Sort.REAL, rank=0):
            return rng.choice([-value, value + 1, value - 1, kernel.ZERO, kernel.ONE])
        case Interval():
            return rng.choice([-value, kernel.POSITIVE, -kernel.POSITIVE, Interval(End(value.lo.at, True), value.hi)])
        case fmpq():
            return rng.choice([-value, value + 1])
        case Goal():
            return value.given(rng.choice([FALSE, *map(kernel.negate, value.facts)]))
        case dict() if value:
            return dict(list(value.items())[1:])
        case list() if value:
            place = rng.randrange(len(value))
            return value[:place] + rng.choice([[], [_lie(rng, value[place])]]) + value[place + 1 :]
    return value


def _lying(rng: Random, function: Callable[..., Any], rate: float) -> Callable[..., Any]:
    def liar(*args: Any, **keywords: Any) -> Any:
        value = function(*args, **keywords)
        return _lie(rng, value) if rng.random() < rate else value

    return liar


def _make_liars(rng: Random, scene: Scene) -> None:
    for owner, name in map(_functions().get, rng.sample(scene.reached, 1 + len(scene.reached) // 12)):
        liar = _lying(rng, function := vars(owner)[name], rng.choice([0.1, 0.5, 1]))
        setattr(owner, name, liar)
        _replace(function, liar)


def _drop_conditions(rng: Random, _: Scene) -> None:
    _replace(kernel.require, lambda *_: None)


def _lose_subgoals(rng: Random, _: Scene) -> None:
    apply = driver.Driver._applied

    def careless(self: driver.Driver, goal: Goal, step: dict) -> tuple[list[Goal], Any]:
        subgoals, accepted = apply(self, goal, step)
        return [each.given(FALSE) if rng.random() < 0.5 else each for each in subgoals], accepted

    driver.Driver._applied = careless


def _plan_for_twin(rng: Random, scene: Scene) -> None:
    """Every rule sees the statement that the evidence is right for."""
    expand, original = expansion.expand, kernel.read_certificate(scene.text)
    claim = Claim(original.statement, DEFINITIONS)
    expansion.expand = lambda _, draft, __: expand(claim, draft, kernel.obligations(claim.parsed, draft)[0])


_BREAKS = {
    "mutated source": _mutate_source,
    "lying functions": _make_liars,
    "dropped conditions": _drop_conditions,
    "absurd subgoals": _lose_subgoals,
    "the twin's goals": _plan_for_twin,
}


def _be_reckless(rng: Random, events: set[str]) -> None:
    def justified(self: expansion.Justifier, plan: driver.Plan, below: list[Theorem]) -> Theorem:
        events.add(_PLANNED)
        step = plan.step
        try:
            if step.cited:
                step.cited[1][:] = self._established(step.cited[0])
            return step.reasons.grounded(step.justify(*below))
        except Exception as error:
            if isinstance(error, Rejected) and any(
                Path(frame.filename).is_relative_to(KERNEL / "rules") for frame in _frames(error)
            ):
                events.add(_REFUSED_A_STEP)
        return rng.choice([*below, kernel.assume(FALSE), kernel.assume(step.goal.formula)])

    expansion.Justifier._justified = justified
    _replace(driver.paired, lambda goals, steps, _: list(zip(goals, steps, strict=False)))
    expansion.describe_failure = lambda *_: {}


def _outcome(rng: Random, kind: str, text: str, twin: str, reached: list[CodeType]) -> str:
    """The rules are broken further for as long as they turn the forgery down themselves."""
    events: set[str] = set()
    claim, stopped_at = Claim(twin, DEFINITIONS), []
    _be_reckless(rng, events)
    for attempt in range(_ATTEMPTS):
        if attempt:
            _BREAKS[kind](rng, Scene(text, reached, stopped_at))
        for each in _caches():
            each.cache_clear()
        try:
            kernel.certify(claim, replace(kernel.read_certificate(text), statement=claim.statement))
            return _ACCEPTED
        except Exception as error:  # a broken rule may raise anything
            stopped_at = _frames(error)
        if _PLANNED in events:
            return f"past the planning; the kernel refused {'a step' if _REFUSED_A_STEP in events else 'its theorems'}"
    return "stopped in the planning"


def _frames(error: BaseException) -> list[FrameSummary]:
    return _frames(error.__context__) if error.__context__ else extract_tb(error.__traceback__)


def _in_a_fork(work: Callable[[], str]) -> str:
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (_SECONDS, _SECONDS))
            os.write(writing, work().encode())
        except BaseException as error:
            os.write(writing, f"the campaign failed: {error!r}".encode()[:1000])
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, encoding="utf-8") as pipe:
        said = pipe.read()
    os.waitpid(child, 0)
    return said or _OUT_OF_TIME


def trial(rng: Random) -> str:
    (text, twin), kind = borrowed(rng), rng.choices(list(_BREAKS), weights=[4, 6, 1, 1, 1])[0]
    reached = _reached(json.dumps(json.loads(text) | {"statement": Claim(twin, DEFINITIONS).statement}))
    reached = reached if len(reached) > 20 and rng.random() < 0.7 else _reached(text)
    for file in {code.co_filename for code in reached}:
        _mutants(file)  # once, and not in every fork
    outcome = _in_a_fork(lambda: _outcome(rng, kind, text, twin, reached))
    if outcome.startswith((_ACCEPTED, "the campaign failed")):
        raise Fault(f"{outcome}, with {kind}: {twin}, by {text}")
    return f"{kind}: {outcome}"
