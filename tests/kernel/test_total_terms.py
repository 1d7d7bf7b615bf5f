"""Terms, their evaluation and the integer arrays, called directly and compared with values worked out by hand."""

from fractions import Fraction
from itertools import product
from math import floor

import pytest

from exactcheck.kernel import LimitExceeded, limits
from exactcheck.kernel.evaluation.arrays import programs
from exactcheck.kernel.evaluation.arrays.enumeration import Enumeration
from exactcheck.kernel.evaluation.arrays.jobs import chunks_on
from exactcheck.kernel.evaluation.canonical import canonical
from exactcheck.kernel.evaluation.evaluator import Evaluator, decide
from exactcheck.kernel.language import read_term
from exactcheck.kernel.numeric.intervals import interval
from exactcheck.kernel.numeric.numbers import fmpq, precision
from exactcheck.kernel.terms.binders import at, length, over_indices, substitute, vector
from exactcheck.kernel.terms.domains import integers, unclipped
from exactcheck.kernel.terms.formulas import choose
from exactcheck.kernel.terms.graph import ONE, TRUE, ZERO, Sort, call, number, variable
from exactcheck.kernel.terms.members import Listing
from exactcheck.kernel.terms.printer import show

N, X = variable("n", Sort.INT), variable("x", Sort.REAL)
SCOPE = {"n": N, "x": X, "v": variable("v", Sort.INT, [N]), "z": variable("z", Sort.INT, [N, N])}


def term(text, **scope):
    return read_term(text, SCOPE | scope).term


def span(lo, hi):
    return interval(fmpq(lo)) | interval(fmpq(hi))


@pytest.mark.parametrize("text", ["n^-1", "n^(1/2)", "2^n", "x^2", "abs(x)", "max(n, x)", "log(n)", "n/2", "x % n"])
def test_what_may_be_no_integer_keeps_its_floor(text):
    assert term(f"floor({text})").op == "floor"


@pytest.mark.parametrize("text", ["n^2", "abs(n)", "max(n, 1)", "n % 3", "v[n]", "z[1, n]", "sum(v)"])
def test_an_integer_is_its_own_floor(text):
    assert term(f"floor({text})") is term(text)


def test_a_binder_does_not_capture_the_index_of_one_around_it():
    outer = term("sum(i*x for i in 1..2)").args[0]
    inner = over_indices("sum", number(3), lambda j: j * outer)
    assert substitute(term("sum(i*x for i in 1..3)"), {"x": outer}) is inner
    assert canonical(substitute(inner, {outer.name: number(5)})) is number(30)


def test_substitution_reaches_the_size_of_a_vector():
    assert length(substitute(SCOPE["v"], {"n": number(3)})) is number(3)


def test_a_matrix_without_rows_is_still_a_matrix():
    empty = vector(rank=2)
    assert [at(empty, ONE).rank, at(at(empty, ONE), ONE), length(at(empty, ONE))] == [1, ZERO, ZERO]
    assert term(show(empty)).rank == 2


def test_only_a_clipping_at_zero_leaves_a_range_as_it_is():
    assert unclipped(call("max", N, ZERO)) is N
    for size in (call("max", N, ONE), call("min", N, ZERO)):
        assert unclipped(size) is size


@pytest.mark.parametrize(
    ("formula", "truth"),
    [
        ("floor(1 - exp(-10^6)) == 1", None),
        ("floor(1 + 10^-30*pi) == 1 and ceil(1 + 10^-30*pi) == 2", True),
        ("floor(1 - 10^-100*pi) == 0", True),
        ("sum(i for i in {1/2, 3/2}) == 2 and sum(i for i in {1/2, 1}) == 3/2", True),
        ("sum(1 for i in {1/2, 1/3, 2}) == 3", True),
        ("min(i for i in {1, 3} if i > 2) == 3", True),
        ("any(i == 1 for i in {1, 3} if i > 2)", False),
        ("sum(1 + y[1] for y in {2, sqrt(2)^2}^8) == 3", True),
        ("sum(y[1]*pi for y in {0,1}^8) > 402", True),
        ("max(y[1] for y in {0,1}^8 if pi*y[1] < 1) == 0", True),
        ("prod(1 + y[1] for y in {0,1}^8) == 2^128", True),
        ("sum(1/(1 + y[1]) for y in {0,1}^8) == 192", True),
        ("sum(2^47 if i <= 70000 else 0 for i in 1..2^17) == 70000*2^47", True),
        ("floor(2^(10^20) + 1/2) > 0", True),
    ],
)
def test_closed_formulas(formula, truth):
    assert decide(term(formula), most_bits=1024) is truth


@pytest.mark.parametrize(
    ("formula", "lo", "hi", "truth"),
    [
        ("[5, 6][n] >= 5", 1, 2, True),
        ("[5, 6][n] >= 5", 0, 2, None),
        ("[5, 6][n] >= 5", 1, 3, None),
        ("floor(n/2) == 0", 0, 2, None),
        ("sqrt(n)^2 == 2", 2, 3, None),
        ("sum(i for i in 1..n) >= 1", 0, 3, None),
        ("any(i > 0 for i in 1..n)", 0, 3, None),
        ("all(i < 0 for i in 1..n)", 0, 3, None),
        ("min(i for i in 1..n) >= 1", 0, 3, None),
    ],
)
def test_a_formula_on_an_interval_is_decided_only_if_it_is_so_throughout(formula, lo, hi, truth):
    assert decide(term(formula), {N: span(lo, hi)}, most_bits=256) is truth


