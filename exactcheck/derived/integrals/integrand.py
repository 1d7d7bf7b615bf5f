"""An integral as a step names it, the conditions that the step leaves to show, and the goal rewritten."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ...kernel import (
    FALSE,
    INFINITE,
    INFINITY,
    MINUS_INFINITY,
    TRUE,
    ZERO,
    Term,
    Theorem,
    almost_everywhere,
    assume,
    body_at,
    choose,
    compare,
    congruence,
    conjoin,
    domains,
    equivalent,
    implies,
    indicator,
    integral,
    is_integrable,
    laws,
    limits,
    negate,
    require,
    subterms,
    symmetric,
    transitive,
)
from ..facts.plain import SideGoal
from ..goal import Goal
from ..logic.conversions import Conversion, Rewrite
from ..logic.rules import (
    Proof,
    absurd,
    as_equality,
    by_cases,
    by_contradiction,
    chain,
    detach,
    falsity,
    forwards,
    generalised,
    part_of,
    reflexive,
    using,
    with_args,
)
from ..measures.laws import measure_law
from ..normal.canonical import plain
from ..step import Step
from .shown import normal_integrand


class Integrand(NamedTuple):
    """A body in x, to be integrated with respect to a measure."""

    x: Term
    measure: Term
    body: Term

    @property
    def integral(self) -> Term:
        return integral(*self)

    @property
    def is_finite(self) -> Term:
        return is_integrable(*self)

    @property
    def is_ordered(self) -> Term:
        """That its interval is not empty."""
        lo, hi = self.measure.args
        return TRUE if lo is MINUS_INFINITY or hi is INFINITY else compare("<", lo, hi)

    def of(self, body: Term) -> "Integrand":
        return self._replace(body=body)

    def on(self, lo: Term, hi: Term) -> "Integrand":
        return self._replace(measure=domains.reals(lo, hi))

    def law(self, name: str, *facts: Theorem, v: Term = ZERO, a: Term = ZERO) -> Theorem:
        """A law of the kernel, with the body as its u."""
        return using(measure_law(name, *self, v, a), *facts)

    def almost(self, name: str, premise: Term, everywhere: Theorem, v: Term) -> Theorem:
        """A law whose premise, which need hold only almost everywhere, holds everywhere."""
        almost = almost_everywhere(self.x, self.measure, premise)
        return self.law(name, *[by_contradiction(almost, absurd(everywhere))] if almost is not TRUE else [], v=v)

    def agreeing(self, law: Theorem, condition: Term, value: Term) -> "Agreement":
        """From a law that has it agree with this condition and value."""
        gives = consequence(law, condition, conjoin(self.is_finite, equation := compare("==", self.integral, value)))
        equal = as_equality(self.integral, value, part_of(gives, equation))
        return Agreement(consequence(law, self.is_finite, condition), part_of(gives, self.is_finite), equal)


class Agreement(NamedTuple):
    """That a body is integrable just if a condition holds, and what its integral then is."""

    necessary: Theorem  # the condition, which assumes that the body is integrable
    sufficient: Theorem  # that it is integrable, which assumes the condition
    equal: Theorem  # the integral ≡ the value, which assumes the condition

    def using(self, *facts: Theorem) -> "Agreement":
        return Agreement(*(using(each, *facts) for each in self))


def consequence(law: Theorem, premise: Term, conclusion: Term) -> Theorem:
    """From one of the implications that a law joins: its conclusion, with its premise assumed."""
    return detach(part_of(law, implies(premise, conclusion)), premise, conclusion)


@limits.remembered
def is_elementary(term: Term) -> bool:
    """Whether it holds no integral and no limit."""
    return not any(part.op in INFINITE for part in subterms(term, lambda part: part.height > 0))


def background(goal: Goal) -> Goal:
    """The goal with only the facts that speak of no integral and no limit."""
    return goal.with_facts(*filter(is_elementary, goal.facts))


class Site:
    """The field `of` is an integral, or the formula integrable(...), and `name` is its variable in the other fields."""

    def __init__(self, goal: Goal, step: Step) -> None:
        named = step.term("of", "number or formula")
        self.has_value = named.op == "integral"
        binder = named.args[1] if named.op == "<" and named.args[0] is ZERO else named
        require(binder.op == ("integral" if self.has_value else "integrable"), "`of` must be an integral")
        x = step.new_variable("name", domains.support(binder.args[1]))
        require(not x.rank, "`of` must integrate over one number")
        step.scope = {**step.scope, x.name: x}
        self.goal, self.step, self.background = goal, step, background(goal)
        self.integrand = Integrand(x, binder.args[1], body_at(binder, x))
        self._sides: list[SideGoal] = []
        self._shown: list[Theorem] = []
        self.is_valid = self.given(laws.is_valid(binder.args[1]))

    def given(self, condition: Term) -> Proof:
        """A condition that is left to show. Its proof may be asked for once the subgoals are closed."""
        return self._side(self.background, condition)

    def throughout(self, domain: Term, condition: Term) -> Proof:
        """The same, at each x of a domain."""
        x = self.integrand.x
        at_x = self._side(self.background.declare(x, domain), condition)
        return lambda: generalised(x, domain, at_x())

    def show(self, part: Term, value: Term) -> None:
        """For the description of a failure."""
        if not part.free and value is not part:
            self.step.shown[part] = value

    def _side(self, goal: Goal, condition: Term) -> Proof:
        self._sides.append(SideGoal(goal, condition))
        return partial(self._shown.__getitem__, len(self._sides) - 1)

    def rewritten(self, condition: Term, value: Term, agreement: Callable[[], Agreement]) -> list[Goal]:
        """The side goals, and the goal in which the body is integrable just if the condition holds, with this value."""
        old, proved = self.integrand, list[Agreement]()
        is_own = value.op == "integral" and condition is is_integrable(*value.args)  # it is then 0 when the old one is
        new = value if is_own else choose(negate(condition), ZERO, value)  # the other order may fold

        def same_condition() -> Theorem:
            necessary, sufficient, _ = proved[0]
            if condition is FALSE:
                return falsity(by_contradiction(negate(old.is_finite), necessary))
            return sufficient if condition is TRUE else equivalent(sufficient, necessary)

        def same_value() -> Theorem:
            necessary, _, equal = proved[0]
            cases = []
            if condition is not FALSE:
                cases.append(chain(equal, symmetric(_branch(new, condition, condition))))
            if condition is not TRUE:
                diverges = old.law("divergence", by_contradiction(negate(old.is_finite), absurd(necessary)))
                vanishes = (
                    as_equality(new, ZERO, Integrand(*new.args).law("divergence"))
                    if is_own
                    else _branch(new, condition, negate(condition))
                )
                cases.append(chain(as_equality(old.integral, ZERO, diverges), symmetric(vanishes)))
            return using(by_cases(condition, *cases) if len(cases) > 1 else cases[0], self.is_valid())

        self.show(flag := old.is_finite.args[1], indicator(condition))
        self.show(old.integral, new if self.has_value else old.integral)
        conversion = _replacing(flag, (condition, same_condition), (new, same_value) if self.has_value else None)
        facts = [conversion(fact) for fact in self.goal.facts]
        for before, after in zip(self.goal.facts, facts, strict=True):
            self.step.reasons.add(after, partial(_converted, conversion, before))

        def justify(*closed: Theorem) -> Theorem:
            remaining: Iterator[Theorem] = iter(closed)
            self._shown[:] = [side.theorem(remaining) for side in self._sides]
            proved[:] = [agreement().using(self.is_valid())]
            return closed[-1]

        self.step.justify = justify
        return [*(goal for side in self._sides for goal in side.subgoals), self.goal.with_facts(*facts)]


def _branch(choice: Term, condition: Term, case: Term) -> Theorem:
    """A conditional as its branch in this case, unless it was folded to that."""
    is_conditional = choice.op == "if" and choice.args[0] is negate(condition)
    return with_args(choice, congruence(choice.args[0], [assume(case)])) if is_conditional else reflexive(choice)


def _converted(conversion: Conversion, fact: Term) -> Theorem:
    return forwards(assume(fact), conversion.proof(fact))


def _replacing(flag: Term, condition: Rewrite, value: Rewrite | None) -> Conversion:
    """It puts these in for the formula that a body is integrable and for its integral, however they are spelled."""
    wanted = normal_integrand(flag)

    def matches(term: Term, op: str) -> bool:
        return term.op == op and normal_integrand(term) == wanted

    def respelled(binder: Term) -> Theorem:
        own = integral(*flag.args) if binder.op == "integral" else flag
        forms = [with_args(each, *map(plain().equality, each.args[1:])) for each in (binder, own)]
        return chain(forms[0], symmetric(forms[1]))

    def step(term: Term) -> Rewrite | None:
        if value and matches(term, "integral"):
            return value[0], lambda: transitive(respelled(term), value[1]())
        if term.op in ("<", "<=") and ZERO in term.args and matches(found := term.args[term.op == "<"], "integrable"):

            def proof() -> Theorem:
                same = transitive(with_args(compare("<", ZERO, found), respelled(found)), condition[1]())
                return same if term.op == "<" else congruence(term, [same])

            return condition[0] if term.op == "<" else negate(condition[0]), proof
        return None

    return Conversion(step)
