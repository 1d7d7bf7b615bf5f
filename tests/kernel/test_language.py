"""The claim language: precedence, definitions, definedness, messages, and printing back."""

from fractions import Fraction
from random import Random

import pytest
from support import certificate, verdict

from campaigns.expressions import Writer
from exactcheck.api import read_constant
from exactcheck.derived import value
from exactcheck.derived.normal.canonical import canonical
from exactcheck.derived.wording.printer import show
from exactcheck.kernel import Claim, InputError, limits
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.terms.graph import Sort, variable


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2**-1", "1/2"),
        ("0^0", "1"),
        ("1 - 2 - 3", "-4"),
        ("12/2/3", "2"),
        ("7 % 4*2", "6"),
        ("2*7 % 4", "2"),
        ("-7 % 3", "2"),
        ("7 % -3", "-2"),
        ("1e-3 + 0.25", "251/1000"),
        ("1 if 2 < 1 else 2 if 3 < 1 else 3", "3"),
        ("(-8)^(4/2)", "64"),
        ("(27/8)^(-2/3)", "4/9"),
        ("ceil(-1.5) + floor(-1.5)", "-3"),
        ("binomial(5, 7) + binomial(5, -1) + binomial(10^30, 1)", "1" + "0" * 30),
        ("He(4, 2)", "-5"),
        ("log2(1/8)", "-3"),
        ("sum(i*j for i in 1..3 for j in 1..i if j != 2)", "15"),
        ("sum(i for i in 3..1) + prod(i for i in 3..1)", "1"),
        ("sum(i for i in 1..7/2)", "6"),
        ("sum(1 for i in {1, 2/2, sqrt(2)^2, 2})", "2"),
        ("min(j for i in 1..3 for j in 2..i)", "2"),
        ("sum(1 for S in hyperedges(6, 4))", "360"),
        ("sum(S[1]*S[2] for S in hyperedges(3, 2))", "22"),
        ("sum(P([1, 0]) for P in predicates(3 - 1))", "8"),
        ("sum(sum(x)^2 for x in {0,1}^10)", "28160"),
        ("prod(2 for x in {0,1}^8)", str(2**256)),
        ("max(sum(x) for x in {0,1}^9 if x[1] == 0)", "8"),
        ("sum(2^45*i for i in 1..70000)", str(2**45 * 35000 * 70001)),
        ("sum(1/(i % 3 + 1) for i in 1..6000)", "11000/3"),
        ("sum(i % 7 for i in 1..7000)", "21000"),
        ("sum(i^2/3 for i in 1..9000)", str(9000 * 9001 * 18001 // 18)),
        ("[[1, 2], [3, 4]][2, 1] + sum([10, 20, 30][[3, 1]])", "43"),
        ("[i^2 for i in 3..5][1]", "9"),
        ("sum([i for i in (sum(1 for j in {1, 5})..3)])", "5"),
        ("[[i + j for j in 1..i] for i in 1..3][3, 2]", "5"),
        ("sum(diff(t^4 + exp(0*t), t, 2) for t in {2})", "48"),
        ("sum(i*sum(i for i in 1..i) for i in 1..3)", "25"),
    ],
)
def test_values_by_hand(term, expected):
    assert value(term).text == expected


def test_a_predicate_is_its_truth_table_in_counting_order():
    assert verdict("P([1, 0]) == 7 and P([0, 1]) == 5", ["P = [0, 5, 7, 0]"]) == "proved"


def test_implies_groups_to_the_right_and_binds_looser_than_or():
    assert verdict("1 < 0 implies 1 < 0 implies 1 < 0") == "proved"
    assert verdict("0 < 1 or 0 < 1 implies 1 < 0") == "refuted"


