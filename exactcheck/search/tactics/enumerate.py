"""Search for `enumerate`: which variables to run through, and the case that fails if one does."""

from math import perm, prod

from ...derived import MOST_BITS, Cases, Goal, box, canonical
from ...kernel import BINDERS, Json, Sort, Term, domains, fmpq, limits, number, precision, subterms
from ..core.context import Context, GaveUp
from ..core.evidence import above
from ..shared.counterexamples import offer

_FEW = 1 << 26  # cases that the arrays get through in about a second
_FEW_EVALUATED, _MANY_EVALUATED = 70_000, limits.LEFT_OVER.most  # cases that need the evaluator, one by one
_MANY_SUBGOALS = 1 << 12
_HUGE = 1 << 200
_ON_ARRAYS = {"number", "var", "add", "mul", "abs", "min", "max", "floor", "mod", "if", "list", "at", *BINDERS}


def few_cases(context: Context, goal: Goal) -> Json | None:
    """Enumerate where every variable is finite and that is quick."""
    sizes = _sizes(goal)
    if all(term.name in sizes or _finite_given_others(domain) for term, domain in goal.variables):
        return _enumerate(context, goal, sizes, _FEW if _suits_arrays(goal) else _FEW_EVALUATED)
    return None


def many_cases(context: Context, goal: Goal) -> Json | None:
    """Enumerate whatever is finite, as far as the limits allow."""
    sizes = _sizes(goal)
    if not sizes or len(sizes) < len(goal.variables):
        return _enumerate(context, goal, sizes, _MANY_SUBGOALS)
    most = limits.CASES.most if _suits_arrays(goal) else _MANY_EVALUATED
    if (step := _enumerate(context, goal, sizes, most)) is None:
        raise GaveUp(f"enumeration would pass the limit of {most:,} cases, and no other rule decides it")
    return step


def _enumerate(context: Context, goal: Goal, sizes: dict[str, int], most: int) -> Json | None:
    if not (names := _choose(goal, sizes, most)):
        return None
    step = {"rule": "enumerate", "over": names}
    subgoals = context.computed(goal, step)
    if subgoals is None:
        with limits.budget():
            subgoal = next(Cases(goal, names).open())
            offer(context, dict(subgoal.origin), MOST_BITS)
        raise GaveUp(f"nothing decides the case {dict(subgoal.origin)}, where {context.describe(subgoal)}")
    return above(step, [context.fixing(dict(subgoal.origin)).prove_part(subgoal) for subgoal in subgoals])


def _choose(goal: Goal, sizes: dict[str, int], most: int) -> list[str]:
    """Sizes come first, since nothing can be written out without them. A predicate waits if it makes too many cases."""
    domains_in_use = [part.args[1] for part in subterms(goal.formula) if part.op in BINDERS]
    domains_in_use += [domain for term, domain in goal.variables if term.name not in sizes]
    shaping = [name for name in sizes if any(name in domain.free for domain in domains_in_use)]
    scalar_shaping = [name for name in shaping if not goal.scope[name].rank]
    if scalar_shaping and len(scalar_shaping) < len(goal.variables):
        return scalar_shaping if prod(sizes[name] for name in scalar_shaping) <= min(most, _MANY_SUBGOALS) else []
    tables = {part.args[0].name for part in subterms(goal.formula) if _is_table_lookup(part)} & sizes.keys()
    without_tables = [name for name in sizes if name not in tables]
    total = prod(sizes.values())
    if total > 1 << 25 and tables and without_tables:
        return without_tables if prod(sizes[name] for name in without_tables) <= most else []
    return list(sizes) if total <= most else []


def _is_table_lookup(term: Term) -> bool:
    """Whether this is an entry whose index is a sum over bits, as in P(b)."""
    return term.op == "at" and term.args[0].op == "var" and term.args[1].height > 0


def _sizes(goal: Goal) -> dict[str, int]:
    """The number of values of each variable that is known to have finitely many."""
    with precision(128):
        bounds = box(goal)
    sizes = {}
    for term, domain in goal.variables:
        span = bounds.get(term) if term.sort == Sort.INT and not term.rank and domain.op != "set" else None
        if span and isinstance(span.lo.at, fmpq) and isinstance(span.hi.at, fmpq):
            sizes[term.name] = max(int((span.hi.at - span.lo.at).floor()) + 1, 0)
        elif not domain.free and (size := _size(_narrowed(term, canonical(domain), goal))) is not None:
            sizes[term.name] = size
    return sizes


def _narrowed(term: Term, domain: Term, goal: Goal) -> Term:
    """For a vector of which only some fixed entries occur, a domain with that many entries."""
    if domain.op != "power" or term.rank != 1:
        return domain
    uses = [part for part in subterms(goal.formula) if term in part.args]
    if all(use.op == "at" and use.args[1].op == "number" for use in uses):
        return domains.vectors(domain.args[0], number(len(uses)))
    return domain


def _size(domain: Term) -> int | None:
    if domain.op == "set":
        return len(domain.args)
    counts = [
        _size(arg) if arg.sort == Sort.DOMAIN else int(arg.data.p) if arg.op == "number" else None
        for arg in domain.args
    ]
    first, second = counts
    if domain.op == "interval" or first is None or second is None:
        return None
    if domain.op == "range":
        return max(second - first + 1, 0)
    if min(first, second) < 0:
        return 0
    return _HUGE if second > 200 and first > 1 else first**second if domain.op == "power" else perm(first, second)


def _finite_given_others(domain: Term) -> bool:
    parts = subterms(domain, lambda part: part.sort == Sort.DOMAIN)
    return bool(domain.free) and not any(part.op in ("interval", "inf", "-inf") for part in parts)


def _suits_arrays(goal: Goal) -> bool:
    """Whether the facts look like integer arithmetic, once comprehensions are written out."""
    variables = set(goal.scope)

    def suits(term: Term) -> bool:
        if term.op == "pow":
            return variables.isdisjoint(term.args[1].free) and (term.args[1].sort == Sort.INT or not term.free)
        return term.op in _ON_ARRAYS or term.sort in (Sort.BOOL, Sort.DOMAIN) or not term.free

    return all(map(suits, subterms(goal.formula)))
