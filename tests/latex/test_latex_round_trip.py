"""Random claims are printed with the report's printer and read back: the same claim, or a refusal.

The kernel judges "the same": equal terms, or where brackets and folding differ, equal truth and values at points.
"""

import random
from itertools import product

import pytest

from exactcheck import ExactcheckError, InputError
from exactcheck.derived import value
from exactcheck.derived.wording.spelling import text_of
from exactcheck.kernel import Claim, parse
from exactcheck.latex import read_declarations, read_formula
from exactcheck.report import typeset

BINDERS = "forall n in 1..inf, x in reals, η in (0, 1], y_max in [1, inf), u in reals^n, A in reals^(n, n)"
POINTS = [
    ["n = 2", "x = -7/5", "η = 2/7", "y_max = 13/4", "u = [3, -1/2]", "A = [[1, 2], [-1/3, 5]]"],
    ["n = 3", "x = 5/3", "η = 1", "y_max = 2", "u = [1/3, 2, 7]", "A = [[1, 2, 0], [4, 1, 1], [0, -2, 3]]"],
]
NUMBERS = [
    *["{} + {}", "{} - {}", "{}*{}", "{}/{}", "({})", "-{}", "{}^2", "({})^3", "2^-{0}", "{}*{}/{}", "{}/({}*{})"],
    *["abs({})", "sqrt(abs({}))", "exp({})", "log(1 + abs({}))", "log2(2 + abs({}))", "sin({})", "tanh({})"],
    *["floor({})", "ceil({})", "relu({})", "max({}, {})", "min({}, {}, 1)", "Phi({})", "({} if {} < 1 else {})"],
]
LEAVES = ["x", "η", "y_max", "n", "2", "10", "0.5", "pi", "e", "u[1]", "A[1, n]", "factorial(n)", "binomial(n, 2)"]
LEAVES += ["norm(u)", "norm(A @ u, 1)", "dot(u, 2*u)", "frobenius(transpose(A))", "trace(A @ A)", "n % 2", "sum(u)"]
BINDING = [
    "sum({} for {} in 1..n)",
    "prod({} for {} in 1..2)",
    "max({} for {} in 1..n)",
    "sum({0} for {1} in 0..n if {1} != 1)",
]
ANALYSIS = [
    *["integral({} for t in [0, 1])", "integral({} for t in (x, y_max))", "limit({} for t in (0, 1) to 0)"],
    *["E({} for t ~ normal(x, var=2))", "Pr({} > 1 for t ~ uniform(0, 1) if t > η)", "sum({} for t in 1..inf)"],
]


def term(rng, depth, indices=()):
    if depth == 0:
        return rng.choice([*LEAVES, *indices * 6])
    if rng.random() < 0.2 and len(indices) < 2:
        index = "ij"[len(indices)]
        return rng.choice(BINDING).format(f"{term(rng, depth - 1, (*indices, index))}*{index}", index)
    return rng.choice(NUMBERS).format(*(term(rng, rng.randrange(depth), indices) for _ in range(3)))


def read_back(claim):
    try:
        return read_formula(typeset(claim, defined=frozenset()), read_declarations([])).statement
    except InputError:
        return None


def at(point, text):
    try:
        found = value(text, point, 12)
        return found and found.text
    except ExactcheckError:
        return "undefined"


def test_a_term_is_read_back_as_itself_or_refused():
    rng, read = random.Random(19), 0
    for _ in range(400):
        left = term(rng, rng.randint(1, 3))
        if back := read_back(f"{BINDERS}: {left} <= 0"):
            read += 1
            binders, body = parse(back, "statement").children
            assert f"forall {text_of(binders)}" == BINDERS and body.children[1:] == parse("1 <= 0", "term").children[1:]
            if Claim(back).parsed.body != Claim(f"{BINDERS}: {left} <= 0").parsed.body:
                assert [at(p, text_of(body.children[0])) for p in POINTS] == [at(p, left) for p in POINTS], (left, back)
    assert read > 300


def formula(rng, depth):
    if depth == 0:
        return f"{rng.choice(['x', 'η', 'n', '2*x'])} {rng.choice(['<', '<=', '==', '!=', '>=', '>'])} y_max"
    shapes = ["{} and {}", "{} or {}", "{} implies {}", "not {}", "({})", "(forall s in [0, η]: s < 1 or {})"]
    shapes += ["(exists s in 1..n where s > x: {})", "(eventually m: m > x and {})"]
    return rng.choice(shapes).format(formula(rng, rng.randrange(depth)), formula(rng, rng.randrange(depth)))


def test_a_formula_is_read_back_as_itself_or_refused():
    rng, read = random.Random(19), 0
    for _ in range(200):
        claim = f"{BINDERS}{rng.choice(['', f' where {formula(rng, 1)}'])}: {formula(rng, 3)}"
        if back := read_back(claim):
            read += 1
            one, other = Claim(claim).parsed, Claim(back).parsed
            assert (one.names, one.where, one.body) == (other.names, other.where, other.body), (claim, back)
    assert read > 120


@pytest.mark.parametrize(("shape", "body"), list(product(ANALYSIS, ["t", "1/t^2 + x", "-t*exp(-t)"])))
def test_an_integral_a_limit_or_a_mean_is_read_back_as_itself(shape, body):
    claim = f"{BINDERS}: 2*{shape.format(body)}*x + 1 <= 0"
    assert Claim(read_back(claim)).parsed.body == Claim(claim).parsed.body