def test_only_variables_with_exact_values_make_up_the_point():
    with precision(64):
        assert Evaluator({N: fmpq(2), X: span(0, 1), term("v[1]"): fmpq(1)}).point() == {"n": number(2)}


def entry(entries, index):
    return entries[index - 1] if 1 <= index <= len(entries) else 0


ON_ARRAYS = {
    "1 if a < b else 0": lambda a, b: a < b,
    "1 if b < a else 0": lambda a, b: b < a,
    "1 if a <= b else 0": lambda a, b: a <= b,
    "1 if b <= a else 0": lambda a, b: b <= a,
    "1 if a == b else 0": lambda a, b: a == b,
    "1 if b != a else 0": lambda a, b: b != a,
    "1 if a > 0 and b > 2 else 0": lambda a, b: a > 0 and b > 2,
    "1 if a < 1 or b > 3 else 0": lambda a, b: a < 1 or b > 3,
    "[5, 6, 7][a] + 10*[5, 6, 7][b]": lambda a, b: entry([5, 6, 7], a) + 10 * entry([5, 6, 7], b),
    "abs(a - 1)/b^2 + floor(a/b) + b % a": lambda a, b: (
        Fraction(abs(a - 1), b * b) + floor(Fraction(a, b)) + (b % a if a else b)
    ),
    "a^-3 + b^a": lambda a, b: (Fraction(a) ** -3 if a else 0) + Fraction(b) ** a,
    "(a^2*b^2)^(1/2)": lambda a, b: abs(a * b),
    "127*a + 2^4000*2^999*b": lambda a, b: 127 * a + 2**4999 * b,
    "(b + 125)*(a + 2)": lambda a, b: (b + 125) * (a + 2),
    "factorial(b)*a": lambda a, b: [2, 6, 24][b - 2] * a,
}


def cases_of(text, first):
    listing = Listing()
    a, b = (listing.add(integers(number(lo), number(lo + 2))) for lo in (first, 2))
    return Enumeration(listing, TRUE, a, b, term(text, a=a, b=b))


@pytest.mark.parametrize("text", ON_ARRAYS)
@pytest.mark.parametrize("chunk", [3, 9])
def test_arrays_give_each_case_its_value(monkeypatch, text, chunk):
    monkeypatch.setattr(programs, "_CHUNK_CASES", chunk)
    for first in (-1, 0, 1):
        cases = cases_of(text, first)
        found = [[Fraction(str(part.data)) for part in cases.filled(row)[1:]] for row, _, _ in cases.rows()]
        assert found == [[a, b, ON_ARRAYS[text](a, b)] for a, b in product(range(first, first + 3), range(2, 5))]


def test_arrays_leave_alone_what_holds_another_variable():
    cases = cases_of("v[a] + x", 1)
    assert cases.filled(next(cases.rows())[0])[-1] is term("v[1] + x")


def test_arrays_do_not_take_a_row_for_a_number():
    cases = cases_of("[[1, 2]][a + 5]", 1)
    assert cases.filled(next(cases.rows())[0])[-1].rank == 1


def test_a_job_that_is_lost_stops_the_enumeration(monkeypatch):
    monkeypatch.setattr(programs, "_CHUNK_CASES", 1)
    monkeypatch.setattr(programs, "_CHUNKS_IN_A_JOB", 1)
    with chunks_on(lambda work, jobs: list(map(work, jobs))[:-1]), pytest.raises(ValueError, match="shorter"):
        list(cases_of("a", 0).rows())


@pytest.mark.parametrize(
    "text",
    ["-x - n", "x^(-n)*n", "x^(-2*n)", "n*x^-2*x^(1/2)", "max(x, 0, n)", "(x - n)*(-n)*x", "z[n, 1] - 1/2", "(-2)^n"],
)
def test_a_printed_term_reads_back(text):
    assert canonical(term(show(term(text)))) is canonical(term(text))


def test_a_named_subterm_is_printed_by_its_name():
    assert show(term("z[1, 2]*x^-1"), {"r": term("z[1]"), "y": term("1/x")}) == "r[2]*y"


@pytest.mark.parametrize("text", ["n*x^2", "x - n", "-x - n", "x + n - 1"])
def test_plain_text_is_printed_as_it_was_written(text):
    assert show(term(text)) == text


@pytest.mark.parametrize("function", [length, lambda array: at(array, ONE)])
def test_conditionals_that_share_their_branches_are_charged_for(function):
    array = vector(ONE)
    for level in range(40):
        array = choose(term(f"x > {level}"), array, choose(term(f"n > {level}"), array, vector(ZERO)))
    with pytest.raises(LimitExceeded), limits.budget(5000):
        function(array)


def test_work_is_refused_once_the_budget_is_spent():
    with limits.budget(10):
        limits.spend(10)
        with pytest.raises(LimitExceeded):
            limits.spend(1)


def test_a_loop_is_refused_as_soon_as_its_pace_is_known():
    done = []
    with limits.budget(), pytest.raises(LimitExceeded):
        for item in limits.paced(range(10**4), 10**4):
            limits.spend(limits.WORK // 1000)
            done.append(item)
    assert len(done) < 20
    assert list(limits.paced("abc", 3)) == list("abc")
