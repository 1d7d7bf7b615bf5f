"""Each law of limits on examples. sympy judges the premises and the conclusion, as the formulas that the rule gives."""

from functools import cache

import pytest
import sympy
from sympy import AccumBounds, oo
from total_values import SCOPE, term

from exactcheck.derived.analysis.limit_laws import LIMIT_LAWS, limit_law
from exactcheck.kernel import INFINITY, MINUS_INFINITY, ZERO, Rejected, call, limits, substitute, tends

Y, SYMBOL = SCOPE["y"], sympy.Symbol("y", positive=True)
_FUNCTIONS = {
    **{op: getattr(sympy, op) for op in ("exp", "log", "sin", "cos", "atan")},
    "add": sympy.Add,
    "mul": sympy.Mul,
    "pow": sympy.Pow,
    "abs": sympy.Abs,
    "floor": lambda x: x,  # each example does along the integers what it does along the reals
    "pi": lambda: sympy.pi,
    "Phi": lambda x: sympy.erfc(-x / sympy.sqrt(2)) / 2,
}


def symbolic(part):
    if part.op in ("number", "var"):
        return sympy.Rational(str(part.data)) if part.op == "number" else {"y": SYMBOL}[part.name]
    if part.op == "limit":
        found = limit_of(substitute(part.args[2], {part.args[0].name: Y}))
        return found if found.is_finite and not isinstance(found, AccumBounds) else sympy.Integer(0)
    return _FUNCTIONS[part.op](*map(symbolic, part.args))


@cache
def limit_of(part):
    return sympy.limit(symbolic(part), SYMBOL, oo)


def holds(formula):
    """For `tends`, `eventually`, and comparisons that do not hold y or are settled for all large y."""
    op, args = formula.op, formula.args
    if op in ("true", "and", "false", "or"):
        return (all if op in ("true", "and") else any)(map(holds, args))
    if op == "all" and args[2].args[2].op == "any":  # Cauchy's criterion: the oscillation tends to 0
        (gap,) = at_large_y(args[2].args[2]).args[0].args
        found = limit_of(substitute(gap, {args[2].args[0].name: ZERO}))
        return bool(found.is_finite) and not isinstance(found, AccumBounds)
    if op == "any":
        return holds(at_large_y(formula))
    if op == "all":
        small, large = at_large_y(args[2]).args
        is_finite = large is args[0]
        inner = small.args[0] if is_finite and small.op == "abs" else small if is_finite else large
        assert formula is tends(Y, inner, ZERO if is_finite else INFINITY) or not inner.free
        return limit_of(inner) == (0 if is_finite else oo)
    gap = sympy.simplify(symbolic(args[1] - args[0]))
    if gap == 0 or op == "==":
        return gap == 0 and op in ("==", "<=")
    late = limit_of(args[1] - args[0])
    late = sympy.limit(1 / gap, SYMBOL, oo) if late == 0 else late
    least, most = (late.min, late.max) if isinstance(late, AccumBounds) else (late, late)
    return bool(least > 0 or (op == "!=" and most < 0))


def at_large_y(formula):
    if (every := formula.args[2]).op == "true":
        return every
    assert (formula.op, every.op) == ("any", "all") and every.args[1].args == (formula.args[0], INFINITY)
    return substitute(every.args[2], {every.args[0].name: Y})


def applied(name, fields):
    given = dict(each.split("=") for each in fields.split("; ") if each)
    infinite = {"inf": INFINITY, "-inf": MINUS_INFINITY}
    return limit_law(name, Y, *(infinite.get(text) or term(text) for text in (given.get(x, "0") for x in "uvab")))


