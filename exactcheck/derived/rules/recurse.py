"""recurse: one step of the recursive definition that `of` calls.

In the first subgoal the body is undefined at these arguments, and so is the call. In the second both are defined, and
the body stands for the call. If its values are arrays, that goes for every entry.
"""

from functools import partial

from ...kernel import FALSE, TRUE, Term, Theorem, assume, compare, conjuncts, negate, require
from ..goal import Goal
from ..logic.calls import from_definition
from ..logic.conversions import Conversion, Reasons, Rewrite
from ..logic.rules import as_equality, by_cases, falsity, forwards, with_args
from ..normal.canonical import canonical, plain
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    call = step.term("of")
    require(call.op == "call", "`of` must be a call of a recursive definition")
    defined = call.data.unfolded(call.args)[1]
    cases = [(case, Reasons({*goal.hypotheses, *conjuncts(case)})) for case in (negate(defined), defined)]
    subgoals = []
    for case, reasons in cases:
        convert = Conversion(partial(_replaced, call, case is defined))
        for fact in goal.facts:
            reasons.add(convert(fact), lambda fact=fact, convert=convert: forwards(assume(fact), convert.proof(fact)))  # type: ignore[misc]
        subgoals.append(goal.with_facts(case, *map(convert, goal.facts)))
    step.justify = lambda *closed: by_cases(
        cases[0][0], *(reasons.grounded(x) for (_, reasons), x in zip(cases, closed, strict=True))
    )
    return subgoals


def _replaced(call: Term, is_defined: bool, term: Term) -> Rewrite | None:
    function = call.data
    ends = function.ends(call.args)

    def is_the_call(other: Term) -> bool:
        return other.data is function and canonical(function.ends(other.args).args[1]) is canonical(ends.args[1])

    def ending(other: Term) -> Theorem:
        """That it ends, or that it does not."""
        defined = function.unfolded(call.args)[1]
        known = assume(defined if is_defined else negate(defined))
        fact = from_definition(call, ends if is_defined else negate(ends), known)
        return forwards(fact, with_args(fact.term, plain().equal(ends.args[1], function.ends(other.args).args[1])))

    if term.op in ("<", "<=") and (node := term.args[term.op == "<"]).op == "ends" and is_the_call(node):
        if term not in (function.ends(node.args), negate(function.ends(node.args))):
            return None
        is_true = (term.op == "<") == is_defined
        return (TRUE, lambda: ending(node)) if is_true else (FALSE, lambda: falsity(ending(node)))
    if is_defined and term.op == "call" and is_the_call(term):
        body = function.unfolded(term.args)[2]
        return body, lambda: as_equality(term, body, from_definition(term, compare("==", term, body), ending(term)))
    return None
