"""The order of the exponential function and of the logarithm."""

from ...kernel import (
    ONE,
    ZERO,
    Term,
    Theorem,
    body_at,
    call,
    compare,
    law,
    mean_value,
    negate,
    obtain,
)
from ..logic.general import general, together
from ..logic.linear import derive
from ..logic.rules import absurd, as_formula, by_cases, by_contradiction, local, using
from .ordered import by_intervals, multiplied


def exp(term: Term) -> Term:
    return call("exp", term)


def log(term: Term) -> Term:
    return call("log", term)


@general
def exp_is_positive(x: Term) -> Theorem:
    return by_intervals(compare("<", ZERO, exp(x)))


@general
def exp_increases(op: str, x: Term, y: Term) -> Theorem:
    """x op y gives exp(x) op exp(y)."""
    gap = compare(op, ZERO, y - x)
    ratio = using(by_intervals(compare(op, ONE, exp(y - x)), gap), derive(gap, compare(op, x, y)))
    return derive(compare(op, exp(x), exp(y)), multiplied(ratio, exp_is_positive(x)))


@general
def exponents_compare(op: str, x: Term, y: Term) -> Theorem:
    """exp(x) op exp(y) gives x op y."""
    claim = compare(op, x, y)
    return by_contradiction(claim, absurd(exp_increases(negate(claim).op, y, x)))


@general
def below_exp(x: Term) -> Theorem:
    """x <= exp(x), since exp(x) - 1 is x·exp(t) for some t in (0, x) if x is positive."""
    claim, is_positive, t = compare("<=", x, exp(x)), compare("<", ZERO, x), local()
    somewhere = mean_value(exp(t), t, ZERO, x)
    slope = by_intervals(compare("<=", ONE, exp(t)), compare("<", ZERO, t))
    at_t = derive(claim, body_at(somewhere.term, t), multiplied(slope, is_positive))
    above = by_contradiction(claim, using(obtain(somewhere.term, t.name, absurd(at_t)), somewhere))
    return by_cases(is_positive, above, derive(claim, compare("<=", x, ZERO), exp_is_positive(x)))


def exp_of_log(x: Term) -> Theorem:
    """0 < x gives x == exp(log(x))."""
    return as_formula(law("power by exp", [x, ONE]))


@general
def log_exceeds(x: Term, y: Term) -> Theorem:
    """exp(x) < y gives x < log(y), and 0 < y."""
    given = compare("<", exp(x), y)
    positive = derive(compare("<", ZERO, y), given, exp_is_positive(x))
    order = derive(compare("<", exp(x), exp(log(y))), given, using(exp_of_log(y), positive))
    return together(using(exponents_compare("<", x, log(y)), order), positive)