@pytest.mark.parametrize(
    ("statement", "culprit"),
    [
        ("0*(1/0) == 0", "1/0"),
        ("not (log(0) > 0)", "log(0)"),
        ("sqrt(-1)^2 == -1", "sqrt(-1)"),
        ("(-8)^(1/3) < 1", "(-8)^(1/3)"),
        ("0^-1 >= 0", "0^-1"),
        ("0^(-1/2) >= 0", "0^(-1/2)"),
        ("1.5 % 2 > 0", "1.5%2"),
        ("3 % 1.5 >= 0", "3%1.5"),
        ("3 % 0 >= 0", "3%0"),
        ("factorial(-1) >= 0", "factorial(-1)"),
        ("factorial(1/2) >= 0", "factorial(1/2)"),
        ("binomial(-1, 0) >= 0", "binomial(-1, 0)"),
        ("binomial(3, 1/2) >= 0", "binomial(3, 1/2)"),
        ("He(-1, 0) == 0", "He(-1, 0)"),
        ("Phi_inv(1) >= 0", "Phi_inv(1)"),
        ("Phi_inv(0) >= 0", "Phi_inv(0)"),
        ("node(3, 4) == 0", "node(3, 4)"),
        ("node(3, 0) == 0", "node(3, 0)"),
        ("weight(2.5, 1) >= 0", "weight(2.5, 1)"),
        ("[1, 2][0] >= 0", "[1, 2][0]"),
        ("[1, 2][3] >= 0", "[1, 2][3]"),
        ("[1, 2][3/2] >= 0", "[1, 2][3/2]"),
        ("sum([1, 2][[1, 3]]) >= 0", "[1, 2][[1, 3]]"),
        ("[1, 1/0][1] == 1", "1/0"),
        ("[1/i for i in 0..1][2] == 1", "1/i at i = 0"),
        ("min(i for i in 1..0) == 0", "min(i for i in 1..0)"),
        ("max([i for i in 1..0]) == 0", "max([i for i in 1..0])"),
        ("max(i for i in 1..3 if i > 3) == 0", "max(i for i in 1..3 if i > 3)"),
        ("any(1/i > 0 for i in -1..1)", "1/i at i = 0"),
        ("all(i == i for i in 0..1 if 1/i > 0)", "1/i at i = 0"),
        ("sum(0 for i in 1..1/0) == 0", "sum(0 for i in 1..1/0)"),
        ("1/0 > 0 or 0 < 1", "1/0"),
        ("(1 if 1/0 > 0 else 1) == 1", "1/0"),
        ("1/(sqrt(2)^2 - 2) >= 0", "1/(sqrt(2)^2 - 2)"),
        ("forall x in -1..1: x/x == 1", "x/x"),
        ("forall x in -1..1 where 1/x > 0: x > 0", "1/x"),
        ("forall n in 0..1, i in 1..1/n: i > 0", "1..1/n"),
        ("forall n in -1..1, x in {0,1}^n: 0 < 1", "{0, 1}^n"),
        ("forall k in -1..1, S in hyperedges(2, k): 0 < 1", "hyperedges(2, k)"),
        ("forall P in predicates(1): P([2]) >= 0", "P([2])"),
        ("forall P in predicates(2): P([1]) >= 0", "P([1])"),
        ("forall t in 0..1: diff(sqrt(t), t, 1) >= 0", "diff(sqrt(t), t, 1)"),
    ],
)
def test_a_claim_fails_where_it_evaluates_something_undefined(statement, culprit):
    found = certificate(statement)
    assert (found.verdict, found.undefined) == ("refuted", culprit)


@pytest.mark.parametrize(
    "statement",
    [
        "0 < 1 or 1/0 > 0",
        "not (1 < 0 and 1/0 > 0)",
        "1 < 0 implies 1/0 > 0",
        "not (1 < 0 < 1/0)",
        "(1/0 if 1 < 0 else 2) == 2",
        "all(1/i != 0 for i in -2..2 if i != 0)",
        "forall x in -1..1 where x != 0: x/x == 1",
        "forall x in {0,1}^3, i in 1..3: i == 1 or x[i - 1] <= 1",
    ],
)
def test_guards_keep_a_term_from_being_evaluated(statement):
    assert verdict(statement) == "proved"


def test_an_argument_is_evaluated_even_if_the_definition_ignores_it():
    assert verdict("first(1, 1/0) == 1", ["first(a, b) = a"]) == "refuted"


