"""The tactic for an inequality between rational functions, in the unknowns or in their roots."""

from contextlib import suppress
from functools import partial

from .....derived import Goal, unroll
from .....kernel import Json, Term, compare, subterms
from ....core import budget
from ....core.context import Context
from ....shared.polynomials import Ring
from ..combine import at_a_glance
from ..proofs import Proof
from ..writing import evidence
from .centre import Centre
from .cones import Stuck, Subdivision, Tree
from .forms import Fact, Forms
from .inequality import Inequality, inequality_in, unknowns_of
from .leaves import Prover
from .symmetry import without_loss

_MANY = 4  # unknowns, of which some are best removed by completing the square


def by_differences(context: Context, goal: Goal) -> Json | None:
    if (inequality := inequality_in(goal)) is None or not inequality.is_algebraic or inner_roots(inequality.denial):
        return None
    if inequality.is_quadratic:
        return None
    proof = at_a_glance(context, goal) or without_loss(context, inequality, subdivided)
    if proof:
        context.check(goal, proof)
    return proof


def inner_roots(term: Term) -> list[Term]:
    """The roots of more than a number or a mere unknown."""
    roots = (part for part in subterms(unroll(term)) if part.op == "pow" and not part.args[1].is_whole)
    return [root for root in roots if root.free and [root.args[0]] != unknowns_of(root)]


def subdivided(context: Context, inequality: Inequality) -> Json | None:
    """It first finds the signs of the denominators."""
    signs = []
    for _, below in Ring([inequality.gap]).reciprocals():
        options = compare("<", 0, below), compare("<", below, 0)
        if not any(map(inequality.is_evident, options)):
            signs.append(options[Centre(inequality).sign(below) < 0])
    return inequality.given(context, signs, partial(_by_cones, context))


def _by_cones(context: Context, inequality: Inequality) -> Json | None:
    forms = Forms(inequality)
    if not (facts := forms.facts()):
        return None
    denials = [facts[0], *([forms.completed(facts[0])] if len(inequality.unknowns) >= _MANY else [])]
    for denial in dict.fromkeys(reversed(denials)):
        with suppress(Stuck):
            tree = None if denial.value.is_constant() else Subdivision(forms.ring, [denial, *facts[1:]]).tree()
            written = partial(_proof, context, forms, [denial, *facts[1:]], tree)
            if proof := context.refunded(written, budget.STEPS // 2):
                return evidence(inequality.goal, proof)
    return None


def _proof(context: Context, forms: Forms, facts: list[Fact], tree: Tree | None) -> Proof | None:
    if tree is None:
        return forms.establishing(facts[0], None)
    prover = Prover(context, forms.ring)
    proof: Proof | None = prover.proof(tree)
    for fact in (fact for fact in facts if fact in prover.used):
        proof = proof and forms.establishing(fact, proof)
    return proof
