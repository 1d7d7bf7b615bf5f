"""Each condition of each primitive rule. Where it is switched off, the rule must be seen to give a false sequent."""

import re
import sys
from fractions import Fraction

import pytest
from total_values import SCOPE, is_true

from exactcheck import kernel as k
from exactcheck.derived.analysis.centred_form import centred_form
from exactcheck.kernel import FALSE, ONE, TRUE, ZERO, Rejected, Sort, Statement, Theorem, limits
from exactcheck.kernel.rules.lemmas import closing
from exactcheck.kernel.terms.graph import node

X, Y, N = SCOPE["x"], SCOPE["y"], SCOPE["n"]
WHOLE_X = k.variable("x", Sort.INT)  # another variable with the name x
V = k.variable("v", Sort.REAL, [k.number(2)])
BITS = k.integers(ZERO, ONE)


def t(text, **more):
    return k.read_term(text, SCOPE | {"v": V, "whole_x": WHOLE_X} | more).term


def assume(text):
    return k.assume(t(text))


def clash(*bounds):
    return k.enclose(FALSE, [t(each) for each in bounds], 64)


def centred(comparison, variables, centres, *bounds):
    return centred_form(t(comparison), variables, [t(each) for each in centres], [t(each) for each in bounds], 64)


def limit(name, u="0", v="0", a="0", b="0", infinite=0, y=Y):
    return k.limit_law(name, y, t(u), t(v), t(a), t(b), infinite)


def lemma(text, theorems, *values):
    return k.lemma(Statement(text, {}), theorems, [t(each) for each in values])


def capturing():
    whole = t("sum(i for i in 1..2)")
    return k.congruence(whole, [k.equation(k.assume(k.compare("==", whole.args[0], ZERO)))])


def escaping():
    claim = t("any(i == 1 for i in 0..1)")
    return k.obtain(claim, "n", clash("n == 1", "n <= 0"))


# A condition's message; a step that meets every other condition; and a point at which its sequent is false.
UNSOUND = [
    ("must assert a formula", lambda: k.cut(assume("x > 0"), [k.congruence(t("x > 0"), [])]), "x=0"),
    ("no contradiction", lambda: k.deny(t("x > 0"), assume("x > 0")), "x=1"),
    ("no contradiction", lambda: k.deny(t("x > 0"), k.congruence(FALSE, [])), "x=1"),
    ("middle terms differ", lambda: k.transitive(k.congruence(X, []), k.congruence(Y, [])), "x=0 y=1"),
    ("no equation", lambda: k.equation(assume("x < y")), "x=0 y=1"),
    ("speaks of a bound variable", capturing, "_1=0"),
    ("sort must stay", lambda: k.instantiate(k.enclose(t("n >= 1"), [t("n > 0")], 64), [N], [t("1/2")]), ""),
    (
        "sort must stay",
        lambda: k.instantiate(k.enclose(t("whole_x >= 1"), [t("whole_x > 0")], 64), [X], [t("1/2")]),
        "",
    ),
    ("two sides do not multiply", lambda: k.identity(t("(x + 1)^2"), t("x^2 + 1"), []), "x=1"),
    ("two sides do not multiply", lambda: k.identity(t("x/x"), ONE, [t("x >= 0")]), "x=0"),
    ("two sides do not multiply", lambda: k.identity(t("sqrt(x)^2"), X, [t("x != 0")]), "x=-1"),
    ("two sides do not multiply", lambda: k.identity(t("sqrt(x^2)"), X, [t("x <= 0")]), "x=-1"),
    ("two like comparisons", lambda: k.rearrange(t("x < 0"), t("x <= 0"), ONE, []), "x=0"),
    ("wrong sign", lambda: k.rearrange(t("x < 0"), t("-x < 0"), k.MINUS_ONE, []), "x=1"),
    ("wrong sign", lambda: k.rearrange(t("x + x == 2*x"), t("y == 0"), ZERO, []), "x=0 y=1"),
    ("comparisons do not multiply", lambda: k.rearrange(t("x < 1"), t("x < 0"), ONE, []), "x=0"),
    ("a factor is", lambda: k.combine([[t("x != 0")]]), "x=1"),
    ("a factor is", lambda: k.combine([[t("x == 0")]]), "x=0"),
    ("interval arithmetic", lambda: k.enclose(t("x > 0"), [t("x >= 0")], 64), "x=0"),
    ("interval arithmetic", lambda: k.enclose(t("x*y <= 1"), [t("x <= 1"), t("y <= 1")], 64), "x=-2 y=-2"),
    ("a bound is a comparison", lambda: k.enclose(t("x <= 0"), [t("x != 0")], 64), "x=1"),
    ("runs through them all", lambda: k.enclose(t("v[2] <= 0"), [t("all(v[i] <= 0 for i in 1..1)")], 64), "v=0,1"),
    ("indices in turn", lambda: k.enclose(t("v[2] <= 0"), [t("all(v[1] <= 0 for i in 1..2)")], 64), "v=0,1"),
    ("does not show it", lambda: k.enclose(t("x > 0"), [], 64), "x=0"),
    ("expected variables", lambda: k.enumeration(t("x + whole_x != 2*x"), [X], [BITS], [], 64), None),
    ("expected all\\(...\\)", lambda: k.instance(t("any(i > 0 for i in 0..1)"), N), "n=0"),
    ("expected any", lambda: k.obtain(t("any(i > 0 for i in 0..1)"), "n", assume("n > 0")), "n=0"),
    ("assumed of the witness", escaping, "n=0"),
    ("a sum or a product over", lambda: k.recursion(t("sum(i for i in {5, 2})")), ""),
    ("a maximum or a minimum", lambda: k.extremum(t("x + y")), "x=1 y=1"),
    ("ends must not hold", lambda: k.mean_value(t("x^2"), X, X, X + 1), None),
    ("interval arithmetic does not", lambda: centred("x^2 < 1", [X], ["0"], "0 <= x", "x <= 1"), "x=1"),
    ("expected a vector", lambda: k.by_entries(node("at", (t("[i for i in 1..1]"), N), Sort.INT)), None),  # |n| <= 1
    ("must not hold its variable", lambda: limit("limit", u="y", a="y"), None),
    ("is no contradiction", lambda: lemma("forall x in reals: x > 0", [assume("x <= 0")], "x"), "x=0"),
    ("assumes more", lambda: closing([k.Obligation(t("x <= 0"))], [clash("x <= 0", "x >= 1")]), None),
]

