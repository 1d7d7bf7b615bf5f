"""Tactics, and the context through which one hands subgoals to others."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar
from warnings import warn

from ...derived import Driver, Given, Goal, definedness_goals, main_goal, show
from ...kernel import Claim, InputError, Json, LimitExceeded, Point, Rejected, Statement, Term, limits
from . import budget
from .evidence import above, definitions_in, written

_FAULTS = (ArithmeticError, AssertionError, AttributeError, LookupError, StopIteration, TypeError, ValueError)
_WORTH_TRACING = 1000  # steps
T = TypeVar("T")
Tactic = Callable[["Context", Goal], Json | None]
"""It gives a step that closes the goal, or None if it has nothing to say. It may raise GaveUp or Counterexample."""


class GaveUp(Exception):
    """No proof was found, and the text says what stayed open. If that is `final`, no later tactic is asked."""

    def __init__(self, reason: str = "", final: bool = False) -> None:
        super().__init__(reason)
        self.final = final


class TacticFault(RuntimeWarning):
    """A tactic raised an error that it should not. The tests treat this as an error."""


class Counterexample(Exception):
    """The context's target fails at this point."""

    def __init__(self, point: Point) -> None:
        self.point = point


@dataclass(frozen=True)
class Hints:
    """Texts in the claim language that guide the search. The kernel checks whatever comes of them."""

    lemmas: tuple[str, ...] = ()
    witnesses: tuple[str, ...] = ()
    outline: str = ""  # of the proof
    given: tuple[Given, ...] = ()  # by the entries that the claim uses
    offered: tuple[str, ...] = ()  # the names of those of which search finds instances by itself


@dataclass
class Search:
    """What lasts for the whole of one claim."""

    claim: Claim
    table: tuple[Tactic, ...]
    hints: Hints = Hints()
    effort: float = 1
    trace: Callable[[str], object] | None = None  # is given a line for each tactic that has done something
    driver: Driver = field(init=False)
    lemmas: list[Json] = field(default_factory=list)  # those proved so far, as they stand in the evidence
    memo: dict[Hashable, Any] = field(default_factory=dict)
    is_cut_short: bool = False  # a tactic ran out of a large share, so that more effort may help
    refunded: int = 0  # steps that were spent on parts which were proved

    def __post_init__(self) -> None:
        self.driver = Driver(self.claim.scope)


