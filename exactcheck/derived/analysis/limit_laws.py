"""The laws of limits: the kernel's, and those that are derived from them. Each assumes its premises."""

from collections.abc import Callable

from ... import kernel
from ...kernel import ZERO, Term, Theorem, require
from .tails import algebra, equivalents, infinity, rates, sequences
from .tails.epsilon import Terms, cited

_DERIVED: dict[str, Callable[[Terms], Theorem]] = {
    "constant": lambda t: algebra.constant(t.c),
    "variable": lambda _: infinity.of_variable(),
    "value": algebra.value,
    "above": algebra.above,
    "at most": algebra.at_most,
    "infinite sum": algebra.infinite_sum,
    "infinite product": algebra.infinite_product,
    "vanishing": algebra.vanishing,
    "at infinity": infinity.at_infinity,
    "growth": rates.growth,
    "equivalent": equivalents.equivalent,
    "comparison": sequences.comparison,
}
LIMIT_LAWS = (*kernel.LIMIT_LAWS, *_DERIVED)


def limit_law(name: str, y: Term, u: Term = ZERO, v: Term = ZERO, c: Term = ZERO, b: Term = ZERO) -> Theorem:
    """Only u and v may hold y. The limit c may be infinite."""
    if name not in _DERIVED:
        return cited(name, y, u, v, c, b)
    require(y.name not in c.free | b.free, "a limit must not hold its variable")
    return _DERIVED[name](Terms(y, u, v, c, b))
