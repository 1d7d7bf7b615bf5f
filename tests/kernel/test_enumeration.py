"""The rule `enumerate`, against plain loops and against forged evidence."""

from fractions import Fraction
from itertools import permutations, product

import pytest
from support import certificate, close, verdict

from exactcheck.api import read_constant
from exactcheck.kernel import LimitExceeded, Rejected
from exactcheck.kernel.evaluation.arrays import programs


def over(*names, **rest):
    return {"rule": "enumerate", "over": list(names), **rest}


@pytest.mark.parametrize("bits", [6, 7, 8, 15, 16, 31, 32, 62, 63, 64, 200])
def test_no_width_overflows(bits):
    domain = "forall x in {0,1}^3, y in -2..2:"
    close(f"{domain} 2^{bits}*sum(x)*y^2 + 2^{bits} > 0", over("x", "y"))
    close(f"forall y in 2^{bits} - 2..2^{bits} + 1: -y - 1 < 0 < abs(-y)*y", over("y"))
    with pytest.raises(Rejected):
        close(f"{domain} 2^{bits}*sum(x)*y < 6*2^{bits}", over("x", "y"))


def test_fractions_agree_with_a_plain_loop():
    def f(a, b):
        return max(Fraction(a, 3), Fraction(2, b)) - (Fraction(a, b) // 1) + Fraction(a % b) ** 2 / abs(b)

    best = max(f(a, b) for a in range(-9, 10) for b in range(-7, 8) if b)
    claim = "forall a in -9..9, b in -7..7 where b != 0: max(a/3, 2/b) - floor(a/b) + (a % b)^2/abs(b)"
    assert verdict(f"{claim} <= {best}") == "proved"
    point = certificate(f"{claim} < {best}").counterexample
    assert f(int(point["a"]), int(point["b"])) == best


def test_each_hyperedge_is_a_case():
    for edge in permutations(range(1, 5), 3):
        found = certificate(f"forall S in hyperedges(4, 3): S != {list(edge)}")
        assert read_constant(found.counterexample["S"]) == list(edge)
    assert certificate("forall S in hyperedges(4, 3): S[1] != S[2] != S[3] != S[1]").cases == "24"


@pytest.mark.parametrize("chunk", [1, 4, 7, 64])
def test_no_case_is_lost_between_chunks(monkeypatch, chunk):
    monkeypatch.setattr(programs, "_CHUNK_CASES", chunk)
    monkeypatch.setattr(programs, "_CHUNKS_IN_A_JOB", 3)
    for a, b, c in product([1, 3], [-1, 2, 9], [0, 1]):
        found = certificate(f"forall a in 1..3, b in -1..9, c in 0..1: a != {a} or b != {b} or c != {c}")
        assert found.counterexample == {"a": str(a), "b": str(b), "c": str(c)}
    assert verdict("sum(x[1] + 2*x[5] for x in (0..2)^5) == 729") == "proved"


def test_rows_that_differ_in_one_of_many_columns_stay_apart():
    weights = " + ".join(f"(sqrt({i + 1}) if n == {i} else 0)" for i in range(1, 71))
    for n in (1, 35, 70):
        assert certificate(f"forall n in 1..70: {weights} != sqrt({n + 1})").counterexample == {"n": str(n)}


def test_a_predicate_is_split_only_where_a_case_reads_it():
    statement = "forall P in predicates(6), x in {0,1}^6: P(x)^2 == P(x)"
    assert certificate(statement).cases == str(64 + 64 * 2)
    assert verdict("forall P in predicates(6), x in {0,1}^6: P(x) == 0 or sum(x) < 6") == "refuted"


def test_a_counterexample_shows_both_sides():
    found = certificate("forall x in {-1,1}^2: all(x[i]/3 > -1/3 for i in 2..2)")
    assert found.counterexample == {"x": "[-1, -1]"}
    assert found.sides == [{"comparison": "x[i]/3 > -1/3", "at": "i = 2", "left": "-1/3", "right": "-1/3"}]


@pytest.mark.parametrize(
    ("statement", "proof"),
    [
        ("forall n in 1..9: n < 9", over("n")),
        ("forall n in 1..9: n > 1", over("n")),
        ("forall n in 1..9: n < 9", over()),
        ("forall n in 1..9: n < 9", over("m")),
        ("forall n in 1..9: n > 0", over("n", "n")),
        ("forall n in 1..9: n > 0", {"rule": "enumerate", "over": "n"}),
        ("forall n in 1..9: log(n) < 2.19", over("n")),
        ("forall n in 1..2: sin(pi*n) != 0", over("n")),
        ("forall n in 1..inf: n < 9", over("n")),
        ("forall x in [0, 1]: x*(1 - x) == 0", over("x")),
        ("forall x in [0, 1]^2: x[1]*(1 - x[1]) == 0", over("x")),
        ("forall x in {0, 1/2, 1}: x*(1 - x) == 0", over("x")),
        ("forall x in {0, 2}^2: x[1] < 2", over("x")),
        ("forall n in 1..2, x in (0..n)^2: x[1] < 2", over("n", "x")),
        ("forall a in 0..1, b in 0..1: a + b < 2", over("a")),
        ("forall a in 0..1, b in 0..1: a + b < 2", over("a", then=[])),
        ("forall a in 0..1, b in 0..1: a + b < 2", over("a", then=[over("b")])),
        ("forall a in 0..1, b in 0..1: a + b < 2", over("a", each=over("b"))),
        ("forall n in 0..1, x in (0..n)^1: x[1] < 1", over("n", each=over("x"))),
    ],
)
def test_forged_enumerations_are_rejected(statement, proof):
    with pytest.raises(Rejected):
        close(statement, proof)


def test_too_many_cases_are_refused():
    with pytest.raises(LimitExceeded, match="cases"):
        close("forall x in {0,1}^40: sum(x) % 41 != 7", over("x"))