# Steps that make no sense.
SENSELESS = [
    ("function of a real variable", lambda: k.intermediate_value(t("2*n - 1"), N, ZERO, ONE)),
    ("has no derivative", lambda: k.intermediate_value(t("floor(x) - 1/2"), X, ZERO, ONE)),
    ("a call of a recursive function", lambda: k.fixed_point(X + 1)),
    ("a sum or a product over", lambda: k.recursion(t("max(i for i in 1..n)"))),
    ("function of a real variable", lambda: k.mean_value(t("x + whole_x"), X, ZERO, ONE)),
    ("wrong sort or shape", lambda: k.instance(k.bind("all", N, BITS, t("n >= 0")), t("[1]"))),
    ("expected any", lambda: k.obtain(t("all(i > 5 for i in 1..n)"), "m", k.assume(FALSE))),
    ("for m in a..b", lambda: k.induction(t("all(i < 5 for i in {0, 2, 7})"))),
    ("interval arithmetic does not", lambda: centred("log(x) > -9", [X], ["0"], "x == 1e-9")),
    ("interval arithmetic does not", lambda: centred("atan(1/x) > -9/10", [X], ["1"], "-1 <= x", "x <= 1")),
    ("must not hold its variable", lambda: limit("atan", y=N)),
    ("hypothesis is a formula", lambda: k.assume(X)),
    ("takes the place of a variable", lambda: k.instantiate(assume("x > 0"), [X + 1], [ONE])),
    ("takes the place of a variable", lambda: k.instantiate(assume("x > 0"), [X], [TRUE])),
    ("takes the place of a variable", lambda: k.instantiate(assume("v[1] > 0"), [V], [t("[1, 2, 3]")])),
    ("two sides do not multiply", lambda: k.identity(V, V, [])),
    ("two like comparisons", lambda: k.rearrange(t("x*y < 0"), t("x < 0"), Y, [])),
    ("a factor is", lambda: k.combine([[k.MINUS_ONE]])),
    ("a factor is", lambda: k.combine([[ZERO]])),
    ("differ in kind", lambda: k.enclose(ONE, [t("x < 0"), t("x > 0")], 64)),
    ("with a closed term", lambda: k.enclose(t("v[1] <= 0"), [t("all(v[i] <= x for i in 1..2)")], 64)),
    ("expected variables", lambda: k.enumeration(t("n > 5"), [N, N], [BITS, BITS], [], 64)),
    ("listed is closed", lambda: k.enumeration(t("n > 5"), [N], [k.domains.finite_set(X, ONE)], [], 64)),
    ("finitely many", lambda: k.enumeration(t("n > 5"), [N], [k.domains.all_of(Sort.INT)], [], 64)),
    ("shape of its domain", lambda: k.enumeration(t("v[1] > 5"), [V], [BITS], [], 64)),
    ("neither false nor listed", lambda: k.enumeration(t("n > 0"), [N], [BITS], [], 64)),
    ("neither false nor listed", lambda: k.enumeration(t("n > x"), [N], [BITS], [t("1 > x")], 64)),
    ("wrong sort or shape", lambda: k.instance(t("all(i > 0 for i in 0..1)"), X)),
    ("only a variable", lambda: k.instance(t("all(w[3] == 0 for w in {0, 1}^2)"), t("[1 for i in 1..2]"))),
    ("two ends", lambda: k.induction(k.bind("all", N, k.integers(k.MINUS_INFINITY, ZERO), t("n > 0")))),
    ("two ends", lambda: k.induction(k.bind("all", N, k.integers(ZERO, k.INFINITY), t("n > 0")))),
    ("a comprehension, a determinant", lambda: k.unfold(t("He(n, x)"))),
    ("a comprehension, a determinant", lambda: k.unfold(t("[i for i in 1..2]"))),
    ("a vector or a matrix", lambda: k.tabulate(X)),
    ("function of a real variable", lambda: k.mean_value(t("n^2"), N, ZERO, ONE)),
    ("has no derivative", lambda: k.mean_value(t("abs(x)"), X, k.MINUS_ONE, ONE)),
    ("expected a comparison", lambda: centred("x > 0 or x < 0", [X], ["1"])),
    ("expected variables", lambda: centred("x + whole_x < 9", [X], ["0"], "x == 0")),
    ("stands twice", lambda: centred("x < 1", [X, X], ["0", "0"], "x == 0")),
    ("expected a law,", lambda: k.law("everything", [])),
    ("expected a law,", lambda: k.law("abs", [TRUE])),
    ("an entry, opnorm or det", lambda: k.by_entries(t("x + 1"))),
    ("expected a comprehension", lambda: k.by_members(t("all(i > x for i in 0..n)"), X)),
    ("expected a comprehension", lambda: k.by_members(t("integral(1 for s in (0, 2))"), ONE)),
    ("a law of limits", lambda: limit("everything")),
    ("a law of limits", lambda: limit("sum", u="v")),
    ("needs a value", lambda: lemma("eventually n: n > 0", [clash("n <= 0", "1 <= n")], "1")),
    ("needs a value", lambda: lemma("forall n in 1..inf: n > 0", [clash("n <= 0", "1 <= n")])),
    ("wrong shape", lambda: lemma("forall n in 1..inf: n > 0", [clash("n <= 0", "1 <= n")], "v")),
    ("expected 2 theorems", lambda: lemma("forall x in reals where 1/x > 0: x > 0", [k.assume(FALSE)], "x")),
]


