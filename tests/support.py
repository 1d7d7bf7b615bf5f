"""What many tests share."""

import json
from contextlib import contextmanager

from exactcheck.derived.driver import Driver, Plan
from exactcheck.derived.justifying import Justifier
from exactcheck.derived.logic.rules import absurd, using
from exactcheck.kernel import (
    FACTS,
    ZERO,
    Claim,
    Obligation,
    Rejected,
    Sort,
    assume,
    bind,
    conjoin,
    domains,
    fact_formula,
    in_order,
    instance,
    limits,
    negate,
    variable,
    variables,
    verify,
)
from exactcheck.kernel.rules.lemmas import closing
from exactcheck.search import Hints, Unknown, decide


def certificate(statement, let=(), **hints):
    """The certificate of a claim that must be decided, replayed from its text."""
    result = decide(Claim(statement, let), Hints(**hints))
    assert not isinstance(result, Unknown), result.reason
    return verify(result.text())


def verdict(statement, let=()):
    result = decide(Claim(statement, let))
    return "unknown" if isinstance(result, Unknown) else verify(result.text()).verdict


def replay(statement, proof, verdict="proved", definitions=(), evidence=None, **fields):
    """Verify a certificate that is written by hand."""
    data = {"format": "exactcheck/1", "statement": statement, "definitions": list(definitions), "verdict": verdict}
    return verify(json.dumps({**data, **fields, "evidence": {**(evidence or {}), "proof": proof}}))


def close(statement, proof, lemmas=()):
    """Return only if the kernel accepts this proof of a closed or forall statement. It needs no example."""
    driver, parsed = Driver(), Claim(statement).parsed
    with limits.budget():
        for lemma in lemmas:
            driver.add_lemma(lemma, {})
        plans = driver.establish(parsed, [], proof)
    with _expanding():
        theorems = list(map(Justifier(driver).theorem, plans))
        left = closing([*parsed.definedness_obligations(), parsed.main_obligation()], theorems)
        assert not left or left <= set(map(fact_formula, FACTS)), left


@limits.budget()  # one check plans and justifies, as for a certificate, so that its local variables differ
def subgoals(goal, step, definitions=None):
    """What a step leaves of a goal. The kernel must agree that closing these would close the goal."""
    driver = Driver(definitions)
    with limits.budget():
        left, accepted = driver._applied(goal, step)
    with _expanding():
        claims, below = zip(*map(_taken_as_closed, left), strict=True) if left else ((), ())
        theorem = Justifier(driver)._justified(Plan(step["rule"], accepted), list(below))
        more = closing([Obligation(conjoin(*goal.hypotheses))], [theorem]) - set(claims)
        assert not more or more <= set(map(fact_formula, FACTS)), more
    return left


def shows_zero(method, term):
    """Whether the method finds a proof that the term is 0. The kernel must accept the proof."""
    if proof := method(term):
        theorem = proof()
        assert (theorem.hypotheses, theorem.term, theorem.value) == (frozenset(), term, ZERO)
    return bool(proof)


@contextmanager
def _expanding():
    """A step that its rule accepted must expand. So a test that expects a rejection is not satisfied by one here."""
    try:
        with limits.budget(limits.PROOF_WORK):
            yield
    except Rejected as error:
        raise AssertionError(f"the plan succeeded, but its expansion fails: {error}") from error


def _taken_as_closed(goal):
    """The closed formula that the goal has no point, and the contradiction of the goal's hypotheses with it."""
    facts, declared = conjoin(*in_order(goal.hypotheses)), dict(goal.variables)
    free = [*sorted(variables(facts), key=lambda x: (x.rank, x.name)), variable("unused_", Sort.REAL)]
    claim = negate(facts)
    for x in reversed(free):
        claim = bind("all", x, declared[x] if x.rank else domains.all_of(x.sort), claim)
    theorem = assume(claim)
    for x in free if claim.op == "all" else ():
        theorem = using(instance(theorem.term, x), theorem)
    return claim, absurd(assume(facts), theorem)
