"""Sorts, binders, substitution and the members of domains, against values worked out by hand."""

from itertools import permutations, product

import pytest

from exactcheck.derived import decide
from exactcheck.derived.normal.canonical import canonical
from exactcheck.derived.wording.printer import show
from exactcheck.kernel import LimitExceeded, limits
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.terms import graph
from exactcheck.kernel.terms.binders import at, length, over_indices, substitute, vector
from exactcheck.kernel.terms.domains import BITS, finite_set, hyperedges, integers, reals, unclipped, vectors
from exactcheck.kernel.terms.formulas import choose
from exactcheck.kernel.terms.graph import ONE, ZERO, Sort, add, bundle, call, mul, number, variable
from exactcheck.kernel.terms.members import Listing, member, members

N, X = variable("n", Sort.INT), variable("x", Sort.REAL)
SCOPE = {"n": N, "x": X, "v": variable("v", Sort.INT, [N]), "z": variable("z", Sort.INT, [N, N])}


def term(text, **scope):
    return read_term(text, SCOPE | scope).term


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


@pytest.mark.parametrize("text", ["sum(i for i in {n, 7})", "max(y[1] for y in {n, 7}^2)"])
def test_a_real_in_a_set_makes_the_bound_variable_real(text):
    assert term(text).sort == Sort.INT
    assert substitute(term(text), {"n": X}) is term(text.replace("{n", "{x"))


@pytest.mark.parametrize("text", ["sum(i*x for i in 1..n)", "sum(i*x for i in 1..3)"])
def test_no_name_or_value_of_several_is_captured(text):
    outer = term("sum(i*x for i in 1..2)").args[0]
    total = substitute(term(text), {"x": outer * X, "n": number(3)})
    assert canonical(substitute(total, {outer.name: number(5), "x": ONE})) is number(30)


def test_a_bound_variable_is_named_by_the_height_of_its_body_and_its_filter():
    assert term("max(i for i in 1..n if all(j > i for j in 1..n))").args[0].name == "_2"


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


@pytest.mark.parametrize("function", [length, lambda array: at(array, ONE)])
def test_conditionals_that_share_their_branches_are_charged_for(function):
    array = vector(ONE)
    for level in range(40):
        array = choose(term(f"x > {level}"), array, choose(term(f"n > {level}"), array, vector(ZERO)))
    with pytest.raises(LimitExceeded), limits.budget(5000):
        function(array)


@pytest.mark.parametrize(
    ("domain", "expected"),
    [
        (hyperedges(number(3), number(2)), permutations((1, 2, 3), 2)),
        (hyperedges(number(3), number(3)), permutations((1, 2, 3))),
        (hyperedges(number(2), number(3)), []),
        (vectors(BITS, number(2)), product((0, 1), repeat=2)),
        (vectors(BITS, ZERO), [()]),
        (vectors(BITS, number(-1)), []),
        (vectors(finite_set(ZERO, number(3), ONE), ONE), [(0,), (1,), (3,)]),
    ],
)
def test_a_listing_and_the_formula_for_membership_give_the_same_vectors(domain, expected):
    expected = [vector(*map(number, entries)) for entries in expected]
    listed = [value for value, _ in members(domain)]
    assert len(listed) == len(expected)
    assert set(listed) == set(expected)
    for entries in (entries for size in range(4) for entries in product(range(4), repeat=size)):
        value = vector(*map(number, entries))
        assert decide(member(value, domain)) is (value in expected)


@pytest.mark.parametrize(("lo_open", "hi_open"), list(product([False, True], repeat=2)))
def test_the_ends_of_an_interval(lo_open, hi_open):
    inside = [decide(member(number(x), reals(ZERO, number(2), lo_open, hi_open))) for x in range(-1, 4)]
    assert inside == [False, not lo_open, True, not hi_open, False]


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("sum(i for i in 3/2..7/2)", 5),
        ("sum(1 for y in {0,1}^(3/2))", 2),
        ("sum(1 for y in hyperedges(7/2, 3/2))", 3),
        ("sum(i for i in {1, 5, 3})", 9),
        ("sum(i for i in {-1, 3, 4, 0})", 6),
        ("sum(floor(i) for i in {1, 5/2})", 3),
    ],
)
def test_the_members_of_a_domain_whose_parts_are_not_whole_or_not_adjacent(text, total):
    assert canonical(term(text)) is number(total)


def test_a_set_of_adjacent_integers_is_a_range():
    assert finite_set(*map(number, (4, 2, 3, 2))) is integers(number(2), number(4))


@pytest.mark.parametrize("join", [add, mul])
def test_long_constants_are_not_folded_without_end(join):
    assert join(*(1 / number(2**3000 + i) for i in range(9))).op == join.__name__


def test_a_pass_over_a_term_is_charged_for_its_arguments():
    with pytest.raises(LimitExceeded), limits.budget(100):
        substitute(bundle(*[X] * 200), {X.name: X + 1})


def test_a_listing_is_charged_for_its_entries_before_it_makes_any():
    listing = Listing()
    with pytest.raises(LimitExceeded), limits.budget(500):
        listing.add(vectors(BITS, number(1000)))
    assert not listing.counters


def test_a_listing_is_charged_for_the_product_of_its_long_ranges():
    domain = vectors(integers(number(-(2**4000)), number(2**4000)), number(128))
    with pytest.raises(LimitExceeded), limits.budget(10_000):
        Listing().add(domain)


def test_the_late_callback_of_a_dead_term_leaves_its_successor():
    """As when another thread collects the term. Two objects for one number would be taken to differ."""
    stale = graph._Entry(graph.Term())
    alive = graph.number(123456789)
    (stale.identity,) = [identity for identity, entry in graph._table.items() if entry() is alive]
    stale.remove()
    assert graph.number(123456789) is alive
