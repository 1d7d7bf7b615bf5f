"""The built-in functions: for each, the term that it stands for and the domain on which it is defined."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..algebra.calculus import ELEMENTARY, normal_density
from ..terms.binders import at, bind, length
from ..terms.domains import integers, unclipped
from ..terms.formulas import compare, conjoin, disjoin, is_count, is_integer
from ..terms.graph import HALF, ONE, TRUE, ZERO, Sort, Term, call, ceil, fresh
from .values import Value

NUMBERS = "number or vector or matrix"


class Function(NamedTuple):
    parameters: tuple[str, ...]  # each a kind (see `kind_of`), or several joined by " or ", after an optional "name="
    lower: Callable[..., Value]
    optional: int = 0  # so many of the last parameters may be left out


def entrywise(function: Callable[..., Value], *args: Term) -> Value:
    """A function of numbers, at each entry of arrays of one shape. An arg that is a number serves for every entry."""
    if not any(arg.rank for arg in args):
        return function(*args)
    sizes, i = [length(arg) for arg in args if arg.rank], fresh(Sort.INT)
    entry = entrywise(function, *(at(arg, i) if arg.rank else arg for arg in args))
    fit = [compare("==", sizes[0], size) for size in sizes]
    defined = conjoin(*fit, bind("all", i, integers(ONE, unclipped(sizes[0])), entry.defined))
    return Value(bind("build", i, integers(ONE, sizes[0]), entry.term), defined)


def power(base: Term, exponent: Term) -> Value:
    if base.op in ("exp", "pi"):
        return Value(base**exponent)
    if exponent.op == "number" and exponent.sort != Sort.INT:
        return Value(base**exponent, compare(">" if exponent.data < 0 else ">=", base, 0))
    real = disjoin(compare(">=", base, 0), is_integer(exponent))
    return Value(base**exponent, conjoin(real, disjoin(compare("!=", base, 0), compare(">=", exponent, 0))))


def remainder(a: Term, b: Term) -> Value:
    return Value(call("mod", a, b), conjoin(is_integer(a), is_integer(b), compare("!=", b, 0)))


def _function(lower: Callable[..., Term], domain: Callable[..., Term] = lambda *_: TRUE, arity: int = 1) -> Function:
    """A function of one number also takes each entry of an array."""
    kinds = NUMBERS if arity == 1 else "number"
    return Function((kinds,) * arity, partial(entrywise, lambda *args: Value(lower(*args), domain(*args))))


def _rule_index(m: Term, i: Term) -> Term:
    return conjoin(is_integer(m), is_count(i, 1), compare("<=", i, m))


FUNCTIONS: dict[str, Function] = {
    **{name: _function(partial(call, name)) for name in ("abs", "floor")},
    **{name: _function(partial(call, name), domain) for name, (_, domain) in ELEMENTARY.items()},
    "relu": _function(lambda x: call("max", x, ZERO)),
    "ceil": _function(ceil),
    "phi": _function(normal_density),
    "sqrt": Function((NUMBERS,), lambda x: entrywise(power, x, HALF)),
    "factorial": _function(partial(call, "factorial"), is_count),
    "binomial": _function(partial(call, "binomial"), lambda n, k: conjoin(is_count(n), is_integer(k)), arity=2),
    "He": _function(partial(call, "He"), lambda m, t: is_count(m), arity=2),
    **{name: _function(partial(call, name), _rule_index, arity=2) for name in ("node", "weight")},
}