def test_a_bound_name_hides_a_definition_but_not_inside_another_definition():
    assert verdict("forall a in 1..2: f(a) == a + 10", ["a = 10", "f(x) = x + a"]) == "proved"


def test_an_argument_is_not_captured_by_a_definitions_own_index():
    assert verdict("sum(f(i) for i in 1..3) == 18", ["f(x) = sum(x*i for i in 1..2)"]) == "proved"


def test_only_the_definitions_in_use_are_kept():
    claim = Claim("g(1) > k", ["f(x)=x+1", "unused = m", "g(x) = 2*f(x)"], {"k": "2"})
    assert claim.definitions == ["f(x) = x + 1", "g(x) = 2*f(x)"]


def test_vectors_are_equal_only_at_equal_lengths():
    assert verdict("[1, 2] == [i for i in 1..2] and [1, 0] != [1] and [1, 2] != [1, 3]") == "proved"


def test_text_pasted_from_a_pdf_reads_as_typed():
    assert Claim("∀ x ∈ [0,∞): −π·x ≤ ln(2)").statement == "forall x in [0, inf): -pi*x <= ln(2)"
    assert Claim("∀ϵ∈ℝ: ϵ≧1 ∧ ¬ϵ>2 ⇒ ϵ>0").statement == "forall ε in reals: ε >= 1 and not ε > 2 implies ε > 0"


@pytest.mark.parametrize(
    ("statement", "let", "message"),
    [
        ("2n > 1", [], r"no implicit multiplication"),
        ("2(3) > 1", [], r"no implicit multiplication"),
        ("forall n in 1..3: n(n + 1) > 1", [], r"no implicit multiplication"),
        ("1 = 1", [], r"write =="),
        ("max(1,000, 2) > 500", [], r"without commas"),
        ("log 2 < 1", [], r"argument in brackets"),
        ("5 mod 2 == 1", [], r"a % b"),
        ("forall i in {1, ..., 5}: i < 6", [], r"as a\.\.b"),
        ("forall x in [0, 1], x < 2", [], r"put a colon"),
        ("eventually 𝑛: 𝑛 > 3", [], r"type n"),
        ("1 \xad< 2", [], r"SOFT HYPHEN"),
        ("Φ(0) > 0", [], r"did you mean `Phi`"),
        (".5 < 1", [], r"digit on both sides"),
        ("3! > 1", [], r"factorial"),
        ("3² > 1", [], r"power with \^"),
        ("|3| > 1", [], r"abs"),
        ("1 <", [], r"ends too soon"),
        ("", [], r"ends too soon"),
        ("sqr(2) > 1", [], r"did you mean `sqrt`"),
        ("forall x, y in reals: x > y", [], r"domain of its own"),
        ("e^{-2} > 0", [], r"group with"),
        ("x > 1", [], r"unknown name `x`"),
        ("1 + 1", [], r"expected a formula but found a number"),
        ("(1 < 2) + 1 > 0", [], r"found a formula"),
        ("log(2, 3) > 1", [], r"takes 1 argument"),
        ("forall e in 1..3: e > 0", [], r"`e` is built in"),
        ("forall x in 1..3, x in 1..2: x > 0", [], r"introduced twice"),
        ("sum(x for x in [0, 1]) > 0", [], r"finite domain"),
        ("max(1/i^2 for i in 1..inf) > 0", [], r"finite domain"),
        ("forall x in [inf, 0]: x > 0", [], r"lower end"),
        ("forall x in [0, -inf): x > 0", [], r"lower end"),
        ("forall x in (+inf, 0): x > 0", [], r"lower end"),
        ("forall x in 3: x > 0", [], r"expected a domain"),
        ("inf > 1", [], r"end of a domain"),
        ("[1, 2] < [2, 3]", [], r"only be compared"),
        ("[1, 2][1, 1] > 0", [], r"too many indices"),
        ("[[1, 2], [3, 4]][[1, 2], 1] == [1, 3]", [], r"only the last index can be a vector"),
        ("[1, [2]] == [1, 2]", [], r"numbers only, or rows only"),
        ("forall x in {0,1}^2: x(1) >= 0", [], r"a predicate takes one vector"),
        ("sum(1, 2) > 0", [], r"`sum` takes one vector or a comprehension"),
        ("max(1) > 0", [], r"`max` takes one vector, several numbers or a comprehension"),
        ("all([1, 2])", [], r"`all` takes a comprehension"),
        ("diff(1, 2) > 0", [], r"`diff` takes 3 arguments, not 2"),
        ("f > 0", ["f(x) = x"], r"`f` takes 1 argument, not 0"),
        ("He(i for i in 1..2) > 0", [], r"take a comprehension"),
        ("not forall x in 1..3, y in 1..2, y in 1..2: x > 0", [], r"`y` is introduced twice"),
        ("moment(sum(atom(i)/2^i for i in 1..inf), 1) > 0", [], r"finitely many terms"),
        ("[i for i in {3, 2}][1] == 3", [], r"one range"),
        ("forall t in reals: diff(relu(t), t, 1) >= 0", [], r"smooth"),
        ("f(1) > 0", ["f(x) = f(x)"], r"needs a base case"),
        ("f(1) > 0", ["f(x) = g(x)", "g(x) = x"], r"an earlier definition uses `g`"),
        ("g([3, 4]) == 7", ["g(v) = norm(v)", "norm(v) = sum(abs(v))"], r"an earlier definition uses `norm`"),
        ("f(1) >= 0", ["f(n) = 1 if n == 0 else mass(normal(0, var=f(0)), 0, 1)"], r"less by a positive constant"),
        ("forall n in 1..2: f(1) > 0", ["f(x) = x + n"], r"unknown name `n`"),
        ("a > 0", ["a = 1", "a = 2"], r"introduced twice"),
        ("1 > 0", ["relu(x) = x"], r"built in"),
        ("1 > 0", ["f(x) x"], r"a definition is"),
    ],
)
def test_bad_input_names_its_cause(statement, let, message):
    with pytest.raises(InputError, match=message):
        Claim(statement, let)


