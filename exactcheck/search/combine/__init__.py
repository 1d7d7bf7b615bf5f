"""Search for `combine`, and for the cases that lead to it."""

from contextlib import suppress
from functools import partial

from ...derived import Goal, opposite, unroll
from ...kernel import Json, Rejected, Sort, Term, subterms
from ..prover import Prover, Stuck
from . import witness
from .effort import Effort, Exhausted
from .pieces import local_facts
from .problem import Advice, Problem, Setting
from .tree import Hard, Open, Tree
from .writing import evidence

EFFORT = 8_000_000
_EASY = 250_000  # a search that takes more has a look at independent pieces, and asks z3 for a point
_GLANCE = 120_000
_ALGEBRAIC = {"number", "var", "add", "mul", "abs", "min", "max", "floor", "mod", "if", "list", "at"}


def polynomial(prover: Prover, goal: Goal) -> Json | None:
    """For a goal that is piecewise algebraic."""
    return _checked(prover, goal, EFFORT) if _suits(goal) else None


def at_a_glance(prover: Prover, goal: Goal) -> Json | None:
    """A short try at any other goal in several variables, before analysis has its turn."""
    return None if len(goal.formula.free) < 2 or _suits(goal) else _checked(prover, goal, _GLANCE)


def with_opaque_atoms(prover: Prover, goal: Goal) -> Json | None:
    """For any other goal. Of a term such as exp(x) it knows only the interval bounds."""
    return None if _suits(goal) else _checked(prover, goal, EFFORT // 4)


def _checked(prover: Prover, goal: Goal, units: int) -> Json | None:
    """Should the kernel not read a term back as it was meant, later strategies still get their turn."""
    if (steps := refutation(prover, goal, units)) is not None:
        try:
            prover.driver.close(goal, steps)
        except Rejected as error:
            raise Stuck(f"the kernel rejected the evidence that search found: {error}") from None
    return steps


def refutation(prover: Prover, goal: Goal, units: int = EFFORT, advice: Advice | None = None) -> Json | None:
    """Steps that close the goal, if about so many microseconds of work find them. It may raise Counterexample."""
    effort, offer = Effort(units // 10 if prover.has_run_dry else units), partial(witness.offer, prover, goal)
    try:
        return _search(Tree(Problem(Setting(goal, advice or Advice()), goal.formula, effort), offer))
    except Open as case:
        offer(case.values)
    except Exhausted:
        prover.has_run_dry |= units >= EFFORT
    finally:
        prover.spend(effort.used // 2000)
    return None


def _search(tree: Tree) -> Json:
    problem, root = tree.problem, tree.root()
    goal, effort = problem.setting.goal, problem.effort
    with suppress(Hard):
        return evidence(goal, tree.refute_within(root, _EASY))
    cuts = {}
    with effort.part(effort.units // 2) as half:
        for fact, steps in local_facts(problem, half, tree.offer):
            cuts[fact, problem.premise()] = steps
    root = root.given(list(cuts), effort)
    try:
        proof = tree.refute_within(root, _EASY if cuts else -1)
    except Hard:
        tree.ask_z3()
        proof = tree.refute_within(root, effort.units)
    return evidence(goal, proof, {opposite(fact): steps for (fact, bit), steps in cuts.items() if proof.why & bit})


def _suits(goal: Goal) -> bool:
    """Whether the goal is piecewise algebraic. One with roots and few variables suits analysis better."""
    with_roots = len(goal.formula.free) > 2 or any(term.rank for term, _ in goal.variables)

    def is_algebraic(term: Term) -> bool:
        if term.op == "pow":
            return term.args[1].op == "number" and (with_roots or term.args[1].data.q == 1 or not term.free)
        return term.op in _ALGEBRAIC or (term.sort == Sort.BOOL and not term.height)

    return all(map(is_algebraic, subterms(unroll(goal.formula))))