@dataclass(frozen=True)
class Context:
    """Where in the search a goal stands. A tactic that wants another for its subgoals makes a copy."""

    search: Search
    tactics: tuple[Tactic, ...]  # those to which a subgoal goes: the table, or one of its sections
    target: Statement | None = None  # which a point of the goal may refute
    fixed: Point = field(default_factory=dict)  # the values of the target's variables that steps above have removed
    path: tuple[str, ...] = ()  # the names of the tactics at work, the outermost first
    outer: tuple[str, ...] = ()  # those of the tactics that wait for the target as a lemma
    root: Goal = Goal()  # at which the section was entered
    round: int = 0  # of iterative deepening. Later rounds try unlikelier steps
    depth: int = 0  # how many more costly steps one branch may take
    idle: frozenset[Term] = frozenset()  # facts outside the set of support, from which nothing is derived

    def using(self, *tactics: Tactic) -> "Context":
        return replace(self, tactics=tactics)

    def whole(self) -> "Context":
        """In which subgoals go to the whole table."""
        return replace(self, tactics=self.search.table, round=0, depth=0, idle=frozenset())

    def at(self, depth: int) -> "Context":
        return replace(self, depth=depth)

    def testing(self, target: Statement | None) -> "Context":
        return replace(self, target=target, fixed={})

    def fixing(self, values: Point) -> "Context":
        return replace(self, fixed={**self.fixed, **values})

    def cached(self, key: Hashable, compute: Callable[[], T]) -> T:
        if key not in self.search.memo:
            self.search.memo[key] = compute()
        return self.search.memo[key]

    def prove(self, goal: Goal) -> Json:
        """A step that closes the goal, from the first tactic that finds one. Raises GaveUp.

        A goal that failed, or is under way, is tried again only with more depth or a much larger share.
        """
        memo, key = self.search.memo, (goal, self.tactics, self.target, self.idle)
        if goal in memo:
            return memo[goal]
        means, (tried, reason) = (self.round, self.depth, budget.left().bit_length()), memo.get(key, ((), ""))
        if means <= tried:
            raise GaveUp(reason)
        memo[key] = means, reason
        for tactic in self.tactics:
            try:
                if (step := self._ask(tactic, goal)) is not None:
                    memo[goal] = step
                    return step
            except GaveUp as obstacle:
                reason = _better(reason, obstacle.args[0])
                if obstacle.final:
                    break
            except LimitExceeded as limit:
                reason = _better(reason, str(limit) if budget.left() else _Vague(limit))
            except (Rejected, InputError) as error:
                reason = f"the kernel rejected the evidence that search found: {error}"
            except _FAULTS as fault:  # a fault in one tactic costs the user no more than that tactic
                warn(f"the tactic {name_of(tactic)} failed, and was skipped: {fault!r}", TacticFault, stacklevel=1)
            except Counterexample:
                del memo[key]
                raise
        if not reason and self.tactics is self.search.table:
            reason = _Vague(f"no rule decides the case where {self.describe(goal)}")
        memo[key] = means, reason
        raise GaveUp(reason)

    def _ask(self, tactic: Tactic, goal: Goal) -> Json | None:
        budget.spend(10)
        before, outcome = budget.left() - self.search.refunded, "gave up"
        try:
            step = tactic(replace(self, path=(*self.path, name_of(tactic))), goal)
            outcome = outcome if step is None else "proved"
            return step
        except Counterexample:
            outcome = "counterexample"
            raise
        finally:
            cost = before - budget.left() + self.search.refunded
            if self.search.trace and (outcome != "gave up" or cost >= _WORTH_TRACING):
                self.search.trace(
                    f"{cost:>11,} steps  {'  ' * len(self.outer + self.path)}{name_of(tactic)}: {outcome}"
                )

    def attempt(self, goal: Goal) -> Json | None:
        """`prove`, with None for giving up."""
        with suppress(GaveUp):
            return self.prove(goal)
        return None

    def subgoals(self, goal: Goal, step: Json) -> list[Goal] | None:
        """What the kernel's rule leaves, or None if it rejects the step."""
        with suppress(Rejected):
            return self.search.driver.apply(goal, step)
        return None

    def computed(self, goal: Goal, step: Json) -> list[Goal] | None:
        """`subgoals`, for a rule that is sure to end. It may take all the work that the kernel allows a claim."""
        with suppress(Rejected):
            return self.refunded(lambda: self.search.driver.apply(goal, step), limits.WORK)
        return None

    def check(self, goal: Goal, proof: Json) -> None:
        """Raises Rejected unless the proof closes the goal."""
        self.refunded(lambda: self.search.driver.close(goal, proof), limits.WORK)

    def by(self, goal: Goal, step: Json, last: Callable[[Goal], Json | None] | None = None) -> Json | None:
        """The step with proofs of its subgoals below it. The last of them may have a way of its own."""
        if (subgoals := self.subgoals(goal, step)) is None:
            return None
        proofs = []
        for subgoal in subgoals:
            if (proof := last(subgoal) if last and subgoal is subgoals[-1] else self.attempt(subgoal)) is None:
                return None
            proofs.append(proof)
        return above(step, proofs)

    def prove_from(self, goal: Goal, facts: Sequence[Term]) -> Json:
        """A proof that is looked for with only these of the goal's facts in sight. Raises GaveUp."""
        proof = self.prove_part(goal.with_facts(*facts))
        with suppress(Rejected):
            self.check(goal, proof)
            return proof
        return self.prove_part(goal)

    def describe(self, goal: Goal, longest: int = 400) -> str:
        """The facts for a reader, with the claim's definitions folded."""
        with limits.budget():  # the running share may be used up
            names = self.cached(definitions_in, lambda: definitions_in(self.search.claim.parsed))
            texts = (f"({show(fact, names)})" if fact.op == "or" else show(fact, names) for fact in goal.facts)
            text = " and ".join(texts) or "nothing is known"
        return text if len(text) <= longest else f"{text[:longest]}..."

    def split(self, goal: Goal, formula: Term) -> Json | None:
        return self.by(goal, {"rule": "cases", "on": written(formula, goal)})

    def refunded(self, work: Callable[[], T], steps: int | None = None) -> T:
        """Work that costs nothing unless it raises, so that many easy parts are as easy as one."""
        with limits.budget(before := budget.left() if steps is None else steps):
            result = work()
            spent = before - budget.left()
        if self.search.refunded < 2 * limits.WORK * self.search.effort:
            self.search.refunded += spent
            budget.spend(-spent)
        return result

    def prove_part(self, goal: Goal) -> Json:
        return self.refunded(lambda: self.prove(goal))

    def establish(self, statement: Statement, tactic: Tactic | None = None) -> Json:
        """The evidence that a closed or `forall` statement holds. Raises Counterexample or GaveUp."""
        context = Context(self.search, self.search.table, statement, outer=(*self.outer, *self.path))
        defined = [context.prove_part(goal) for goal in definedness_goals(statement)]
        proof = committed((tactic or Context.prove)(context, main_goal(statement)))
        return {**({"defined": defined} if defined else {}), "proof": proof}

    def add_lemma(self, name: str, text: str) -> Statement:
        """Prove a lemma, for later steps to use."""
        statement = Statement(text, self.search.claim.scope)
        try:
            evidence = self.establish(statement)
        except Counterexample as found:
            at = ", ".join(f"{name} = {show(value)}" for name, value in found.point.items())
            raise GaveUp(f"the lemma `{statement.text}` is false" + (at and f" at {at}")) from None
        self.record_lemma(name, statement, evidence)
        return statement

    def record_lemma(self, name: str, statement: Statement, evidence: Json) -> None:
        self.search.lemmas.append({"name": name, "statement": statement.text, **evidence})
        self.search.driver.lemmas[name] = statement


class _Vague(str):
    """A reason that names no method."""


def _better(old: str, new: str) -> str:
    return new if new and not (old and isinstance(new, _Vague)) else old


def name_of(tactic: Tactic) -> str:
    """As in "analysis.slopes.monotone"."""
    return f"{tactic.__module__.rpartition('.tactics.')[2]}.{tactic.__name__}"


def committed(proof: Json | None) -> Json:
    """For a step that loses nothing: if it has led to no proof, later tactics need not try."""
    if proof is None:
        raise GaveUp(final=True)
    return proof
