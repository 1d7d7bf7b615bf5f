"""The instances of a lemma that bear on a goal."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from ...derived import PLAIN, Goal, bounds_form, canonical, unroll
from ...kernel import (
    BINDERS,
    Definition,
    Elaborator,
    LimitExceeded,
    NotListable,
    Point,
    Sort,
    Statement,
    Term,
    fmpq,
    implies,
    members,
    substitute,
    subterms,
    to_term,
)

Call = tuple[Definition, tuple[Term, ...]]
_MOST_CALLS, _MOST_INSTANCES = 2000, 400


def calls_in(statement: Statement) -> list[Call]:
    """Each use of a definition, with its arguments. One inside a comprehension counts once for each member."""
    reader = Elaborator()
    scope = {**statement.definitions, **{binder.term.name: binder.term for binder in statement.binders}}
    for tree in filter(None, (statement.where_tree, statement.body_tree)):
        reader.value(tree, scope)
    calls: list[Call] = []
    for definition, args in reader.calls:
        with suppress(NotListable, LimitExceeded):
            calls += [(definition, each) for each in islice(_written_out(args, reader.domains), _MOST_CALLS)]
    return list(dict.fromkeys(calls))


def _written_out(args: tuple[Term, ...], indices: Mapping[Term, Term]) -> Iterator[tuple[Term, ...]]:
    used = [(index, domain) for index, domain in indices.items() if any(index.name in arg.free for arg in args)]
    if not used:
        yield args
        return
    (index, domain), *_ = used
    others = {other: whole for other, whole in indices.items() if other is not index}
    for member, _ in members(canonical(domain)):
        at = {index.name: member}
        inner = {other: substitute(whole, at) for other, whole in others.items()}
        yield from _written_out(tuple(substitute(arg, at) for arg in args), inner)


def features(formula: Term) -> dict[Term, None]:
    """The monomials of a formula, at any depth, that are more than a variable or an entry."""
    found: dict[Term, None] = {}
    for part in subterms(bounds_form(formula), lambda term: term.op not in BINDERS):
        if part.sort <= Sort.REAL and not part.rank and part.free and part.op not in ("add", "var"):
            monomial = to_term(dict.fromkeys(PLAIN.polynomial(part), fmpq(1)))
            if monomial.op != "var" and not (monomial.op == "at" and monomial.args[1].op == "number"):
                found[monomial] = None
    return found


def instances(lemma: Statement, goal: Goal, calls: Sequence[Call], offered: Mapping[str, Term]) -> list[Point]:
    """A variable takes the term offered for it. Otherwise it takes what the goal's claim has in its place in a use of
    the same definition, or else whatever makes the most of the lemma's terms occur in the goal."""
    variables = {binder.term.name: binder.term for binder in lemma.binders}
    fixed = {name: term for name, term in offered.items() if name in variables and term.rank == variables[name].rank}
    scope, pool = set(goal.scope), partial(_unknowns, goal)
    calls = [call for call in calls if all(arg.free <= scope for arg in call[1])]
    matches = [
        match
        for definition, patterns in calls_in(lemma)
        for other, args in calls
        if other is definition and (match := _match(patterns, args, variables))
    ]
    points = _distinct(_completions(fixed, variables, matches, goal, pool))
    if len(points) > len(matches) > 0 and not fixed:  # every pair would be too many
        values = {(name, canonical(value)) for match in matches for name, value in match.items()}
        points = _chained(lemma, goal, variables, values) or points
    if not matches and len(fixed) < len(variables):
        matches = _function_matches(_applications(lemma.body.term), _applications(goal.formula), variables)
        points = _most_relevant(lemma, goal, _distinct(_completions(fixed, variables, matches, goal, pool, guess=True)))
    return [{name: point[name] for name in variables} for point in points]


def instance_of(lemma: Statement, point: Point) -> Term:
    """The fact that the rule `lemma` adds for one of its `instances`."""
    return implies(lemma.admits(point), substitute(lemma.body.term, point))


def instances_at(lemma: Statement, goal: Goal, entries: Sequence[Term]) -> Iterator[Point]:
    """For a lemma about numbers: a variable takes the goal's of its name, and otherwise each of the entries."""
    variables = {binder.term.name: binder.term for binder in lemma.binders}
    if not any(term.rank for term in variables.values()):
        points = _completions({}, variables, (), goal, lambda rank: entries)
        yield from (point for point in points if any(term in entries for term in point.values()))


def _distinct(points: Iterator[Point]) -> list[Point]:
    distinct = {frozenset(point.items()): point for point in islice(points, 10 * _MOST_INSTANCES)}
    return list(distinct.values())[:_MOST_INSTANCES]


