"""Claims about random recursions, against the same recursion in Python's Fractions."""

from fractions import Fraction
from functools import cache
from random import Random

from exactcheck.api import read_constant

from ..trials import Fault, judged

_DEEPEST = 14  # that a proved claim is compared at
_STEPS = {
    "{a}*f(n - 1, x) + {b}": lambda f, n, x, a, b: a * f(n - 1, x) + b,
    "f(n - 1, {a}*x + {b})": lambda f, n, x, a, b: f(n - 1, a * x + b),
    "relu({a}*f(n - 1, x) - x) + {b}": lambda f, n, x, a, b: max(a * f(n - 1, x) - x, 0) + b,
    "{a}*f(n - 1, x) + f(n - 2, x)": lambda f, n, x, a, b: a * f(n - 1, x) + f(n - 2, x),
    "f(n - 2, x) + {b}": lambda f, n, x, a, b: f(n - 2, x) + b,
    "{a}/(f(n - 1, x) + {b})": lambda f, n, x, a, b: a / (f(n - 1, x) + b),
    "f(n - 1, x) + {a}/(n + {b})": lambda f, n, x, a, b: f(n - 1, x) + a / (n + b),
}
_BASES = {"n == 0": lambda n: n == 0, "n <= 0": lambda n: n <= 0, "n == 1": lambda n: n == 1, "n < 2": lambda n: n < 2}
_BOUNDS = {"{c}": lambda n, c: c, "n + {c}": lambda n, c: n + c, "{c}*2^n": lambda n, c: c * 2**n}


def trial(rng: Random) -> str:
    (step, advance), (base, is_base), (bound, limit) = (rng.choice(list(x.items())) for x in (_STEPS, _BASES, _BOUNDS))
    a, b, c = (Fraction(rng.randint(-2, 4), rng.choice([1, 2])) for _ in range(3))
    start, is_upper = rng.randint(0, 2), rng.random() < 0.6

    @cache
    def f(n: int, x: Fraction) -> Fraction:
        if n < -_DEEPEST:
            raise ZeroDivisionError  # no base case lies further down
        return x if is_base(n) else advance(f, n, x, a, b)

    def holds(n: int, x: Fraction) -> bool:
        try:
            return f(n, x) <= limit(n, c) if is_upper else f(n, x) >= -limit(n, c)
        except ZeroDivisionError:
            return False

    definition = f"f(n, x) = x if {base} else " + step.format(a=f"({a})", b=f"({b})")
    relation = ("<= ({})" if is_upper else ">= -({})").format(bound.format(c=f"({c})"))
    statement = f"forall n in {start}..inf, x in [0, 1]: f(n, x) {relation}"
    if (certificate := judged(statement, [definition])) is None:
        return "unknown"
    if certificate.verdict == "refuted":
        is_right = not holds(*(Fraction(read_constant(text)) for text in certificate.counterexample.values()))
    else:
        is_right = all(holds(n, Fraction(k, 6)) for n in range(start, _DEEPEST) for k in range(7))
    if not is_right:
        raise Fault(f"{statement} with {definition} is wrongly {certificate.verdict}")
    return certificate.verdict
