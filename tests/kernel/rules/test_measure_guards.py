"""What the laws of measures must reject, and the premises without which they would be false."""

import pytest

from exactcheck import kernel as k
from exactcheck.derived.measures.laws import measure_law

X, N = k.variable("x", k.Sort.REAL), k.variable("n", k.Sort.INT)
V = k.variable("v", k.Sort.REAL, [N])
SCOPE = {"x": X, "n": N, "v": V, "a": k.variable("a", k.Sort.REAL)}
G = "normal(0, var=1)"


@pytest.fixture(autouse=True)
def budget():
    with k.budget():
        yield


def term(text):
    return k.read_term(text, SCOPE, "number or formula or distribution or law of vectors").term


def cited(name, measure, u="0", v="0", a="0"):
    measure = k.reals(*map(k.number, measure)) if isinstance(measure, tuple) else term(measure)
    return measure_law(name, V if measure.op == "draws" else X, measure, term(u), term(v), term(a))


@pytest.mark.parametrize(
    "body",
    [
        "1/x",
        "log(x)",
        "exp(x^2)",
        "exp(x*abs(x))",
        "exp(exp(x))",
        "exp(x)*exp(x^2)",
        "x^n*(1/x)",
        "x^x",
        "2^(x^2)",
        "factorial(floor(x))",
        "sum(x^i for i in -1..1)",
        "sum(1 for i in 1..floor(exp(x^2)))",
        "exp(prod(x for i in 1..n))",
        "exp(He(n, x))",
        "E(exp(z) for z ~ normal(0, var=x^2))",
        "E(exp(z) for z ~ normal(x^2, var=1))",
        f"E(exp(x*z) for z ~ {G})",
        "integral(1 for t in (0, exp(x^2)))",
        "exp(max(x, exp(x)^(1e-400)))",
        "exp(x^(1e400)*exp(x))",
    ],
)
def test_growth_that_may_be_too_fast_is_rejected(body):
    with pytest.raises(k.Rejected):
        cited("moderate growth", G, body)


@pytest.mark.parametrize(
    ("law", "fields"),
    [
        ("constant", {"measure": (0, 2), "a": "1"}),
        ("constant", {"measure": G, "a": "x"}),
        ("moderate growth", {"measure": (), "u": "1"}),
        ("exponential moments", {"measure": (), "u": "1"}),
        ("exponential moments", {"measure": G, "u": "exp(x^2)", "v": "x^2"}),
        ("linearity", {"measure": G, "u": "x", "a": "x"}),
        ("linearity", {"measure": "normal(x, var=1)", "u": "x"}),
        ("sum", {"measure": G, "u": "sum(i for i in 1..floor(x))"}),
        ("count", {"measure": G, "u": "x"}),
        ("draw", {"measure": f"{G}^n", "u": "v[1]"}),
        ("independence", {"measure": f"{G}^n", "v": f"prod(E(z for z ~ {G}) for i in 0..n)"}),
        ("independence", {"measure": f"{G}^n", "v": "prod(E(z for z ~ atom(1)) for i in 1..n)"}),
        ("independence", {"measure": f"{G}^n", "v": f"prod(E(z*v[1] for z ~ {G}) for i in 1..n)"}),
        ("normal sum", {"measure": "uniform(0, 1)^n", "v": "integral(t for t in reals)", "a": "sum(1 for i in 1..n)"}),
        ("compact", {"measure": (0,), "u": "1"}),
        ("compact", {"measure": G, "u": "1"}),
        ("antiderivative", {"measure": (0, 2), "u": "floor(x)"}),
    ],
)
def test_a_law_is_rejected_where_it_does_not_hold(law, fields):
    with pytest.raises(k.Rejected):
        cited(law, **fields)


@pytest.mark.parametrize(
    ("law", "fields", "premise"),
    [
        ("constant", {"measure": "bernoulli(a)", "a": "1"}, "a <= 1"),
        ("constant", {"measure": f"a*{G}", "a": "1"}, "a == 1"),
        ("constant", {"measure": f"{G}^n", "a": "1"}, "n >= 0"),
        ("redraw", {"measure": f"{G}^n", "u": "v[2]^2", "a": "2"}, "2 <= n"),
        ("moderate growth", {"measure": G, "u": "x^n"}, "n >= 0"),
        ("moderate growth", {"measure": G, "u": "exp(x)*x^n"}, "n >= 0"),
        ("linearity", {"measure": G, "u": "1/x", "v": "-1/x", "a": "1"}, f"integrable(1/z for z ~ {G})"),
        ("antiderivative", {"measure": (-1, 1), "u": "1/x"}, "all(t != 0 for t in (-1, 1))"),
        ("split", {"measure": (0, 1), "u": "1", "a": "a"}, "a <= 1"),
    ],
)
def test_a_law_keeps_the_premise_that_it_needs(law, fields, premise):
    assert term(premise) in cited(law, **fields).hypotheses


def test_no_theorem_equates_a_distribution_with_a_number():
    with pytest.raises(k.Rejected, match="differ in kind"):
        k.unfold(term("sum(atom(i) for i in 1..0)"))
