"""law: what one of the laws says, by its `name`, with the terms `at`. First its premises must hold.

A law of functions has the variables x, y and z. A law of integrals has the integral `u`, which also gives the measure,
and the terms `v` and `a`. Where it asks something almost everywhere, that must hold everywhere.
The further law `bounded` says that what is at most `a` in size has an expectation.
"""

from ...kernel import TRUE, ZERO, Term, Theorem, are_texts, assume, body_at, conjoin, domains, in_order, require
from ..analysis.function_laws import LAWS, law
from ..facts.plain import SideGoal
from ..goal import Goal
from ..logic.rules import absurd, as_formula, by_contradiction, local, using
from ..measures.laws import MEASURE_LAWS, measure_law
from ..step import Step

_OF_TWO_INTEGRANDS = ("linearity", "equality", "positivity", "monotonicity", "domination")


def variables_of(name: str) -> str:
    """Each is one letter. There are none if there is no such law."""
    return "xyz" if name in LAWS else "uva" if name in (*MEASURE_LAWS, "bounded") else ""


def check(goal: Goal, step: Step) -> list[Goal]:
    name, texts = step.take("name", str), step.take("at", dict)
    require(variables_of(name), "there is no such law")
    require(are_texts(texts, dict) and texts.keys() <= {*variables_of(name)}, f"its variables are {variables_of(name)}")
    values = [step.read(texts[x]) if x in texts else ZERO for x in variables_of(name)]
    theorem = law(name, values) if name in LAWS else _of_integrals(name, *values)
    theorem = theorem if theorem.value is TRUE else as_formula(theorem)
    for premise in filter(_is_almost_everywhere, in_order(theorem.hypotheses)):
        theorem = using(theorem, by_contradiction(premise, absurd(assume(premise.args[0]))))
    side = SideGoal(goal, conjoin(*in_order(theorem.hypotheses)))
    step.justify = lambda *closed: using(using(closed[-1], theorem), side.theorem(iter(closed)))
    return [*side.subgoals, goal.given(theorem.term)]


def _of_integrals(name: str, u: Term, v: Term, a: Term) -> Theorem:
    require(u.op == "integral", "`u` must be an integral, an expectation or a probability")
    x = local(*domains.shape(u.args[1]))
    if name == "bounded":
        dominated = measure_law("domination", x, u.args[1], body_at(u, x), a, ZERO)
        return using(dominated, measure_law("constant", x, u.args[1], ZERO, ZERO, a))
    if name in _OF_TWO_INTEGRANDS:
        require(v.op == "integral" and v.args[1] is u.args[1], "`v` must have the measure of `u`")
        v = body_at(v, x)
    return measure_law(name, x, u.args[1], body_at(u, x), v, a)


def _is_almost_everywhere(premise: Term) -> bool:
    return premise.op == "or" and premise.args[0].op == "all"
