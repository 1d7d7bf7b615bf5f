"""Following an outline. Each line becomes steps of the certificate, and each gap goes to the whole table."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from ....derived import (
    Goal,
    citations,
    definedness_goals,
    library,
    main_goal,
    quantifiers_in,
    show,
    text_of,
    variables_of,
)
from ....kernel import (
    INFINITY,
    MINUS_INFINITY,
    Elaborator,
    InputError,
    Json,
    LimitExceeded,
    Node,
    Point,
    Rejected,
    Sort,
    Statement,
    Term,
    bind,
    comprehensions,
    conjoin,
    conjuncts,
    fresh,
    integers,
    limits,
    member,
    negate,
    parse,
    read_term,
    substitute,
)
from ...core import budget
from ...core.context import Context, Counterexample, GaveUp
from ...core.evidence import Abbreviations, above, unused_name, written
from .. import falsify
from .gaps import Place, close
from .lines import Line, all_lines, read_outline

_TERMS = "number or vector or matrix"


def follow(context: Context, goal: Goal) -> Json | None:
    """The claim's own goal is left to its outline, so that a line which fails is never passed over."""
    claim, target = context.search.claim.parsed, context.target
    if not context.search.hints.outline or context.outer or len(context.path) > 1:
        return None
    if target is None or target.body is not claim.body:
        return None
    if goal != main_goal(target):
        return _of_conditions(context, goal) if goal.facts and goal.facts[-1].height else None
    if any(given.hypotheses for given in context.search.hints.given):
        falsify.by_sampling(context, goal)  # from a false hypothesis everything follows
    return _of_statement(context, goal, read_outline(context.search.hints.outline), "the end of the proof")


