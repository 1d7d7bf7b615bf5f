"""Recursive definitions: their values, where they are undefined, and what must not be proved of them."""

import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from support import certificate, replay, verdict

from exactcheck import InputError, Rejected, value
from exactcheck.derived.export import expanded
from exactcheck.kernel import ZERO, Claim, read_term, verify

FIB = "fib(n) = n if n < 2 else fib(n - 1) + fib(n - 2)"
EVEN = "f(n) = 1 if n == 0 else f(n - 2)"
HALVING = "g(t, x) = x if t == 0 else relu(g(t - 1, x))/2"
TEXTBOOK = tomllib.loads((Path(__file__).parent / "textbook/recursion.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("claim", TEXTBOOK["claim"], ids=lambda claim: claim["id"])
def test_the_textbook(claim):
    assert verdict(claim["statement"], TEXTBOOK["let"]) == claim.get("expect", "proved")


def test_equal_calls_are_evaluated_once():
    a, b = 0, 1
    for _ in range(1000):
        a, b = b, a + b
    assert value("fib(1000)", FIB).text == str(a)


def test_a_recursion_takes_and_gives_arrays():
    x = [Fraction(1), Fraction(1)]
    for _ in range(3):
        x = [max(x[0] + 2 * x[1], 0), max(3 * x[0] - 4 * x[1], 0)]
    layers = "h(l, W, x) = x if l == 0 else relu(W @ h(l - 1, W, x))"
    assert [value(f"h(3, [[1, 2], [3, -4]], [1, 1])[{i}]", layers).text for i in (1, 2)] == list(map(str, x))


@pytest.mark.parametrize(
    ("statement", "definition"),
    [
        ("forall n in 0..inf: sum(fib(i) for i in 0..n) == fib(n + 2) - 1", FIB),
        ("forall n in 0..inf: h(n) <= 2^n", "h(n) = 0 if n == 0 else 2*h(n - 1) + 1"),
        ("forall n in 0..inf: s(n) <= s(n + 1)", "s(n) = 0 if n == 0 else sqrt(2 + s(n - 1))"),
        ("forall s in 0..inf, x in [0, 2]: it(s, x) <= 2", "it(s, x) = x if s == 0 else it(s - 1, x/2 + 1)"),
        ("forall x in [0, 1]: it(3, x) == x/8 + 7/4", "it(s, x) = x if s == 0 else it(s - 1, x/2 + 1)"),
        ("forall d in 1..inf, t in 1..inf, x in reals^d, j in 1..d: g(t, x)[j] >= 0", HALVING),
    ],
)
def test_induction_along_the_recursion(statement, definition):
    assert verify(expanded(certificate(statement, [definition]))).verdict == "proved"


@pytest.mark.parametrize("call", ["f(3)", "f(-2)", "f(1/2)"])
def test_a_call_that_misses_the_base_case_is_undefined(call):
    assert certificate(f"{call} == {call}", [EVEN]).undefined == call
    with pytest.raises(InputError, match="undefined"):
        value(call, EVEN)


def test_an_equation_that_does_not_end_is_not_assumed():
    """Below the base case the equation reads f(n) = f(n - 1) + 1, which unfolding alone would seem to show."""
    definition, statement = "f(n) = 0 if n == 0 else f(n - 1) + 1", "f(-1) == f(-2) + 1"
    assert verdict(statement, [definition]) == "refuted"
    for last in ("evaluate", "combine", "enclose"):
        with pytest.raises(Rejected):
            replay(statement, {"rule": "recurse", "of": "f(-1)", "each": {"rule": last}}, definitions=[definition])


@pytest.mark.parametrize(
    ("definition", "cause"),
    [
        ("f(n) = f(n - 1) + 1", "needs a base case"),
        ("f(n) = 1 if n == 0 else f(n + 1)", "less by a positive constant"),
        ("f(n) = 1 if n == 0 else f(n/2)", "less by a positive constant"),
        ("f(n) = 1 if n == 0 else f(n)", "less by a positive constant"),
        ("f(n) = 1 if defined(f(n - 1)) else 0", "cannot ask what is `defined`"),
        ("f(n) = [1] if n == 0 else [1, f(n - 1)[1]]", "size of its base case"),
        ("f(n) = 1 if n == 0 else f(n - 1, 2)", "takes 1 argument"),
    ],
)
def test_a_recursion_that_may_not_end_is_named(definition, cause):
    with pytest.raises(InputError, match=cause):
        certificate("f(1) == f(1)", [definition])


def test_an_empty_vector_has_length_zero_in_a_recursion():
    length = "f(v, k) = len(v) if k <= 0 else f(v, k - 1)"
    assert verdict("forall n in -3..3: f([0 for i in 1..n], 1) == relu(n)", [length]) == "proved"


@pytest.mark.parametrize("index", ["2", "5/2", "0"])
def test_the_equation_says_nothing_outside_the_indices(index):
    """There it would read X(n) = 1 + max(X(n - 1), 0) for every n, which no function meets."""
    claim = Claim("f(0)[1] == 0", ["f(n) = [0] if 1 == 2 else [0 if i == 1 else 1 + relu(f(n - 1)[i]) for i in 1..1]"])
    function = read_term("f(0)[1]", claim.scope).term.data
    args = [read_term(text, {}).term for text in ("7", index)]
    assert function.unfolded(args)[2] is ZERO


@pytest.mark.parametrize(
    ("statement", "definitions"),
    [
        ("forall x in (0..9)^0: len(transpose([[0 for j in 1..x[i]] for i in 1..0])) == 0", []),
        ("f(0) > 0", ["f(n) = 0 if 1 == 2 else 1 + len(transpose([[0 for j in 1..f(n - 1)] for i in 1..0]))"]),
    ],
)
def test_the_width_of_an_empty_matrix_reads_nothing(statement, definitions):
    with pytest.raises(InputError, match="may be empty"):
        Claim(statement, definitions)


def test_a_power_of_a_matrix_is_not_taken_entry_by_entry():
    with pytest.raises(InputError, match="expected a number"):
        Claim("sq([[1, 1], [0, 1]]) == [[1, 1], [0, 1]]", ["sq(A) = A^2"])