def _match(patterns: Sequence[Term], terms: Sequence[Term], variables: Mapping[str, Term]) -> dict[str, Term] | None:
    """Values of some of the variables, without which the patterns cannot be these terms."""
    found: dict[str, Term] = {}
    pairs = list(zip(patterns, terms, strict=True))
    for pattern, term in pairs:
        if pattern.op == "var" and pattern.name in variables:
            fits = term.rank == pattern.rank and term.sort <= Sort.REAL
            if not fits or canonical(found.setdefault(pattern.name, term)) is not canonical(term):
                return None
        elif not pattern.free:
            if canonical(pattern) is not canonical(term):
                return None
        elif (solved := _solved(pattern, term, variables)) is not None:
            pairs.append(solved)
        elif (pattern.op, len(pattern.args)) == (term.op, len(term.args)) and pattern.op not in BINDERS:
            pairs += zip(pattern.args, term.args, strict=True)
    return found


def _solved(pattern: Term, term: Term, variables: Mapping[str, Term]) -> tuple[Term, Term] | None:
    """For a pattern a*v + b with numbers a and b, the variable v and its value."""
    if pattern.rank or term.rank or max(pattern.sort, term.sort) > Sort.REAL:
        return None
    polynomial = PLAIN.polynomial(pattern)
    varying = [(to_term({monomial: fmpq(1)}), c) for monomial, c in polynomial.items() if monomial]
    if len(varying) != 1 or varying[0][0].op != "var" or varying[0][0].name not in variables:
        return None
    variable, slope = varying[0]
    return variable, canonical(variable + (term - pattern) / slope)


def _chained(lemma: Statement, goal: Goal, variables: Mapping[str, Term], values: set[tuple[str, Term]]) -> list[Point]:
    """The points with these values at which a term of the lemma that holds all its variables occurs in the goal, or
    in the instance at another such point."""
    patterns = [pattern for pattern in _applications(lemma.body.term) if pattern.free >= variables.keys()]
    points: list[Point] = []
    terms = _applications(goal.formula)
    seen = set(terms)
    for term in terms:
        for match in _function_matches(patterns, [term], variables):
            if (
                len(match) == len(variables)
                and values.issuperset((name, canonical(value)) for name, value in match.items())
                and match not in points
            ):
                points.append(match)
                terms += [new for new in _applications(substitute(lemma.body.term, match)) if new not in seen]
                seen.update(terms)
    return points[:_MOST_INSTANCES]


def _applications(formula: Term) -> list[Term]:
    parts = subterms(unroll(formula), lambda term: term.op not in BINDERS)
    numbers = (part for part in parts if part.free and part.sort <= Sort.REAL and not part.rank)
    return [part for part in numbers if part.op not in ("var", "add", *BINDERS)]


def _function_matches(patterns: list[Term], terms: list[Term], variables: Mapping[str, Term]) -> list[dict[str, Term]]:
    pairs = ((a, b) for a in patterns for b in terms if (a.op, len(a.args)) == (b.op, len(b.args)))
    return [match for pattern, term in pairs if (match := _match(pattern.args, term.args, variables))]


def _completions(
    point: dict[str, Term],
    variables: Mapping[str, Term],
    matches: Sequence[dict[str, Term]],
    goal: Goal,
    pool: Callable[[int], Sequence[Term]],
    guess: bool = False,
) -> Iterator[dict[str, Term]]:
    """The ways to give the other variables values: from matches that agree, or else the goal's of the same name."""
    missing = [name for name in variables if name not in point]
    if not missing:
        yield point
        return
    agreeing = (match for match in matches if all(point.get(name, term) is term for name, term in match.items()))
    useful = [match for match in agreeing if not match.keys() <= point.keys()]
    name = next((name for name in missing if any(name in match for match in useful)), missing[0])
    options = list({frozenset(match.items()): match for match in useful if name in match}.values())
    if (guess or not options) and name in goal.scope and goal.scope[name].rank == variables[name].rank:
        options.append({name: goal.scope[name]})
    if guess or not options:
        options += [{name: term} for term in pool(variables[name].rank)]
    for option in options:
        yield from _completions({**point, **option}, variables, matches, goal, pool, guess)


def _unknowns(goal: Goal, rank: int) -> list[Term]:
    parts = subterms(unroll(goal.formula), lambda term: term.op not in BINDERS or rank > 0)
    return [part for part in parts if part.op in ("var", "at") and part.rank == rank and part.free <= set(goal.scope)]


def _most_relevant(lemma: Statement, goal: Goal, points: list[Point]) -> list[Point]:
    """The points whose instances share terms with the goal, unless another's shares those and more."""
    wanted = features(goal.formula).keys()
    bodies = {bounds_form(substitute(lemma.body.term, point)): point for point in reversed(points)}
    shared = [(point, features(body).keys() & wanted) for body, point in reversed(bodies.items())]
    best = [point for point, some in shared if some and not any(some < more for _, more in shared)]
    return best or [point for point in points if all(goal.scope.get(name) is term for name, term in point.items())]