# For each law: examples that meet its premises. Then examples with a false conclusion, of which a premise must fail.
EXAMPLES = {
    "constant": (["a=pi"], []),
    "variable": ([""], []),
    "equal": (["u=1/y; v=y/y^2", "u=-y; v=1 - (y + 1); a=-inf"], ["u=1/y; v=1 + 1/y", "u=y; v=y"]),
    "value": (["u=atan(y); a=pi/2; b=pi - pi/2"], ["u=1/y; b=1", "u=y; a=1; b=1"]),
    "sum": (["u=2 + 1/y; v=atan(y); a=2; b=pi/2"], ["u=y; v=1/y", "u=1/y; v=1"]),
    "product": (["u=2 + 1/y; v=atan(y); a=2; b=pi/2"], ["u=y; v=1/y; a=1", "u=1/y; v=y; b=1"]),
    "continuous": (["u=1 + 1/y; v=log(y); a=1", "u=1/y; v=cos(y)"], ["u=1/y; v=log(y)", "u=1/y; v=1/y", "u=y; v=y"]),
    "at infinity": (
        [f"u={op}({y}); a={end}" for op in ("exp", "atan", "Phi") for y, end in (("y", "inf"), ("-y", "-inf"))]
        + ["u=log(y^2); a=inf", "u=(y + 1)^(1/3)", "u=y^-2"],
        ["u=exp(-y); a=inf", "u=atan(y); a=-inf", "u=(1/y)^2", "u=(2 + 1/y)^-1"],
    ),
    "equivalent": (
        ["u=sin(2/y); v=y; a=2; b=1", "u=log(1 + 1/y); v=y^3; a=inf; b=2", "u=atan(3/y); v=1/y; a=1/3; b=-1"],
        ["u=atan(1 + 1/y); v=1; a=1; b=1", "u=sin(1/y); v=y; a=2; b=1"],
    ),
    "growth": (
        ["u=exp(y)/y; v=y - 1; b=1", "u=sqrt(y); v=1/2; b=1/4"],
        ["u=-y; v=1; b=1/2", "u=1 - 1/y; v=1/(y - 1); b=0", "u=1/y; v=-1; b=1", "u=1/y; v=2; b=1"],
    ),
    "vanishing": (["u=1/y; v=-atan(y); b=2"], ["u=1/y; v=-y; b=2", "u=1; v=1; b=2"]),
    "infinite sum": (["u=y; v=sin(y); b=-2"], ["u=y; v=-y; b=-2", "u=1; v=1"]),
    "infinite product": (["u=y; v=atan(y); b=1"], ["u=y; v=1/y; b=0", "u=y; v=1/y; b=1", "u=1; v=2; b=1"]),
    "above": (["u=1 - 1/y; a=1; b=1/2", "u=y; a=inf; b=9"], ["u=1 - 1/y; a=1; b=1", "u=-y; a=-inf", "u=-1/y; a=1"]),
    "at most": (["u=1 - 1/y; a=1; b=1"], ["u=1 + 1/y; a=1; b=0", "u=-1/y; a=1; b=0"]),
    "limit": (["u=atan(y); a=pi/2"], ["u=1/y; a=1", "u=y; a=1"]),
    "composition": (["u=atan(y); v=y^2; a=pi/2", "u=log(y); v=exp(y); a=inf"], ["u=1/y; v=2", "u=1/y; v=y; a=1"]),
    "cauchy": (["u=atan(y)"], ["u=log(y)", "u=sin(y)"]),
    "atan": ([""], []),
    "Phi": ([""], []),
    "comparison": (["u=1/y; v=-2/y"], ["u=log(y); v=y", "u=log(y); v=-1/y", "u=-log(y); v=-1/y"]),
}


@pytest.fixture(autouse=True)
def budget():
    with limits.budget():
        yield


@pytest.mark.parametrize("name", LIMIT_LAWS)
def test_the_conclusion_holds_where_the_premises_do(name):
    for fields in EXAMPLES[name][0]:
        theorem = applied(name, fields)
        assert all(map(holds, theorem.hypotheses)) and holds(theorem.formula), fields


@pytest.mark.parametrize(("name", "fields"), [(name, each) for name, (_, wrong) in EXAMPLES.items() for each in wrong])
def test_a_false_conclusion_has_a_false_premise(name, fields):
    theorem = applied(name, fields)
    assert not holds(theorem.formula) and not all(map(holds, theorem.hypotheses))


@pytest.mark.parametrize(
    ("message", "name", "fields"),
    [
        ("at an infinity", "at infinity", "u=exp(1/y)"),
        ("exponent must be a number", "at infinity", "u=y^pi"),
        ("a fixed power", "equivalent", "u=cos(1/y); v=y; a=1; b=1"),
        ("a fixed power", "equivalent", "u=sin(1/y); v=y; b=x"),
        ("must not hold its variable", "constant", "a=y"),
    ],
)
def test_a_derived_law_is_refused_where_it_does_not_apply(message, name, fields):
    with pytest.raises(Rejected, match=message):
        applied(name, fields)


def test_a_power_at_infinity_needs_an_exponent_with_a_sign():
    with pytest.raises(Rejected, match="other than 0"):
        limit_law("at infinity", Y, call("pow", Y, ZERO))


def test_a_double_negation_may_group_its_factors_otherwise():
    theorem = applied("at infinity", "u=exp(-y*log(y)); a=-inf")
    assert theorem.formula is tends(Y, term("exp(-y*log(y))"), ZERO)