def test_a_claim_about_nothing_is_bad_input():
    with pytest.raises(InputError, match="vacuous"):
        verdict("forall n in 1..5 where n > 5: n < 0")


def test_constants_become_python_values():
    assert read_constant(f"[[1, -1/2], [1{'0' * 5000}, sqrt(2)]]") == [[1, Fraction(-1, 2)], [10**5000, "sqrt(2)"]]


@pytest.mark.parametrize("seed", range(150))
def test_printing_reads_back(seed):
    text = Writer(Random(seed), 0.4, scalars=("x", "n"), vectors=("v",)).formula(3).text
    with limits.budget():
        scope = {"x": variable("x", Sort.REAL), "n": variable("n", Sort.INT)}
        scope["v"] = variable("v", Sort.INT, [read_term("3", {}).term])
        for term in read_term(text, scope):
            assert canonical(read_term(show(term), scope).term) is canonical(term)
    prefix = "forall x in reals, n in 0..inf, v in {0,1}^3: "
    once = Claim(prefix + text)
    assert Claim(once.statement).parsed.body == once.parsed.body


def test_a_derivatives_form_does_not_depend_on_what_ran_before():
    bodies = {Claim("forall s in reals: diff(exp(-s^2/2), s, 3) < 2").parsed.body.term for _ in range(20)}
    assert len(bodies) == 1


def test_nested_derivatives_keep_their_variables_apart():
    assert value("g(2, 3)", ["f(x, y) = diff(x^2*y^3, x, 2)", "g(x, y) = diff(f(x, y)*x, y, 2)"]).text == "72"


@pytest.mark.parametrize("statement", ["exists n in 1..3: n > 1", "cosh(1) > 1", "forall x > 0: x > 0"])
def test_other_spellings_are_read_as_meant(statement):
    assert verdict(statement) == "proved"


def test_quantifiers_nest():
    assert verdict("forall a in 1..2: eventually n: n > a") != "refuted"