@pytest.fixture(autouse=True)
def budget():
    with limits.budget():
        yield


@pytest.mark.parametrize(("message", "step"), [case[:2] for case in UNSOUND] + SENSELESS)
def test_the_step_is_refused(message, step):
    with pytest.raises(Rejected, match=message):
        step()


@pytest.mark.parametrize(("message", "step", "point"), UNSOUND)
def test_only_that_condition_stands_in_the_way(monkeypatch, message, step, point):
    """With no point, the sequent speaks of all reals or of two variables with one name, and is not evaluated."""
    require = k.require
    for name, module in list(sys.modules.items()):
        if name.startswith("exactcheck.kernel.") and hasattr(module, "require"):
            monkeypatch.setattr(module, "require", lambda holds, why: re.search(message, why) or require(holds, why))
    theorem = step()
    if point is not None:
        pairs = (each.split("=") for each in point.split())
        values = [(x, tuple(map(Fraction, text.split(","))) if x == "v" else Fraction(text)) for x, text in pairs]
        assert not is_true(theorem, tuple(values))


def test_evaluation_knows_no_ties():
    formula = t("exp(1)*exp(1) == exp(2)")
    for step in (lambda: k.enclose(formula, [], 4096), lambda: k.enumeration(k.negate(formula), [N], [BITS], [], 4096)):
        with pytest.raises(Rejected):
            step()


