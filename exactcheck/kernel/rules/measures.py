"""The laws of integrals and expectations. Every set that a formula defines is taken to be measurable."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..algebra.calculus import continuous, differentiate
from ..distributions.laws import is_valid, mean_over, probability
from ..distributions.mixtures import each_present, over_components
from ..errors import require
from ..terms.binders import at, bind, make, over_indices, substitute
from ..terms.domains import INFINITY, MINUS_INFINITY, integers, is_finite, reals, shape, support, unclipped
from ..terms.formulas import choose, compare, conjoin, implies, negate
from ..terms.graph import ONE, TRUE, ZERO, Sort, Term, call, fresh
from ..terms.measures import almost_everywhere, everywhere, integral, is_integrable, is_null
from ..terms.measures import is_jointly_integrable as jointly
from ..terms.members import member
from ..terms.tails import approach, converges, limit, tends
from ..terms.wellformed import is_only
from .majorants import is_within, norm
from .theorem import Sequent, given, is_number, rule

Law = tuple[Term, ...]  # the premises, and last the conclusion


class _Terms(NamedTuple):
    """What a law speaks of. Only u and v may hold x."""

    x: Term
    measure: Term
    u: Term
    v: Term
    a: Term

    def mean(self, body: Term) -> Term:
        return integral(self.x, self.measure, body)

    def finite(self, body: Term) -> Term:
        return is_integrable(self.x, self.measure, body)

    def almost(self, op: str, left: Term, right: Term) -> Term:
        return almost_everywhere(self.x, self.measure, compare(op, left, right))

    def gives(self, body: Term, value: Term) -> Term:
        """That the body is integrable, with this integral."""
        return conjoin(self.finite(body), compare("==", self.mean(body), value))

    def agrees(self, body: Term, finite: Term, value: Term) -> Term:
        """That the body is integrable just if `finite`, and then has this integral."""
        return conjoin(implies(self.finite(body), finite), implies(finite, self.gives(body, value)))

    def opened(self, binder: Term, op: str) -> tuple[Term, Term, Term]:
        """A new variable for a binder whose domain does not hold x, that domain, and the body at the variable."""
        require(binder.op == op and self.x.name not in binder.args[1].free, f"expected {op}(...) over a fixed domain")
        bound, domain, body = binder.args
        return (t := fresh(bound.sort, bound.args)), domain, substitute(body, {bound.name: t})

    def parts(self, op: str) -> tuple[Term, ...]:
        require(self.measure.op == op, f"expected {op} as the measure")
        return self.measure.args

    def at_ends(self, y: Term) -> list[Term]:
        """u, as x tends to each end of the interval from inside."""
        ends = zip(self.parts("interval"), (1, -1), strict=True)
        return [substitute(self.u, {self.x.name: approach(y, end, side)}) for end, side in ends]


def _is_below(op: str, lo: Term, hi: Term) -> Term:
    return TRUE if lo is MINUS_INFINITY or hi is INFINITY else compare(op, lo, hi)


# For any measure


def _sum(t: _Terms) -> Law:
    i, domain, body = t.opened(t.u, "sum")
    return bind("all", i, domain, t.finite(body)), t.gives(t.u, bind("sum", i, domain, t.mean(body)))


def _vanishing(t: _Terms) -> Law:
    return t.gives(t.u, ZERO), t.almost(">=", t.u, ZERO), is_null(t.x, t.measure, compare("!=", t.u, ZERO))


# For a law


def _constant(t: _Terms) -> Law:
    require(t.measure.op != "interval", "expected a law")
    return (t.gives(t.a, t.a),)


def _exponential_moments(t: _Terms) -> Law:
    """No law has tails heavier than normal."""
    require(t.measure.op != "interval" and t.x.name not in t.v.free, "expected a law, and a fixed bound")
    return everywhere(t.x, t.measure, is_within(t.u, call("exp", t.v + t.a * norm(t.x)))), t.finite(t.u)


def _draw(t: _Terms) -> Law:
    require(t.measure.sort == Sort.DISTRIBUTION, "expected the law of one number")
    finite = each_present(t.measure, lambda c: mean_over(c, t.x, t.u)[1])
    return (t.agrees(t.u, finite, over_components("sum", t.measure, lambda c: c.weight * mean_over(c, t.x, t.u)[0])),)


def _count(t: _Terms) -> Law:
    require(is_finite(values := support(t.measure)), "expected a law on finitely many values")
    return (t.gives(t.u, bind("sum", t.x, values, probability(t.measure, t.x) * t.u)),)


def _independence(t: _Terms) -> Law:
    """v is a product of expectations, one for each entry of x."""
    (law, n), (i, indices, factor) = t.parts("draws"), t.opened(t.v, "prod")
    s, other, body = t.opened(factor, "integral")
    require(other is law and indices is integers(ONE, unclipped(n)), "expected one factor for each draw")
    require(t.x.name not in t.v.free, "the factors must not hold the vector")
    product = bind("prod", i, indices, substitute(body, {s.name: at(t.x, i)}))
    return bind("all", i, indices, is_integrable(s, law, body)), t.gives(product, t.v)


def _redraw(t: _Terms) -> Law:
    """Drawing entry a of x again does not change its law."""
    law, n = t.parts("draws")
    s = fresh(*shape(law))
    changed = over_indices("build", n, lambda i: choose(compare("==", i, t.a), s, at(t.x, i)))
    body = substitute(t.u, {t.x.name: changed})
    is_entry = member(t.a, integers(ONE, n))
    return is_entry, t.agrees(t.u, jointly(t.x, t.measure, s, law, body), t.mean(integral(s, law, body)))


def _normal_sum(t: _Terms) -> Law:
    """A combination of independent normal draws is normal. a sums the coefficients, and v integrates a function."""
    (law, n), (i, indices, c), (s, _, body) = t.parts("draws"), t.opened(t.a, "sum"), t.opened(t.v, "integral")
    require(law.op == "normal" and indices is integers(ONE, unclipped(n)), "expected a coefficient for each draw")
    require(s.sort == Sort.REAL and not s.rank and t.x.name not in t.v.free, "expected a function of one real")
    total = make("normal", [law.args[0] * t.a, law.args[1] * bind("sum", i, indices, c**2)])
    at_sum = substitute(body, {s.name: bind("sum", i, indices, c * at(t.x, i))})
    return (t.agrees(at_sum, is_integrable(s, total, body), integral(s, total, body)),)


# For an interval


def _split(t: _Terms) -> Law:
    lo, hi = t.parts("interval")
    left, right = t._replace(measure=reals(lo, t.a)), t._replace(measure=reals(t.a, hi))
    pieces = t.agrees(t.u, conjoin(left.finite(t.u), right.finite(t.u)), left.mean(t.u) + right.mean(t.u))
    return _is_below("<=", lo, t.a), _is_below("<=", t.a, hi), pieces


def _compact(t: _Terms) -> Law:
    lo, hi = t.parts("interval")
    require(lo is not MINUS_INFINITY and hi is not INFINITY, "expected a bounded interval")
    return bind("all", t.x, reals(lo, hi, False, False), continuous(t.u, t.x)), t.finite(t.u)


def _antiderivative(t: _Terms) -> Law:
    """The fundamental theorem for u'. If u' has one sign, the converse holds by monotone convergence."""
    (slope, smooth), (first, last) = differentiate(t.u, t.x), t.at_ends(y := fresh(Sort.REAL))
    has_ends = conjoin(converges(y, first), converges(y, last))
    rise = implies(t.finite(slope), conjoin(has_ends, compare("==", t.mean(slope), limit(y, last) - limit(y, first))))
    converse = implies(conjoin(everywhere(t.x, t.measure, compare(">=", slope, 0)), has_ends), t.finite(slope))
    return _is_below("<", *t.measure.args), everywhere(t.x, t.measure, smooth), conjoin(rise, converse)


def _substitution(direction: int, t: _Terms) -> Law:
    """u maps the interval smoothly, with a slope of this sign, onto that of the integral v."""
    (slope, smooth), (s, image, body) = differentiate(t.u, t.x), t.opened(t.v, "integral")
    require(image.op == "interval" and t.x.name not in t.v.free, "expected an integral over an interval")
    y = fresh(Sort.REAL)
    onto = [tends(y, *pair) for pair in zip(t.at_ends(y), image.args[::direction], strict=True)]
    rising = everywhere(t.x, t.measure, conjoin(smooth, compare(">", direction * slope, 0)))
    pulled_back = substitute(body, {s.name: t.u}) * (direction * slope)
    return _is_below("<", *t.measure.args), rising, *onto, t.agrees(pulled_back, is_integrable(s, image, body), t.v)


MEASURE_LAWS: dict[str, Callable[[_Terms], Law]] = {
    "linearity": lambda t: (t.finite(t.u), t.finite(t.v), t.gives(t.a * t.u + t.v, t.a * t.mean(t.u) + t.mean(t.v))),
    "zero": lambda t: (t.finite(ZERO),),
    "divergence": lambda t: (negate(t.finite(t.u)), compare("==", t.mean(t.u), ZERO)),
    "no law": lambda t: (negate(is_valid(t.measure)), compare("==", t.mean(t.u), ZERO)),
    "sum": _sum,
    "equality": lambda t: (t.almost("==", t.u, t.v), t.agrees(t.u, t.finite(t.v), t.mean(t.v))),
    "positivity": lambda t: (t.almost("<=", t.u, t.v), compare("<=", ZERO, t.mean(-t.u + t.v))),
    "domination": lambda t: (t.finite(t.v), t.almost("<=", call("abs", t.u), t.v), t.finite(t.u)),
    "absolute value": lambda t: (t.finite(t.u), t.finite(call("abs", t.u))),
    "vanishing": _vanishing,
    "constant": _constant,
    "exponential moments": _exponential_moments,
    "draw": _draw,
    "count": _count,
    "independence": _independence,
    "redraw": _redraw,
    "normal sum": _normal_sum,
    "split": _split,
    "compact": _compact,
    "antiderivative": _antiderivative,
    "rising substitution": partial(_substitution, 1),
    "falling substitution": partial(_substitution, -1),
}


@rule
def measure_law(name: str, x: Term, measure: Term, u: Term, v: Term, a: Term) -> Sequent:
    """A law of integrals in x, with its premises assumed, and that the measure is valid, unless it denies that."""
    require(name in MEASURE_LAWS and is_number(u, v, a), "expected a law of integrals, and numbers")
    require(measure.op == "interval" or measure.sort in (Sort.DISTRIBUTION, Sort.LAW), "expected a measure")
    sort, sizes = shape(measure)
    require(x.op == "var" and x.sort >= sort and list(x.args) == sizes, "the variable must have the measure's shape")
    require(is_only(x, u, v) and x.name not in a.free | measure.free, "only the integrands may hold the variable")
    *premises, conclusion = MEASURE_LAWS[name](_Terms(x, measure, u, v, a))
    return Sequent(given(TRUE if name == "no law" else is_valid(measure), *premises), conclusion)
