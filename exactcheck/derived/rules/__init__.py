"""The rules of certificates, one to a file. Each has `check(goal, step)`, which rejects the step or returns subgoals.

It also leaves on the step how to `justify` it: from theorems that close the subgoals, the kernel's rules make one that
closes the goal. So a fault here can only get a good certificate rejected.
"""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules

from ...kernel import require
from ..goal import Goal
from ..step import Step

RULES = frozenset(module.name for module in iter_modules(__path__))


def rule_named(name: str) -> Callable[[Goal, Step], list[Goal]]:
    """Rules are loaded when first used, so that a small check starts quickly."""
    require(name in RULES, "there is no such rule")
    return import_module(f"{__name__}.{name}").check
