"""Steps with random terms, which need not be defined. Whatever a step is, each point of its goal must survive it."""

from contextlib import suppress
from functools import partial
from itertools import product
from random import Random

import pytest
from random_terms import Texts
from support import subgoals

from campaigns.expressions import Writer
from exactcheck.derived import decide
from exactcheck.derived.facts.meanings import atoms, explained, meaning
from exactcheck.derived.facts.propagation import Consequences, as_bounds, bounds_form
from exactcheck.derived.goal import main_goal
from exactcheck.kernel import TRUE, Claim, LimitExceeded, Rejected, assume, conjoin, conjuncts, limits
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.terms.binders import substitute
from exactcheck.kernel.terms.formulas import negate
from exactcheck.kernel.terms.graph import number

REGION = main_goal(Claim("forall n in -1..3, t in {-1/2, 0, 2}, v in {-1, 2}^3: 0 == 1").parsed)
VALUES = {"n": ["-1", "0", "1", "2", "3"], "t": ["-1/2", "0", "2"], "v": ["[-1, 2, 2]", "[2, -1, -1]"]}
INDICES = [number(i) for i in range(-6, 9)]  # they hold each range below


def read(text):
    return read_term(text, REGION.scope).term


def truth(formula, point):
    return decide(substitute(formula, point), most_bits=256)


def random_point(rng):
    return {name: read(rng.choice(texts)) for name, texts in VALUES.items()}


def true_formulas(rng, point, count):
    formulas = [read(Writer(rng, 0, ("n", "t"), ("v",)).formula(rng.randint(0, 1)).text) for _ in range(count)]
    return [each for formula in formulas for each in (formula, negate(formula)) if truth(each, point)]


def random_step(rng):
    outside, inside, deeper = (Writer(rng, 0, ("n", "t", *indices), ("v",)) for indices in ("", "ii", "ijj"))
    a, b, f, g = outside.term(1).text, outside.term(1).text, inside.term(2).text, deeper.term(1).text
    lo, hi = rng.choice(["1", "n", "t", "-n"]), rng.choice(["n", "3", "t + 1", "2*n - 1"])
    over, inner = f"for i in {lo}..{hi}", f"for j in {rng.choice(['1..n', 'i..3', '{t, n}', 't..i'])}"
    formula, test = inside.formula(1).text, inside.formula(0).text
    total = f"{rng.choice(['sum', 'prod'])}({f} {over})"
    steps = [
        {"rule": "cases", "on": outside.formula(1).text},
        {"rule": "cases", "value": f"floor({a})"},
        {"rule": "rewrite", "terms": {rng.choice(["n", "t", "2", "v[1]"]): rng.choice(["n", "t", "2", a])}},
        {"rule": "enumerate", "over": rng.choice([["n"], ["t"], ["v"], ["n", "v"]])},
        {"rule": "witness", "of": f"any({formula} {over})", "name": "w"},
        {"rule": "instance", "of": f"all({formula} {over} if {test})", "at": [a]},
        {"rule": "extremum", "of": f"{rng.choice(['min', 'max'])}({g} {over} if {test} {inner})"},
        {"rule": "induction", "of": f"all({formula} {over})", "name": "w"},
        {"rule": "linear", "of": f"sum({f}*sum({g} {inner}) {over})"},
        {"rule": "termwise", "of": f"all({f} {rng.choice(['<', '<=', '=='])} {b} {over})", "name": "w", "except": [a]},
        {"rule": "split", "of": total, "after": a},
        {"rule": "reindex", "of": total, "by": a, "reversed": rng.random() < 0.5},
        {"rule": "swap", "of": f"sum({g} {over} {inner})"},
        {"rule": "unfold", "of": rng.choice([total, f"{a}^{b}", f"factorial({a})"])},
    ]
    return rng.choice(steps)


def may_hold(subgoal, point):
    new = [term.name for term, _ in subgoal.variables if term.name not in point]
    extensions = (dict(zip(new, values, strict=True)) for values in product(INDICES, repeat=len(new)))
    return any(truth(subgoal.formula, point | more) is not False for more in extensions)


@pytest.mark.parametrize("seed", range(10))
def test_a_point_survives_a_random_step(seed):
    rng, applied = Random(seed), 0
    for _ in range(12):
        point = random_point(rng)
        goal, step = REGION.given(*true_formulas(rng, point, 2)), random_step(rng)
        with suppress(Rejected, LimitExceeded), limits.budget(100_000):
            assert any(may_hold(subgoal, point) for subgoal in subgoals(goal, step)), (step, point)
            applied += 1
    assert applied >= 6


@pytest.mark.parametrize("seed", range(20))
def test_what_propagation_derives_from_truths_is_true(seed):
    rng = Random(seed)
    point = random_point(rng)
    facts = true_formulas(rng, point, 4)
    meanings = [meaning(atom, REGION.variables) for fact in facts for atom in atoms(bounds_form(fact))]
    known = Consequences((fact, partial(assume, fact)) for fact in [*facts, *meanings])
    assert not known.contradiction()
    for formula in known.true:
        theorem = known.proof(formula)()
        assert theorem.formula is formula and theorem.hypotheses <= {*conjuncts(conjoin(*facts, *meanings))}
    assert all(truth(formula, point) is not False for formula in known.true)


@pytest.mark.parametrize("seed", range(30))
def test_bounds_forms_and_meanings_have_proofs(seed):
    rng = Random(seed)
    texts = [Writer(rng, 0, ("n", "t"), ("v",)).formula(2).text, Texts(rng).formula(["n", "t", "v"], 2)[0]]
    with limits.budget():
        for formula in map(read, texts):
            theorem = as_bounds(formula)
            assert (theorem.hypotheses, theorem.term, theorem.value) == (set(), formula, bounds_form(formula))
            for atom in atoms(theorem.value):
                fact, proof = explained(atom, REGION.variables)
                if fact is not TRUE:
                    assert proof().formula is fact and proof().hypotheses <= REGION.hypotheses, atom
