"""The tactics that end in `combine`."""

from contextlib import suppress
from functools import partial

from ....derived import Goal, opposite, unroll
from ....kernel import Json, Sort, Term, subterms
from ...core import budget
from ...core.context import Context, GaveUp
from ...shared.counterexamples import offer_model
from .pieces import local_facts
from .problem import Advice, Problem, Setting
from .tree import Open, Tree
from .writing import evidence

_EASY = 350_000  # a search that takes more has a look at independent pieces, and asks z3 for a point
_AT_A_GLANCE, _BRIEFLY = 30_000, 160_000
_ALGEBRAIC = {"number", "var", "add", "mul", "abs", "min", "max", "floor", "mod", "if", "list", "at"}


def polynomial(context: Context, goal: Goal) -> Json | None:
    """For a goal that is piecewise algebraic."""
    return _checked(context, goal, budget.left()) if is_algebraic(goal) else None


def at_a_glance(context: Context, goal: Goal) -> Json | None:
    """A try so short that it looks for no counterexample."""
    return context.cached((at_a_glance, goal), lambda: _checked(context.testing(None), goal, _AT_A_GLANCE))


def briefly(context: Context, goal: Goal) -> Json | None:
    """A short try at any other goal in several variables."""
    return None if len(goal.formula.free) < 2 or is_algebraic(goal) else _checked(context, goal, _BRIEFLY)


def with_opaque_atoms(context: Context, goal: Goal) -> Json | None:
    """For any other goal. Of a term such as exp(x) it knows only the interval bounds."""
    return None if is_algebraic(goal) else _checked(context, goal, budget.left())


def _checked(context: Context, goal: Goal, steps: int) -> Json | None:
    """Should the kernel not read a term back as it was meant, later tactics still get their turn."""
    if (proof := refutation(context, goal, steps)) is not None:
        context.check(goal, proof)
    return proof


def refutation(context: Context, goal: Goal, steps: int, advice: Advice | None = None) -> Json | None:
    """A proof, if so many steps find one. It may raise Counterexample."""
    offer = partial(offer_model, context, goal)
    try:
        with budget.share(steps):
            return _search(Tree(Problem(Setting(goal, advice or Advice()), goal.formula), offer))
    except Open as case:
        offer(case.values)
    return None


def _search(tree: Tree) -> Json:
    problem, root = tree.problem, tree.root()
    with suppress(GaveUp):
        return evidence(problem.setting.goal, tree.refute_within(root, _EASY))
    cuts = {}
    with budget.share(budget.left() // 2):
        for fact, steps in local_facts(problem, tree.offer):
            cuts[fact, problem.premise()] = steps
    root = root.given(list(cuts))
    try:
        proof = tree.refute_within(root, _EASY if cuts else -1)
    except GaveUp:
        tree.ask_z3()
        proof = tree.refute_within(root, budget.left())
    used = {opposite(fact): steps for (fact, bit), steps in cuts.items() if proof.why & bit}
    return evidence(problem.setting.goal, proof, used)


def is_algebraic(goal: Goal) -> bool:
    """Whether the goal is piecewise algebraic. One with roots and few variables suits analysis better."""
    with_roots = len(goal.formula.free) > 2 or any(term.rank for term, _ in goal.variables)

    def suits(term: Term) -> bool:
        if term.op == "pow":
            return term.args[1].op == "number" and (with_roots or term.args[1].data.q == 1 or not term.free)
        return term.op in _ALGEBRAIC or (term.sort == Sort.BOOL and not term.height)

    return all(map(suits, subterms(unroll(goal.formula))))
