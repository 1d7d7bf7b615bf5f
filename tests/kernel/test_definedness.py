"""Where a text is defined, what is refused as ambiguous, and how a failure is described. No search runs here."""

import pytest

from exactcheck.derived import decide, value
from exactcheck.derived.wording.decimals import write_bounds, write_decimal
from exactcheck.derived.wording.failure import describe_failure
from exactcheck.kernel import Claim, InputError, LimitExceeded, limits
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.language.names import define
from exactcheck.kernel.numeric.decimals import read_decimal
from exactcheck.kernel.numeric.numbers import arb
from exactcheck.kernel.terms.graph import TRUE, ZERO

LET = ["t = 2", "square = t^2", "twice(u) = 2*u*square", "z = [[1, 2], [3, 4]]", "small(u) = u < 1"]


def is_defined(text):
    return decide(read_term(text, define(LET)).defined)


@pytest.mark.parametrize(
    "text",
    [
        "0 < 1 and 1/0 > 0",
        "1 < 0 or 1/0 > 0",
        "0 < 1 < 1/0",
        "(-1)^sqrt(2)",
        "0^(-sqrt(2))",
        "[1 for i in 1..1/0]",
        "diff(t + 1/0, t, 1)",
        "all([1, 2][y[1]] > 0 for y in (1..3)^2)",
        "all([1, 2][S[1]] > 0 for S in hyperedges(3, 1))",
        "all([1, 2][[0, 1][i]] > 0 for i in 1..2)",
    ],
)
def test_undefined(text):
    assert is_defined(text) is False


@pytest.mark.parametrize(
    "text",
    [
        "factorial(0)",
        "0^sqrt(2)",
        "node(3, 3)",
        "min([1])",
        "min(i for i in 1..1)",
        "[1] == [1] != [2]",
        "moment(normal(0, var=1), 1)",
        "moment(0*atom(1) + atom(2), 1)",
        "all([1, 2][S[1]] > 0 for S in hyperedges(2, 1))",
        "diff(t*z[1, 1], t, 1)",
    ],
)
def test_defined(text):
    assert is_defined(text) is True


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("diff(square, t, 1) == 0", "a definition in this term uses `t`"),
        ("diff(twice(t), t, 1) == 8", "a definition in this term uses `t`"),
        ("z[[1, 2], 1] == [1, 2]", "only the last index"),
        ("forall x in natural: x > 0", "expected a domain"),
        ("forall x in reals(2): x > 0", "expected a domain"),
        ("forall x in [1, 2, 3]: x > 0", "expected a domain"),
        ("forall x in hyperedges(3): x == x", "expected a domain"),
        ("sum(1, 2) > 0", "takes one vector"),
        ("max(1) > 0", "takes one vector"),
        ("max([1], [2]) > 0", "takes one vector"),
        ("1 = 1", "write =="),
        ("1 < 2 & 3", "write `and`"),
        ("0 < ;", "unexpected ';'\n"),
        ("0 if 1 < 2 else 1 <", "too soon\n"),
        ("forall 1", "unexpected '1'\n"),
    ],
)
def test_what_has_no_one_meaning_is_refused(statement, message):
    with pytest.raises(InputError, match=message):
        Claim(statement, LET)


def test_advice_on_a_definition_fits_its_fault():
    with pytest.raises(InputError, match="no implicit multiplication"):
        define(["a = 2n"])


def test_a_bound_variable_is_not_the_definition_that_it_hides():
    assert value("sum(diff(t*square, t, 1) for t in {7})", LET).text == "4"


def test_a_defined_vector_can_be_applied_as_a_predicate():
    assert decide(read_term("P([1]) == 7", define(["P = [0, 7]"])).holds)


def test_a_sweep_parameter_is_a_plain_name():
    with pytest.raises(InputError, match="plain name"):
        Claim("f(1) > 0", sweep={"f(x)": "x"})


def test_a_short_text_cannot_ask_for_long_reading():
    with pytest.raises(LimitExceeded, match="variables"):
        Claim(f"forall {', '.join(f'x{i} in reals' for i in range(limits.VARIABLES.most + 1))}: 0 < 1")
    with pytest.raises(LimitExceeded, match="work"), limits.budget(1000):
        read_term("1e100000", {})


def described(statement):
    return describe_failure(Claim(statement, LET).parsed, {})