def _of_conditions(context: Context, goal: Goal) -> Json | None:
    """That the `where` is defined is shown term by term, as it is for the body."""
    assert context.target
    if goal in definedness_goals(context.target):
        inner = Context(context.search, context.search.table, outer=(*context.outer, *context.path))
        with suppress(GaveUp), budget.share(budget.left() // 2):
            return close(inner, Place(goal, goal.facts[-1], goal.scope, "the `where`", goal.facts[-1]))
    return None


def _of_statement(context: Context, goal: Goal, lines: Sequence[Line], where: str) -> Json:
    assert context.target
    denial = conjuncts(negate(context.target.body.holds))[-1:] or goal.facts[-1:] or [goal.formula]
    inner = Context(context.search, context.search.table, outer=(*context.outer, *context.path))
    place = Place(
        goal, denial[0], {**context.search.claim.scope, **goal.scope}, where, negate(context.target.body.defined)
    )
    return context.refunded(partial(_proof, inner, place, lines), int(limits.WORK * max(context.search.effort, 1)))


def _proof(context: Context, place: Place, lines: Sequence[Line]) -> Json:
    writer = _Writer(context, place, [])
    for line in lines:
        try:
            _MOVES[line.word](writer, line)
        except (InputError, Rejected, LimitExceeded) as error:
            raise GaveUp(f"{line}: {error}", final=True) from None
    try:
        proof = close(context, writer.place)
    except LimitExceeded as limit:
        raise GaveUp(f"{writer.place.where}: {limit}", final=True) from None
    for step, before, after in reversed(writer.steps):
        proof = above(step, [*before, proof, *after])
    return proof


@dataclass
class _Writer:
    context: Context
    place: Place
    steps: list[tuple[Json, list[Json], list[Json]]]  # each with the proofs before and after the one that goes on

    def read(self, text: str, kinds: str = "formula") -> Term:
        return read_term(text, self.place.scope, kinds).term

    def applied(self, terms: Sequence[Term], make: Callable[..., Json]) -> tuple[Json, list[Goal]]:
        """The step that is made of these terms' texts, and its subgoals."""
        names = Abbreviations(self.place.goal, terms)
        step = names.introduced_by(make(*map(names.text, terms)))
        return step, self.context.search.driver.apply(self.place.goal, step)

    def proved(self, line: Line, place: Place) -> Json:
        """By the lines below this one."""
        return _proof(self.context, replace(place, where=str(line)).confined(line.sources), line.below)

    def go_on(self, step: Json, proofs: list[Json], place: Place) -> None:
        self.steps.append((step, proofs, []))
        self.place = place

    def split(self, formula: Term) -> tuple[Json, list[Goal]]:
        return self.applied([formula], lambda text: {"rule": "cases", "first": [text]})

    def name(self, name: str, term: Term) -> None:
        self.place = replace(self.place, scope={**self.place.scope, name: term})

    def on_quantifier(self, line: Line, fact: Term, values: Sequence[Term], make: Callable[..., Json]) -> list[Term]:
        """`fix` or `exhibit`. Returns the facts that take this one's place."""
        if self.place.goal.facts[-1:] == (fact,):
            step, (*sides, goal) = self.applied(values, make)
        else:
            step, (*sides, goal) = self.applied([fact, *values], lambda text, *rest: {**make(*rest), "fact": text})
        own = line if line.word == "take" else replace(line, below=[])
        proofs = [
            self.proved(own if side is sides[-1] else replace(own, below=[]), self.place.showing(side))
            for side in sides
        ]
        new = self.place.added(goal)
        self.go_on(step, proofs, replace(self.place, goal=goal))
        return new

    def fixed(self, line: Line, fact: Term, name: str) -> list[Term]:
        own = unused_name(name, self.place.goal.scope)
        new = self.on_quantifier(line, fact, [], lambda: {"rule": "fix", "name": own})
        self.name(name, self.place.goal.scope[own])
        return new

    def deny(self, facts: Sequence[Term]) -> None:
        self.place = replace(self.place, denial=facts[-1]) if facts else self.place


def _have(writer: _Writer, line: Line) -> Term:
    formula, place = writer.read(_total(parse(line.formula, "statement"))), writer.place
    step, (fails, holds) = writer.split(negate(formula))
    proof = writer.proved(line, place.showing(fails))
    writer.go_on(step, [proof], place.knowing(holds, line.name, conjuncts(formula)))
    return formula


def _total(tree: Node) -> str:
    """With comprehensions for its first quantifiers, which would also say that their bodies are defined."""
    if not tree.data.startswith(("forall", "exists")):
        return text_of(tree)
    binders, *where, body = tree.children
    clauses = [*(f"for {text_of(binder)}" for binder in binders.children), *(f"if ({text_of(x)})" for x in where)]
    return f"{'all' if tree.data.startswith('forall') else 'any'}(({_total(body)}) {' '.join(clauses)})"


def _obtain(writer: _Writer, line: Line) -> None:
    fact = _have(writer, line)
    for binder in parse(line.formula, "statement").children[0].children:
        new = writer.fixed(line, fact, str(binder.children[0]))
        x, domain = writer.place.goal.variables[-1]
        said = [each for each in new if x.rank or each not in conjuncts(member(x, domain))]
        writer.place, fact = writer.place.knowing(writer.place.goal, line.name, said), (new or [fact])[-1]


def _use(writer: _Writer, line: Line) -> None:
    driver, hints, place = writer.context.search.driver, writer.context.search.hints, writer.place
    values = {name: writer.read(text, _TERMS) for name, text in line.values.items()}
    known = (name for name in (_own(line.name), citations.citation(line.name)) if name in driver.lemmas)
    if (name := next(known, line.name)) not in driver.lemmas:
        labels = {each.name for each in all_lines(read_outline(hints.outline)) if each.word in ("have", "obtain")}
        if name in place.shown and name in {*labels, "hypothesis"}:
            return _use_line(writer, line, list(values.values()))
        if variables_of(name):
            return _cite(writer, line, {"rule": "law", "name": name}, values)
    if (lemma := driver.citable_lemma(name)) is None:
        raise InputError(
            f"{line.name!r} is no earlier line or lemma, no usable entry of `uses`, and not in the library"
        )
    if strangers := [x for x in values if x not in lemma.names]:
        raise InputError(f"{line.name!r} has no variable {strangers[0]}")
    point = {x: values.get(x) or writer.read(x, _TERMS) for x in lemma.names}
    return _cite(writer, line, {"rule": "lemma", "name": name, "fitted": True}, point)


def _cite(writer: _Writer, line: Line, fields: Json, point: Point) -> None:
    place = writer.place
    step, (*sides, goal) = writer.applied(
        list(point.values()), lambda *texts: {**fields, "at": dict(zip(point, texts, strict=True))}
    )
    proofs = [writer.proved(line, place.showing(side)) for side in sides]
    writer.go_on(step, proofs, place.knowing(goal, line.name, place.added(goal)))


def _use_line(writer: _Writer, line: Line, values: Sequence[Term]) -> None:
    """An instance of an earlier `forall`. Its values are taken in order, and its conditions stay premises."""
    place = writer.place
    general = [fact for fact in place.shown[line.name] if fact.op == "all"]
    if not general or not values:
        raise InputError(f"the line {line.name!r} must say `forall`, and its variables need values")
    step, (goal,) = writer.applied([general[0], *values], lambda of, *at: {"rule": "instance", "of": of, "at": [*at]})
    writer.go_on(step, [], place.knowing(goal, line.name, place.added(goal)))
    writer.place = replace(writer.place, hidden=writer.place.hidden | {general[0]})


def _own(name: str) -> str:
    """The name of an outline's lemma in the certificate. It hides none of the library from search."""
    return f"own {name}" if name in library.names() else name


def _lemma(writer: _Writer, line: Line) -> None:
    context, search = writer.context, writer.context.search
    if search.memo.get((_lemma, line.number)):  # for an earlier threshold
        return
    if _own(line.name) in search.driver.lemmas:
        raise InputError(f"the name {line.name!r} is taken")
    if (statement := Statement(line.formula, search.claim.scope)).kind == "eventually":
        raise InputError("put an `eventually` in brackets")
    outlined = partial(_of_statement, lines=line.below, where=str(line)) if line.below else None
    try:
        evidence = context.refunded(partial(context.establish, statement, outlined), int(budget.STEPS * search.effort))
    except Counterexample as found:
        at = ", ".join(f"{name} = {show(value)}" for name, value in found.point.items())
        raise GaveUp(f"{line} is false" + (at and f" at {at}"), final=True) from None
    except GaveUp as obstacle:
        raise GaveUp(str(obstacle) if line.below else f"{line} is not proved: {obstacle}", final=True) from None
    context.record_lemma(_own(line.name), statement, evidence)
    search.memo[_lemma, line.number] = True


def _fix(writer: _Writer, line: Line) -> None:
    for name in line.name.split(","):
        _single_out(writer, line)
        writer.deny(writer.fixed(line, writer.place.denial, name.strip()))


def _single_out(writer: _Writer, line: Line) -> None:
    """Of several things that are to be shown, the last `forall` goes on. The others are gaps."""
    while (place := writer.place).denial.op == "or" and place.goal.facts[-1] is place.denial:
        general = [i for i, part in enumerate(place.denial.args) if any(x.op == "any" for x in quantifiers_in(part))]
        if not general or place.denial.args[-1].op == "any":
            return
        step, cases = writer.applied([], lambda: {"rule": "branch"})
        places = [replace(place, goal=case, denial=case.facts[-1]) for case in cases]
        writer.place = places.pop(chosen := general[-1])
        proofs = [close(writer.context, replace(other, where=str(line))) for other in places]
        writer.steps.append((step, proofs[:chosen], proofs[chosen:]))


def _take(writer: _Writer, line: Line) -> None:
    for name, text in line.values.items():
        value, own = writer.read(text, _TERMS), unused_name(name, writer.place.goal.scope)
        step = partial(lambda own, text: {"rule": "exhibit", "name": own, "value": text}, own)
        writer.deny(writer.on_quantifier(line, writer.place.denial, [value], step))
        writer.name(name, writer.place.goal.scope[own] if value.rank else value)


def _let(writer: _Writer, line: Line) -> None:
    for name, text in line.values.items():
        writer.name(name, writer.read(text, f"formula or {_TERMS}"))


def _case(writer: _Writer, line: Line) -> None:
    """`assume F` is the case in which F fails."""
    formula, place = writer.read(line.formula), writer.place
    step, (inside, outside) = writer.split(formula if line.word == "case" else negate(formula))
    writer.go_on(step, [writer.proved(line, replace(place, goal=inside))], replace(place, goal=outside))


def _induction(writer: _Writer, line: Line) -> None:
    """On all that is assumed and denied of the variable. The lines below prove the base, and later ones the step."""
    place, context = writer.place, writer.context
    n = writer.read(line.name, "number")
    domain = dict(place.goal.variables).get(n)
    if domain is None or domain.op != "range" or domain.args[0] in (INFINITY, MINUS_INFINITY):
        raise InputError(f"{line.name} must be a variable over a range of integers with a least one")
    apart = {*conjuncts(member(n, domain)), place.denial}.union(place.hidden, *place.shown.values())
    about = [*(fact for fact in place.goal.facts if n.name in fact.free and fact not in apart), place.denial]
    m, own, least = fresh(Sort.INT), unused_name(n.name, place.goal.scope), domain.args[0]
    claim = bind("all", m, integers(least, n), negate(substitute(conjoin(*about), {n.name: m})))
    step, (base, advance, whole) = writer.applied([claim], lambda of: {"rule": "induction", "of": of, "name": own})
    place = replace(place, hidden=place.hidden | {*about})
    first = writer.proved(line, replace(place.showing(base), scope={**place.scope, line.name: least}))
    writer.place = replace(place, goal=whole)
    at_n, (done,) = writer.applied([claim, n], lambda of, at: {"rule": "instance", "of": of, "at": [at]})
    last = above(at_n, [close(context, replace(place, goal=done, hidden=frozenset(), where=str(line)))])
    writer.steps.append((step, [first], [last]))
    earlier = advance.scope[own]
    hypothesis = conjuncts(negate(substitute(conjoin(*about), {n.name: earlier})))
    writer.place = place.showing(advance).knowing(advance, "hypothesis", hypothesis)
    writer.name(line.name, earlier)


def _increasing(writer: _Writer, line: Line) -> None:
    """The slack of what is to be shown grows. The lines below prove its slope's sign, and later ones the lower end."""
    place, x = writer.place, writer.read(line.name, "number")
    if x.op != "var":
        raise InputError(f"{line.name} must be a variable")
    span = comprehensions.domain(Elaborator(), parse(f"({line.interval})", "term"), place.scope).term
    fields = {"rule": "monotone", "slack": "increasing", "in": x.name, "on": written(span, place.goal)}
    step, (*sides, slope, end) = writer.applied([negate(place.denial)], lambda shows: {**fields, "shows": shows})
    inside = replace(place.showing(slope), scope={**place.scope, line.name: slope.scope[x.name]})
    proofs = [writer.proved(replace(line, below=[]), place.showing(side)) for side in sides]
    writer.go_on(step, [*proofs, writer.proved(line, inside)], place.showing(end))


def _conclude(writer: _Writer, line: Line) -> None:
    writer.place = replace(writer.place.confined(line.sources), where=str(line))


_MOVES: dict[str, Callable[[_Writer, Line], object]] = {
    "have": _have,
    "obtain": _obtain,
    "use": _use,
    "lemma": _lemma,
    "fix": _fix,
    "take": _take,
    "let": _let,
    "assume": _case,
    "case": _case,
    "induction": _induction,
    "increasing": _increasing,
    "conclude": _conclude,
}
