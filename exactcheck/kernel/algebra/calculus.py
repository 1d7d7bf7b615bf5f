"""Derivatives, and the conditions under which they are derivatives."""

from collections.abc import Callable

from .. import limits
from ..errors import Rejected
from ..terms.binders import at, bind, rebuild, substitute
from ..terms.domains import MINUS_INFINITY, reals
from ..terms.formulas import choose, compare, conjoin, disjoin, implies, is_integer, negate
from ..terms.graph import FALSE, ONE, PI, TRUE, ZERO, Sort, Term, add, call, fresh, mul, number
from ..terms.members import member
from .ring import multiplied_out


class NotSmooth(Rejected):
    """The term holds a function of the variable that has kinks or jumps, or whose derivative is not in the table."""


def normal_density(t: Term) -> Term:
    return call("exp", -(t**2) / 2) / (2 * PI) ** (ONE / 2)


# For each function of one argument: its derivative, and its domain, an open set on which it is smooth.
ELEMENTARY: dict[str, tuple[Callable[[Term], Term], Callable[[Term], Term]]] = {
    "exp": (lambda x: call("exp", x), lambda x: TRUE),
    "log": (lambda x: 1 / x, lambda x: compare(">", x, 0)),
    "log2": (lambda x: 1 / (x * call("log", number(2))), lambda x: compare(">", x, 0)),
    "sin": (lambda x: call("cos", x), lambda x: TRUE),
    "cos": (lambda x: -call("sin", x), lambda x: TRUE),
    "atan": (lambda x: 1 / (1 + x**2), lambda x: TRUE),
    "Phi": (normal_density, lambda x: TRUE),
    "Phi_inv": (lambda p: 1 / normal_density(call("Phi_inv", p)), lambda p: member(p, reals(ZERO, ONE))),
}


def differentiate(term: Term, x: Term, order: int = 1) -> tuple[Term, Term]:
    """A derivative in a real variable, and a condition: where it holds, the term is smooth and has that derivative.

    Smooth is infinitely differentiable near the point, so the condition of the first derivative serves for them all.
    """
    term, smooth = _first_derivative(term, x) if order else (term, TRUE)
    for _ in range(order - 1):  # multiplied out, or the product rule would double the size each time
        term, _smooth = _first_derivative(multiplied_out(term), x)
    return term, smooth


def continuous(term: Term, x: Term) -> Term:
    """A condition under which the term is continuous in x near the point."""
    if term.op in ("add", "mul", "abs", "min", "max"):
        return conjoin(*(continuous(arg, x) for arg in term.args))
    return differentiate(term, x)[1] if x.name in term.free else TRUE


@limits.remembered
def _first_derivative(term: Term, x: Term) -> tuple[Term, Term]:
    if x.sort != Sort.REAL:  # terms in an integer variable have been simplified as such
        raise NotSmooth("a derivative is taken in a real variable")
    if term is x or x.name not in term.free:
        return ONE if term is x else ZERO, TRUE
    op, args = term.op, term.args
    limits.spend(20 + len(args) ** 2 * (op == "mul"))
    fixed = {"if": args[:1], "sum": args[1:2], "He": args[:1], "at": args[1:]}.get(op, ())
    if any(x.name in arg.free for arg in fixed):
        raise NotSmooth("the term has no derivative, since it may jump")
    if op == "if":
        (then, smooth_then), (otherwise, smooth_otherwise) = [_first_derivative(arg, x) for arg in args[1:]]
        smooth = conjoin(implies(args[0], smooth_then), implies(negate(args[0]), smooth_otherwise))
        return choose(args[0], then, otherwise), smooth
    if op == "at" and args[0].op == "list":  # only the entry that is read need be smooth
        slopes, conditions = zip(*[_first_derivative(entry, x) for entry in args[0].args], strict=True)
        chosen = (implies(compare("==", args[1], k), each) for k, each in enumerate(conditions, 1))
        return at(rebuild(args[0], slopes), args[1]), conjoin(*chosen)
    if op == "sum":
        slope, smooth = _first_derivative(args[2], x)
        return bind("sum", *args[:2], slope), bind("all", *args[:2], smooth)
    if op == "integral" and args[1].op == "interval" and args[1].args[1] is x:
        return _of_upper_end(args[0], args[1].args[0], args[2], x)
    if op not in (*ELEMENTARY, "add", "mul", "pow", "He"):
        raise NotSmooth("the term has no derivative in the table")
    slopes, conditions = zip(*[_first_derivative(arg, x) for arg in args], strict=True)
    slope, smooth = _chain_rule(term, slopes, x)
    return slope, conjoin(*conditions, smooth)


def _of_upper_end(t: Term, lo: Term, body: Term, x: Term) -> tuple[Term, Term]:
    """The fundamental theorem, for an integral from lo up to x of a body that is smooth all the way."""
    if lo is MINUS_INFINITY or x.name in lo.free | (body.free - {t.name}):
        raise NotSmooth("the integral has no derivative by its upper end")
    body = substitute(body, {t.name: (s := fresh(Sort.REAL))})
    smooth = bind("all", s, reals(lo, x, False, False), _first_derivative(body, s)[1])
    return substitute(body, {s.name: x}), conjoin(compare("<", lo, x), smooth)


def _chain_rule(term: Term, slopes: tuple[Term, ...], x: Term) -> tuple[Term, Term]:
    args = term.args
    match term.op:
        case "add":
            return rebuild(term, slopes), TRUE
        case "mul":
            return add(*(mul(*args[:i], slope, *args[i + 1 :]) for i, slope in enumerate(slopes))), TRUE
        case "He":
            return args[0] * call("He", args[0] - 1, args[1]) * slopes[1], TRUE
        case "pow":
            base, exponent = args
            slope = exponent * base ** (exponent - 1) * slopes[0] + term * call("log", base) * slopes[1]
            whole = FALSE if x.name in exponent.free else is_integer(exponent)
            no_pole = disjoin(compare(">=", exponent, 0), compare("!=", base, 0))
            return slope, no_pole if whole is TRUE else disjoin(compare(">", base, 0), conjoin(whole, no_pole))
    derivative, smooth = ELEMENTARY[term.op]
    return derivative(args[0]) * slopes[0], smooth(args[0])
