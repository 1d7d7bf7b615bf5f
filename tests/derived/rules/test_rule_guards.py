"""Guards of the rules for logic and sums that ordinary proofs never meet."""

from functools import partial

import pytest
from support import close, subgoals

from exactcheck.derived import decide
from exactcheck.derived.facts.meanings import atoms, meaning
from exactcheck.derived.facts.propagation import Consequences, bounds_form
from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Claim, Rejected, assume, limits
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.terms.binders import substitute

COMBINE = {"rule": "combine"}
EVERYWHERE = "forall n in 0..9, x in reals, z in [1, 2]^(1, 1), S in hyperedges(2, 2), T in hyperedges(2, 2): 0 == 1"
GOAL = main_goal(Claim(EVERYWHERE).parsed)
POINT = {"n": "3", "x": "1", "z": "[[1]]", "S": "[1, 2]", "T": "[2, 1]"}


def term_of(text):
    return read_term(text, GOAL.scope).term


def holds_at_the_point(formula):
    return decide(substitute(formula, {name: term_of(text) for name, text in POINT.items()}))


@pytest.mark.parametrize(
    "step",
    [
        {"rule": "linear", "of": "sum(sum(i + j for j in {n, 7}) for i in 1..n)"},
        {"rule": "extremum", "of": "max(i for i in {n, 7, 9})"},
        {"rule": "cases", "on": "min(x, n, 2) <= 1"},
    ],
    ids=str,
)
def test_the_first_subgoal_keeps_the_point(step):
    with limits.budget():
        assert holds_at_the_point(subgoals(GOAL.given(term_of("max(x, n, 2) > 1")), step)[0].formula)


@pytest.mark.parametrize("text", ["S[1] == T[2]", "z[2, 1]"])
def test_a_meaning_holds_for_another_hyperedge_and_outside_the_rows(text):
    with limits.budget():
        assert holds_at_the_point(meaning(term_of(text), GOAL.variables))


def test_atoms_are_numbers_outside_binders_and_functions():
    formula = term_of("2*sqrt(x) + n^(x + pi) + sin(x*e) > 1 or all(abs(i) > 0 for i in 1..n)")
    assert set(atoms(formula)) == set(map(term_of, ["sqrt(x)", "x", "n^(x + pi)", "sin(x*e)"]))


def test_propagation_keeps_disjunctions_and_the_best_bound():
    with limits.budget():
        known = Consequences(
            (fact, partial(assume, fact)) for fact in map(term_of, ["x > 5 or n > 2", "x < 1", "x < 3"])
        )
        assert known.holds(bounds_form(term_of("n > 1 and x < 2")))


@pytest.mark.parametrize(
    ("false", "proof", "reason"),
    [
        ("forall x in (0, 1), n in 0..inf: any(x > 0 for i in 1..n)", COMBINE, "do not contradict"),
        ("forall n in -inf..5: n > 0", {"rule": "cases", "value": "n"}, "between two bounds"),
        ("forall n in 1..inf: n < 0", {"rule": "witness", "of": "any(i > 1 for i in 1..n)", "name": "5"}, "plain name"),
    ],
)
def test_rejected(false, proof, reason):
    with pytest.raises(Rejected, match=reason):
        close(false, proof)


def test_the_goal_is_still_to_be_closed_after_a_lemma_applies():
    lemma = {"name": "gap", "statement": "forall m in 1..inf: m > 0", "proof": COMBINE}
    with pytest.raises(Rejected, match="do not contradict"):
        close("forall n in 1..inf: n < 0", {"rule": "lemma", "name": "gap", "at": {"m": "n"}, "each": COMBINE}, [lemma])
