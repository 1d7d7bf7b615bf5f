"""The classical facts, which a proof may assume. They are trusted, and no file can add to them."""

from functools import cache

from . import limits
from .language.statement import Statement
from .terms.binders import bind
from .terms.formulas import implies
from .terms.graph import Term

FACTS = {
    # Stirling's series envelops its sum: the error has the sign of the first term left out, and is smaller.
    "stirling series": "forall n in 1..inf: "
    "0 < 360*n^3*(n*log(n) - n + log(2*pi*n)/2 + 1/(12*n) - log(factorial(n))) < 1",
    # binomial(n, k) is the product of (n - i)/(k - i) over i < k, and n/k <= (n - i)/(k - i) <= n/(k - i).
    "binomial below": "forall n in 1..inf, k in 1..n: binomial(n, k)/(n/k)^k >= 1",
    "binomial above": "forall n in 1..inf, k in 1..n: 0 < binomial(n, k)*factorial(k)/n^k <= 1",
    # The Chernoff bound Phi(-t) < exp(-t^2/2), inverted.
    "normal quantile": "forall p in (0, 1/2]: 0 <= -Phi_inv(p)/sqrt(-2*log(p)) < 1",
}


@cache
def fact_formula(name: str) -> Term:
    """The fact as one closed formula."""

    def read() -> Term:
        statement = Statement(FACTS[name], {})
        formula = implies(statement.where.term, statement.body.holds)
        for binder in reversed(statement.binders):
            formula = bind("all", binder.term, binder.domain.term, formula)
        return formula

    return limits.measured(read)[0]