def test_only_a_rule_makes_a_theorem_and_nothing_changes_one():
    with pytest.raises(TypeError):
        Theorem()
    with pytest.raises(TypeError):
        assume("x > 0").hypotheses = frozenset()


def binder(op, bound, domain, *parts):
    return node(op, (bound, domain, *parts), parts[0].sort, rank=int(op == "build"))


ILL_FORMED = {
    "an unknown function": lambda: node("zeta", (X,), Sort.REAL),
    "too many args": lambda: node("exp", (X, X), Sort.REAL),
    "too few args": lambda: node("binomial", (X,), Sort.REAL),
    "a formula in a sum": lambda: k.add(X, TRUE),
    "a number in a conjunction": lambda: k.conjoin(t("x > 0"), X),
    "a vector in a comparison": lambda: k.compare("<", V, X),
    "infinity as a number": lambda: X + k.INFINITY,
    "infinity at the wrong end": lambda: k.bind("all", X, k.reals(k.INFINITY, ZERO), t("x > 0")),
    "a number as a condition": lambda: k.choose(X, X, Y),
    "branches of two kinds": lambda: k.choose(t("x > 0"), X, t("y > 0")),
    "rows of two ranks": lambda: k.vector(V, k.vector(V)),
    "a list of formulas": lambda: k.vector(t("x > 0")),
    "an entry of a number": lambda: node("at", (X, N), Sort.REAL),
    "a real index": lambda: node("at", (V, X), Sort.REAL),
    "a range with a real end": lambda: k.bind("sum", N, node("range", (ZERO, X), Sort.DOMAIN), N),
    "a variable that is a formula": lambda: k.variable("p", Sort.BOOL),
    "a distribution plus a number": lambda: k.read_term("atom(0)", {}, "distribution").term + 1,
    "an integer that runs over the reals": lambda: binder("all", N, k.reals(), t("n > 0")),
    "a number that runs over vectors": lambda: binder("all", N, k.domains.vectors(BITS, ONE), t("n > 0")),
    "a vector of another size": lambda: binder("all", V, k.domains.vectors(BITS, ONE), t("v[2] > 0")),
    "a bound name with two sorts": lambda: binder("all", X, k.reals(), t("whole_x > x")),
    "a bound name in its own domain": lambda: binder("sum", N, k.integers(ZERO, N), N),
    "a bound name in a vector's size": lambda: binder("all", N, BITS, t("w[1] > 0", w=k.variable("w", Sort.REAL, [N]))),
    "a sum over an interval": lambda: k.bind("sum", X, k.reals(ZERO, ONE), X),
    "an endless sum": lambda: k.bind("sum", N, k.integers(ZERO, k.INFINITY), N),
    "a sum over real vectors": lambda: k.bind("sum", V, k.domains.vectors(k.reals(), k.number(2)), t("v[1]")),
    "a sum of formulas": lambda: binder("sum", N, BITS, t("n > 0")),
    "a maximum with no filter": lambda: binder("greatest", N, BITS, N),
    "a vector that starts at 0": lambda: binder("build", N, BITS, N),
}


@pytest.mark.parametrize("name", ILL_FORMED)
def test_no_rule_takes_an_ill_formed_term(name):
    term = ILL_FORMED[name]()
    with pytest.raises(Rejected):
        k.congruence(term, [])


def test_a_witness_cannot_take_the_name_of_a_fresh_variable():
    """Or the inner binder, when it is renamed, would capture it and fold to false."""
    claim, coming = t("any(any(i < j for j in 0..1) for i in 0..1)"), int(k.fresh(Sort.INT).name[2:]) + 1
    with limits.budget(), pytest.raises(Rejected, match="the kernel's own"):
        k.obtain(claim, f"_v{coming}", k.assume(FALSE))


def test_a_rule_takes_no_iterator():
    """It would be spent by the time that its members are assumed."""
    with limits.budget(), pytest.raises(Rejected, match="no iterator"):
        k.identity(X / X, ONE, iter([k.compare("!=", X, 0)]))
