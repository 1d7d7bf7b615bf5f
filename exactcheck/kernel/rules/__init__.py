"""The rules, one to a file. Each has `check(goal, step)`, which rejects the step or returns subgoals.

A rule is sound if, whenever some values meet the goal's facts, some values meet the facts of one of the subgoals.
"""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from ..errors import require
from ..goals.goal import Goal
from ..goals.step import Step

RULES = frozenset(module.name for module in iter_modules(__path__))


def rule_named(name: str) -> Callable[[Goal, Step], list[Goal]]:
    """Rules are loaded when first used, so that a small check starts quickly."""
    require(name in RULES, "there is no such rule")
    return import_module(f"{__name__}.{name}").check
