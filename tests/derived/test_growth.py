"""Each form of moderate growth is proved integrable, assuming only a valid law and the signs of exponents."""

import pytest

from exactcheck import kernel as k
from exactcheck.derived.measures.growth import moderate_growth

N = k.variable("n", k.Sort.INT)
SHAPES = {"x": [], "v": [N], "A": [N, N], "a": [], "w": [N]}
SCOPE = {"n": N} | {name: k.variable(name, k.Sort.REAL, sizes) for name, sizes in SHAPES.items()}
LAWS = {"v": "G^n", "A": "G^(n, n)", "x": "G"}


@pytest.fixture(autouse=True)
def budget():
    with k.budget():
        yield


def term(text):
    kinds = "number or formula or distribution or law of vectors"
    return k.read_term(text.replace("G", "normal(0, var=1)"), SCOPE, kinds).term


def assumed(text):
    """Beyond the validity of the law."""
    body = term(text)
    name = next((name for name in LAWS if name in body.free), "x")
    theorem = moderate_growth(SCOPE[name], law := term(LAWS[name]), body)
    assert theorem.formula is k.is_integrable(SCOPE[name], law, body)
    return theorem.hypotheses - {*k.conjuncts(k.laws.is_valid(law))}


@pytest.mark.parametrize(
    "text",
    [
        "x",
        "3",
        "x^2",
        "3*x*a + x + 1",
        "x^3*exp(2*x)",
        "abs(x) + floor(x) + max(x, a, 2) + min(x, 0)",
        "sin(1/x) + cos(x)*atan(x) + Phi(x)",
        "x if x > 0 else 2",
        "1 if log(x) > 0 else 0",
        "2^x + a^(x + 1)",
        "exp(sqrt(x^2 + 1))",
        "exp(exp(sin(x)))",
        "He(n, x)*He(3, x)",
        "w[floor(x)]",
        "[1, x, x^2][floor(x)]",
        "[1, 5, a][floor(x)]",
        "[[1, x], [2, a]][n, floor(x)]",
        "sum(v)",
        "sum(v[i]*w[i] for i in 1..n)^4",
        "exp(a*sum(v[i]*w[i] for i in 1..n))",
        "prod(1 + v[i]*i for i in 1..n)",
        "exp(max(v[i] for i in 1..n if v[i] > 0))",
        "sum(exp(sum(s[i]*v[i] for i in 1..n)) for s in {0, 1}^n)",
        "sum(sum(exp(j*v[j]) for j in 1..i) for i in 1..n)",
        "exp(norm(v))",
        "det(A)",
        "exp(opnorm(A))",
        "A[1, 2]*A[n, n]",
        "E(x*z for z ~ G)",
        "E(exp(x + z) for z ~ normal(a, var=a))",
        "exp(E(x + z for z ~ uniform(0, a)))",
        "E(v[j] for j ~ uniform(1..n))",
        "E(sum(y)*x for y ~ G^n)",
        "E(sin(x*z) for z ~ G)",
        "E(exp(z) for z ~ normal(x, var=2))",
        "E(exp(z) for z ~ normal(x, var=sin(x)))",
        "E(exp(z) for z ~ uniform(x, 2*x))",
        "E(exp(z) for z ~ atom(x))",
        "E(exp(z*x) for z ~ bernoulli(Phi(x)))",
        "E(exp(sum(y)) for y ~ bernoulli(Phi(x))^n)",
        "E(y[1, 1] for y ~ uniform(0, x)^(n, 2))",
        "E(E(x + y + z for y ~ uniform(0, z)) for z ~ G)",
        "E(sum(y) for y ~ normal(x, var=1)^n)",
        "E(exp(y[1, n]) for y ~ normal(x, var=a)^(n, 3))",
        "E(z for z ~ normal(x, var=0))",
    ],
)
def test_it_assumes_nothing_more(text):
    assert not assumed(text)


@pytest.mark.parametrize(("text", "signs"), [("x^n*x^a", "n >= 0 and a >= 0"), ("exp(sin(x)^n*x)", "n >= 0")])
def test_it_assumes_the_sign_of_each_symbolic_exponent(text, signs):
    assert assumed(text) == {*k.conjuncts(term(signs))}
