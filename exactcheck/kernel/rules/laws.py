"""The laws of the primitive functions: each is true for all reals, with every term read as total."""

from collections.abc import Sequence
from functools import cache

from .. import limits
from ..errors import require
from ..language.elaborate import Elaborator
from ..language.syntax import parse
from ..terms.binders import substitute
from ..terms.graph import TRUE, Sort, Term, bundle, variable
from .theorem import Sequent, given, is_number, rule

VARIABLES = "xyz"
_WHOLE = "floor(y) == y"
_RULE = "floor(x) == x and floor(y) == y and 1 <= y <= x"
LAWS = {
    "trichotomy": "(x == y) == (x <= y and y <= x)",
    "abs": "abs(x) == max(x, -x)",
    "floor": "floor(x) <= x < floor(x) + 1",
    "remainder": "x % y == x - y*floor(x/y)",
    # Powers. A whole exponent takes any base, and any other gives 0 unless the base is positive.
    "reciprocal": "x^(-y) == 1/x^y",
    "power of zero": "y != 0 implies 0^y == 0",
    "power of a product": f"x > 0 or {_WHOLE} implies (x*z)^y == x^y*z^y",
    "power by exp": "x > 0 implies x^y == exp(y*log(x))",
    "size of a power": "abs(x^y) <= abs(x)^y",
    "next power": f"{_WHOLE} and y >= 0 implies x^(y + 1) == x*x^y",
    "log2": "log2(x) == log(x)/log(2)",
    "next factorial": "x >= 0 implies factorial(x + 1) == (x + 1)*factorial(x)",
    "binomial": "0 <= y <= x implies binomial(x, y) == factorial(x)/factorial(y)/factorial(x - y)",
    "binomial is symmetric": "binomial(x, y) == binomial(x, x - y)",
    "next binomial": f"{_WHOLE} and y >= 0 and floor(x) == x"
    " implies binomial(x, y + 1) == binomial(x, y)*(x - y)/(y + 1)",
    "Phi of Phi_inv": "0 < x < 1 implies Phi(Phi_inv(x)) == x",
    "Phi_inv is symmetric": "Phi_inv(x) == -Phi_inv(1 - x)",
    "half turns of cos": f"{_WHOLE} implies cos(y*pi) == (-1)^y",
    "next He": "floor(x) == x and x >= 0 implies He(x + 1, y) == y*He(x, y) - x*He(x - 1, y)",
    "size of He": "abs(He(x, y)) <= (abs(x) + abs(y))^abs(x)",
    # The x-point Gauss-Hermite rule
    "node": f"{_RULE} implies He(x, node(x, y)) == 0",
    "weight": f"{_RULE} implies weight(x, y)*(x*He(x - 1, node(x, y)))^2 == factorial(x)",
    "mirrored node": f"{_RULE} implies node(x, y) == -node(x, x + 1 - y)",
    "mirrored weight": f"{_RULE} implies weight(x, y) == weight(x, x + 1 - y)",
    "moment of a rule": f"{_WHOLE} and y >= 0 and floor(x) == x and x >= 1"
    " implies moment(gauss_hermite(x), y) == sum(weight(x, i)*node(x, i)^y for i in 1..x)",
    "correlation of a rule": "floor(x) == x and x >= 1 and 1 - ((1 - y)*z)^2 > 0 implies"
    " correlation(smooth(gauss_hermite(x), y), z) == sum(weight(x, i)*weight(x, j)*exp((1 - y)*z*(node(x, i)*node(x, j)"
    " - (1 - y)*z*(node(x, i)^2 + node(x, j)^2)/2)/(1 - ((1 - y)*z)^2)) for i in 1..x for j in 1..x)"
    "/sqrt(1 - ((1 - y)*z)^2) - 1",
}


@rule
def law(name: str, values: Sequence[Term]) -> Sequent:
    """A law with these values for x, y and z. What stands before `implies` is assumed, and an equation is read as ≡."""
    require(name in LAWS and is_number(*values), "expected a law, and numbers for its variables")
    condition, term, value = substitute(_read(name), dict(zip(VARIABLES, values, strict=False))).args
    return Sequent(given(condition), term, value)


@cache
def _read(name: str) -> Term:
    def read() -> Term:
        tree, scope = parse(LAWS[name], "term"), {each: variable(each, Sort.REAL) for each in VARIABLES}
        *conditions, body = tree.children if tree.data == "implies" else [tree]
        sides = body.children[::2] if body.data == "comparison" and body.children[1::2] == ["=="] else [body]
        terms = [Elaborator().value(each, scope).term for each in (*conditions, *sides)]
        return bundle(*[TRUE][len(conditions) :], *terms, *[TRUE][len(sides) - 1 :])

    return limits.measured(read)[0]
