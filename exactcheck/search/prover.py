"""The search for a proof of one goal: each strategy is asked in turn, and may call back for its subgoals."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module

from ..derived import Driver, Goal, decide, show
from ..kernel import Claim, InputError, Json, LimitExceeded, Point, Rejected, Scope, Statement, Term, read_term
from .points import completed

# "module.function", each (prover, goal) -> step or None. A module is imported when its turn first comes.
STRATEGIES = (
    "evaluate.closed_facts",
    "lemma.offered_point",
    "enumerate.few_cases",
    "points.probe",
    "lemma.stepping_stones",
    "cases.shared_count",
    "cases.residues",
    "analysis.at_once",
    "sizes.attempt",
    "combine.polynomial",
    "combine.at_a_glance",
    "analysis.attempt",
    "combine.with_opaque_atoms",
    "sizes.by_induction",
    "enumerate.many_cases",
    "cases.split_disjunction",
)
STEPS = 20_000  # goals tried for one claim
PROBE_BITS = 1024  # the most precision spent on a mere candidate


@dataclass(frozen=True)
class Hints:
    """Stepping stones in the claim language. They guide search, and the kernel checks whatever comes of them."""

    lemmas: tuple[str, ...] = ()
    witnesses: tuple[str, ...] = ()


class Stuck(Exception):
    """No proof of a goal was found. The text says what stayed open."""


class OutOfSteps(Exception):
    """The search has used up its budget."""


class Counterexample(Exception):
    """The statement under search fails at this point."""

    def __init__(self, point: Point) -> None:
        self.point = point


class Prover:
    def __init__(self, claim: Claim, hints: Hints) -> None:
        self.claim, self.hints = claim, hints
        self.driver = Driver()
        self.lemmas: list[Json] = []  # those proved so far, as they stand in the evidence
        self.target: Statement | None = None  # the statement that `offer` tests points against
        self.fixed: dict[str, Term] = {}  # the values of the variables that steps above have enumerated away
        self.path: list[str] = []  # the strategies at work above the current goal
        self.steps = STEPS
        self.has_run_dry = False  # once a search over cases has used its whole budget, later ones get little
        self.failed_lemma: str | None = None  # why a stepping stone is missing
        self._stones: list[tuple[str, Statement]] | None = None

    def prove(self, goal: Goal, strategies: Sequence[str] = STRATEGIES) -> Json:
        """A step that closes the goal. Raises Stuck, with the last reason that a strategy gave."""
        self.spend()
        reason = None
        for name in strategies:
            module, function = name.rsplit(".", 1)
            strategy: Callable[[Prover, Goal], Json | None] = getattr(
                import_module(f"{__package__}.{module}"), function
            )
            self.path.append(name)
            try:
                if (step := strategy(self, goal)) is not None:
                    return step
            except (Stuck, LimitExceeded) as obstacle:
                reason = str(obstacle)
            finally:
                self.path.pop()
        reason = reason or f"no rule decides the case where {describe(goal)}"
        raise Stuck(reason if self.path or not self.failed_lemma else f"{self.failed_lemma}; without it, {reason}")

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps

    def subgoals(self, goal: Goal, step: Json) -> list[Goal] | None:
        """What the kernel's rule leaves, or None if it rejects the step."""
        try:
            return self.driver.apply(goal, step)
        except Rejected:
            return None

    def by(self, goal: Goal, step: Json, strategies: Sequence[str] = STRATEGIES) -> Json | None:
        """The step with proofs of its subgoals below it, or None if the kernel rejects it."""
        subgoals = self.subgoals(goal, step)
        return None if subgoals is None else above(step, [self.prove(subgoal, strategies) for subgoal in subgoals])

    def establish(self, statement: Statement) -> Json:
        """The evidence that a closed or `forall` statement holds. Raises Counterexample or Stuck."""
        with self.testing(statement):
            defined = [self.prove(goal) for goal in statement.definedness_goals()]
            return {**({"defined": defined} if defined else {}), "proof": self.prove(statement.goal())}

    def add_lemma(self, name: str, text: str) -> Statement:
        """Prove a lemma, for later steps to use."""
        statement, path, self.path = Statement(text, self.claim.scope), self.path, []
        try:
            self.lemmas.append({"name": name, "statement": statement.text, **self.establish(statement)})
        except Counterexample as found:
            at = ", ".join(f"{name} = {show(value)}" for name, value in found.point.items())
            raise Stuck(f"the lemma `{statement.text}` is false" + (at and f" at {at}")) from None
        finally:
            self.path = path
        self.driver.lemmas[name] = statement
        return statement

    def stepping_stones(self) -> list[tuple[str, Statement]]:
        """The claim's lemmas by name, proved in order at the first call. Each sees those before it."""
        if self._stones is None:
            self._stones, failures = [], []
            for number, text in enumerate(self.hints.lemmas, 1):
                try:
                    self._stones.append((name := f"lemma {number}", self.add_lemma(name, text)))
                except Stuck as obstacle:
                    failures.append(f"lemma {number} is not proved: {obstacle}")
            self.failed_lemma = next(iter(failures), None)
        return list(self._stones)

    def witnesses(self, goal: Goal) -> dict[str, Term]:
        """The terms that the claim offers as `name = term`, as far as they speak of this goal's variables."""
        scope: Scope = {**self.claim.scope, **self.fixed, **goal.scope}
        offered = {}
        for name, _, text in (witness.partition("=") for witness in self.hints.witnesses):
            with suppress(InputError):
                offered[name.strip()] = read_term(text, scope, "number or vector or matrix").term
        return offered

    @contextmanager
    def testing(self, target: Statement | None, fixed: Mapping[str, Term] | None = None) -> Iterator[None]:
        """Within this, points are tested against `target`, with these values for enumerated variables."""
        outer = self.target, self.fixed
        self.target, self.fixed = target, dict(fixed or {})
        try:
            yield
        finally:
            self.target, self.fixed = outer

    def offer(self, values: Mapping[str, Term], bits: int = PROBE_BITS) -> None:
        """Raise Counterexample if the statement fails at these closed values. Missing ones get simple values."""
        if self.target is not None:
            point = completed(self.target, {**self.fixed, **values})
            if point is not None and decide(self.target.fails_at(point), most_bits=bits):
                raise Counterexample(point)


def above(step: Json, children: Sequence[Json]) -> Json:
    """A step with the proofs of its subgoals."""
    if len(children) > 1 and all(child == children[0] for child in children):
        return {**step, "each": children[0]}
    return {**step, "then": list(children)} if children else step


def written(term: Term, goal: Goal) -> str:
    """A term as evidence for this goal writes it."""
    return show(term, goal.scope)


def describe(goal: Goal, longest: int = 400) -> str:
    text = (
        " and ".join(show(fact) if fact.op != "or" else f"({show(fact)})" for fact in goal.facts) or "nothing is known"
    )
    return text if len(text) <= longest else f"{text[:longest]}..."
