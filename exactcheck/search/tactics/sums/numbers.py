"""The last part of an argument: with a variable for each entry and each sum, the whole table takes over."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial

from ....derived import Goal, Variable, box, canonical, meaning, possible_values
from ....kernel import (
    COMPARISONS,
    FALSE,
    TRUE,
    Evaluator,
    Interval,
    Json,
    Rejected,
    Sort,
    Term,
    all_of,
    compare,
    conjoin,
    conjuncts,
    flattened,
    implies,
    negate,
    precision,
    substitute,
    subterms,
    variable,
)
from ...core import budget
from ...core.argument import Argument, Prover
from ...core.context import Context, GaveUp
from ...core.evidence import unused_name
from ..arithmetic.combine import refutation
from .direct import directly, oracle_of, support, supported_by
from .lemmas import LEAVES, is_transcendental, proved_for_numbers, put, unknowns
from .occurrences import size_variables
from .saturation import Saturation

_GLANCE, _BRIEF, _PLAIN, _SIDE = 40_000, 120_000, 300_000, 400_000  # steps
_FEW = 8


class Numbers:
    """What the goal says of the unknowns in some terms. Its facts that are `aside` are not read."""

    def __init__(self, context: Context, goal: Goal, terms: Sequence[Term], aside: Sequence[Term] = ()) -> None:
        leaves = {canonical(leaf): leaf for term in terms for leaf in unknowns(term)}
        self.variables = {key: variable(f"_n{place}", key.sort) for place, key in enumerate(leaves)}
        self._leaves = {self.variables[key].name: leaf for key, leaf in leaves.items()}
        facts = [fact for fact in goal.facts if fact not in aside and (fact.op in COMPARISONS or not fact.height)]
        facts = [fact for fact in facts if fact in context.root.facts[:-1] or not is_transcendental(fact)]
        self.known = [fact for fact in facts if self._speaks_of(fact)]
        if entries := [leaf for leaf in leaves.values() if leaf.op == "at"]:
            self.known += self._of_entries(context, goal, entries, aside)
        signs = (_evident_sign(goal, leaf) for leaf in leaves.values() if leaf.op != "at" and leaf.sort <= Sort.REAL)
        self.known += [sign for sign in signs if sign and sign not in self.known]

    def _speaks_of(self, formula: Term) -> bool:
        return all(canonical(leaf) in self.variables for leaf in unknowns(formula))

    def _of_entries(self, context: Context, goal: Goal, entries: list[Term], aside: Sequence[Term]) -> list[Term]:
        """The comparisons that hold by their domains, by the universal facts, and by the meanings of extrema."""
        state = Saturation(_given_universals(context, goal, aside), (), (), set(), thorough=False)
        for term in [*entries, *(leaf for leaf in self._leaves.values() if leaf.op in ("greatest", "least"))]:
            state.notice(compare("==", term, 0))
        state.saturate()
        of_indices, oracle = [fact for fact in state.hypotheses if _is_of_integers(fact)], oracle_of(context)
        pending = [*(each.formula for each in state.moves), *(meaning(entry, goal.variables) for entry in entries)]
        held = dict.fromkeys(goal.facts)

        def is_false(formula: Term) -> bool:
            if formula.op == "any":
                return canonical(negate(formula)) in (canonical(each) for each in held if each.op == "all")
            return _is_of_integers(formula) and oracle.check([*of_indices, formula]) is False

        while pending:  # unit propagation, in which z3 is asked only about indices
            *guards, last = flattened("or", pending.pop(0))
            if all(map(is_false, guards)):
                pending[:0] = conjuncts(last) if last.op == "and" else []
                held[last] = None
        return [each for each in held if each.op in COMPARISONS and each not in goal.facts and self._speaks_of(each)]

    def abstracted(self, term: Term) -> Term:
        return put(term, self.variables)

    def restored(self, term: Term) -> Term:
        return substitute(term, self._leaves)

    @cached_property
    def box(self) -> dict[Term, Interval]:
        """Of the variables."""
        declared = tuple(Variable(x, all_of(x.sort)) for x in self.variables.values())
        with precision(128):
            return dict(box(Goal(declared).given(*map(self.abstracted, self.known))))


def _is_of_integers(formula: Term) -> bool:
    return all(leaf.sort == Sort.INT for leaf in unknowns(formula)) and not is_transcendental(formula)


def _evident_sign(goal: Goal, term: Term) -> Term | None:
    with precision(128):
        span = Evaluator(box(goal)).bounds(term)
    return compare(">" if span.positive else ">=", term, 0) if span.nonnegative else None


def _given_universals(context: Context, goal: Goal, aside: Iterable[Term]) -> Goal:
    facts = (fact for fact in support(context, goal).facts if fact not in aside)
    return goal.with_facts(
        *(fact for fact in facts if fact.op == "all" or not (fact.height or is_transcendental(fact)))
    )


# Provers. Each closes a goal by refuting its last fact, or raises GaveUp.


def plainly(context: Context, goal: Goal, steps: int = _PLAIN) -> Json:
    """By arithmetic alone."""
    plain = goal.with_facts(*(fact for fact in goal.facts if _is_ground(fact)))
    if (proof := refutation(context.whole().testing(None), plain, steps)) is not None:
        with suppress(Rejected):
            context.check(goal, proof)
            return proof
    raise GaveUp


def _is_ground(fact: Term) -> bool:
    return all(leaf.op not in ("all", "any") for leaf in unknowns(fact))


def from_premises(context: Context, goal: Goal) -> Json:
    """With no more than the universal facts, the equations and the facts about numbers."""
    with suppress(GaveUp):
        return plainly(context, goal, _GLANCE)
    kept = [fact for fact in support(context, goal).facts if fact.op in ("all", "==") or _is_sign(fact)]
    with budget.share(_SIDE):
        return directly(supported_by(context, goal, [*kept, goal.facts[-1]]), goal)
    raise GaveUp


def _is_sign(fact: Term) -> bool:
    return fact.op in ("<", "<=") and {arg.op for arg in fact.args} == {"number", "sum"}


def by_numbers(context: Context, goal: Goal) -> Json:
    """A disjunction is split, and a witness is named. Then a lemma about numbers is proved."""
    with suppress(GaveUp):
        return plainly(context, goal, _GLANCE)
    denial, argument = goal.facts[-1], Argument(context, goal)
    if denial.op == "or" and not _is_ground(denial):
        return argument.then("cases", {"first": flattened("or", denial)}, by_numbers).closed_by(by_logic)
    if denial.op == "any":
        argument = argument.then("witness", {"of": denial, "name": unused_name("j", goal.scope)})
        return argument.closed_by(by_numbers)
    if not denial.free:
        return context.whole().testing(None).prove_from(goal, [denial])
    argument = with_signs(argument, denial)
    known = Numbers(context, argument.goal, [denial], aside=[denial]).known
    return cited(argument, negate(denial), known).closed_by(by_logic)


def by_logic(context: Context, goal: Goal) -> Json:
    step = {"rule": "combine"}
    return step if FALSE in goal.facts or context.subgoals(goal, step) == [] else plainly(context, goal)


def cited(argument: Argument, claim: Term, known: Sequence[Term], at: Mapping[str, Term] | None = None) -> Argument:
    """The claim is proved as a lemma about numbers, and cited, with terms for the variables that `at` names."""
    made = None
    with budget.share(0.8 * budget.left()):
        made = proved_for_numbers(argument.context.testing(None), claim, known)
    if made is None:
        raise GaveUp
    point = {name: substitute(term, at or {}) for name, term in made.fields["instances"][0].items()}
    return argument.then("lemma", {"name": made.fields["name"], "at": point}, _admitted)


def _admitted(context: Context, goal: Goal) -> Json:
    with suppress(GaveUp):
        return from_premises(context, goal)
    return plainly(context, goal)


def with_signs(argument: Argument, formula: Term) -> Argument:
    """That the sums and products inside its logarithms, roots and denominators are positive, or not negative."""
    outer = subterms(formula, lambda part: part.op not in LEAVES)
    inside = (part.args[0] for part in outer if part.op in ("log", "log2") or _is_singular(part))
    for total in dict.fromkeys(leaf for part in inside for leaf in unknowns(part) if leaf.op in ("sum", "prod")):
        for sign in (compare(">", total, 0), compare(">=", total, 0)):
            if sign in argument.goal.facts or sign is _evident_sign(argument.goal, total):
                break
            with suppress(GaveUp):
                argument = argument.show(sign, from_premises)
                break
    return argument


def _is_singular(term: Term) -> bool:
    return term.op == "pow" and not (term.args[1].is_whole and term.args[1].data > 0)


def concluding(denial: Term, bound: Term, estimated: Term | None = None) -> Prover:
    """For a goal in which a new fact bounds an unknown. `estimated` is the denial with the bound in its place."""

    def jointly(context: Context, goal: Goal) -> Json:
        argument = with_signs(Argument(context, goal), conjoin(denial, bound))
        known = Numbers(context, argument.goal, [denial, bound], aside=[denial, *conjuncts(bound)]).known
        return cited(argument, implies(bound, negate(denial)), known).closed_by(by_logic)

    def in_its_place(context: Context, goal: Goal) -> Json:
        assert estimated is not None
        argument = Argument(context, goal).show(negate(estimated), by_numbers)
        return argument.closed_by(first_of(plainly, concluding(denial, conjoin(bound, negate(estimated)))))

    return first_of(partial(plainly, steps=_GLANCE), jointly if estimated is None else in_its_place)


def first_of(*provers: Prover) -> Prover:
    def prover(context: Context, goal: Goal) -> Json:
        for each in provers[:-1]:
            with suppress(GaveUp):
                return each(context, goal)
        return provers[-1](context, goal)

    return prover


def briefly(context: Context, goal: Goal) -> Json:
    """A direct proof, if one is near."""
    with budget.share(_BRIEF):
        return directly(context, goal)
    raise GaveUp


def at_few_sizes(context: Context, goal: Goal) -> Json:
    """For the case that a general argument leaves out, where the last fact makes a range short."""
    return first_of(partial(plainly, steps=_GLANCE), briefly, _with_fixed_sizes, directly)(context, goal)


def _with_fixed_sizes(context: Context, goal: Goal) -> Json:
    for size in size_variables(goal):
        if (values := possible_values(goal, size)) is not None and values.stop - values.start <= _FEW:
            step = {"rule": "cases", "value": size.name}
            if proof := context.whole().testing(None).by(goal, step):
                return proof
    raise GaveUp


def attempted(attempts: Iterable[Callable[[], Json]], most: int) -> Json | None:
    """The first of a few guesses that leads to a proof. None may take all the budget."""
    for attempt, _ in zip(attempts, range(most), strict=False):
        with budget.share(0.6 * budget.left()), suppress(GaveUp, Rejected):
            return attempt()
    return None


def denial_of(context: Context, goal: Goal) -> Term:
    """The last fact that is heeded, if it is a comparison and no lemma of this section's waits for the goal."""
    facts = support(context, goal).facts
    is_nested = any(name.startswith("sums.") for name in context.outer)
    return facts[-1] if facts and facts[-1].op in COMPARISONS and not is_nested else TRUE