@pytest.mark.parametrize(
    ("statement", "culprit"),
    [
        ("mass(atom(0), -inf, 1/0) > 0", "1/0"),
        ("mass(2*atom(0), -inf, inf) > 0", "mass(2*atom(0), -inf, inf)"),
        ("0 < 1 < 2 < 1/0", "1/0"),
        ("sqrt(t - 3) > 0", "sqrt(t - 3)"),
        ("all(1/(i - j) > 0 for i in 1..1 for j in 1..1)", "1/(i - j) at i = 1, j = 1"),
    ],
)
def test_the_undefined_subterm_is_named(statement, culprit):
    assert described(statement) == {"undefined": culprit}


@pytest.mark.parametrize(
    ("statement", "comparisons"),
    [
        ("0 < 1 < 1/2 < 7", ["1 < 1/2"]),
        ("0 < 1 and 2 < 1 and 3 < 1", ["2 < 1"]),
        ("2 < 1 or 3 < 1", ["2 < 1", "3 < 1"]),
        ("not 0 < 1", ["0 >= 1"]),
        ("(0 < 1) == (1 < 0) or 2 < 1", ["2 < 1"]),
        ("0 < 1 implies small(2)", ["u < 1"]),
        ("any(i > 5 for i in 1..2 if i > 1)", ["i > 5"]),
        ("small(3) or (2 < 1 if 0 < 1 else 3 < 1)", ["u < 1", "2 < 1"]),
    ],
)
def test_the_comparisons_shown_are_those_that_fail(statement, comparisons):
    assert [side["comparison"] for side in described(statement)["sides"]] == comparisons


BIG = "sum(i + (i^3 - i)%3 for i in 1..10^12)"  # 5*10^23 + 5*10^11 by Fermat, but too long and rough to be evaluated


@pytest.mark.parametrize(
    ("statement", "comparisons"),
    [
        (f"0 < {BIG} < 5*10^23", [f"{BIG} < 5*10^23"]),
        (f"{BIG} < 5*10^23 < 1", ["5*10^23 < 1"]),
        (f"{BIG} < 5*10^23 < 10^30", []),
        (f"{BIG} > 5*10^23 implies {BIG} < 5*10^23", []),
        (f"not {BIG} > 5*10^23", []),
        (f"0*(1/(2*{BIG} - 10^24 - 10^12)) == 0", []),
        (f"1 + 0*(1/(2*{BIG} - 10^24 - 10^12)) == 0", [f"1 + 0*(1/(2*{BIG} - 10^24 - 10^12)) == 0"]),
    ],
)
def test_a_comparison_that_may_be_true_is_not_shown_as_failing(statement, comparisons):
    assert [side["comparison"] for side in described(statement).get("sides") or ()] == comparisons


def test_a_derivative_that_is_undefined_only_before_folding_is_not_shown_as_false():
    statement = Claim("forall a in reals, s in reals: diff(a*sqrt(s), s, 1) >= 0").parsed
    assert describe_failure(statement, {"a": ZERO, "s": ZERO}) == {}


def test_a_long_rational_side_is_rounded():
    assert described("10^2000 < 0")["sides"][0]["left"] == "≈1.00000000000e2000"


def test_sides_that_differ_in_the_thirteenth_digit_are_told_apart():
    assert described("1 + pi/10^13 <= 1")["sides"][0]["left"].startswith("≈1.000000000000314159")


def test_an_entry_of_a_hyperedge_is_plainly_an_index():
    statement = Claim("forall n in 1..9, k in 1..n, S in hyperedges(n, k), j in 1..k, x in reals^n: x[S[j]] > 0")
    assert statement.parsed.body.defined is TRUE


def test_a_message_quotes_at_most_80_characters():
    for digits, quoted in ((80, "1" * 80), (81, "1" * 77 + "...")):
        with pytest.raises(InputError) as error:
            Claim("1" * digits)
        assert str(error.value).endswith(f"`{quoted}`")


def test_a_value_needs_a_defined_term_and_a_digit():
    assert value("pi", digits=1).text == "3"
    for text, digits in (("1/0", 5), ("pi", 0)):
        with pytest.raises(InputError):
            value(text, digits=digits)


def test_decimals_are_written_only_as_far_as_they_are_known():
    assert write_decimal(arb("-1.2345 +/- 1e-9"), 3) == "-1.23"
    assert write_decimal(arb("1.2345 +/- 1e-2"), 3) is None
    lower, upper = map(read_decimal, write_bounds(arb("-1.25 +/- 1e-3"), 3))
    assert 1000 * lower <= -1251 and 1000 * upper >= -1249
    with pytest.raises(InputError):
        read_decimal("1 2")
