"""Terms in the writer's own notation. Evidence has every definition written out, and this folds them back."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, count
from operator import attrgetter
from typing import Any, NamedTuple

from ...derived import box, canonical, domain_goal, show
from ...kernel import (
    REALS,
    TRUE,
    ZERO,
    Definition,
    Elaborator,
    Node,
    Scope,
    Sort,
    Statement,
    Term,
    Value,
    bundle,
    call,
    domains,
    extended,
    integers,
    limits,
    negate,
    precision,
    substitute,
    subterms,
    unclipped,
    variable,
)

_MOST_SPELLINGS = 300
_LEAST_DEPTH = 3  # a shallower term is as plain as any name for it
_REDUCTIONS = {"sum": "sum", "prod": "prod", "all": "all", "any": "any", "least": "min", "greatest": "max"}


class Spelling(NamedTuple):
    """How the statement writes a term. Its variables may stand for others."""

    term: Term
    template: str
    args: tuple[Term, ...]


class _Listener(Elaborator):
    """Notes what each call in a statement expands to, and the name of the index that runs over each domain."""

    def __init__(self) -> None:
        super().__init__()
        self.spellings: dict[Term, Spelling] = {}
        self.indices: dict[Term, str] = {}
        self._latest: dict[int, Term] = {}

    def value(self, node: Node, scope: Scope, *kinds: Any) -> Value:
        value = super().value(node, scope, *kinds)
        term = self._latest[id(node)] = value.term
        head, inside = node.children[0], node.children[-1]
        if node.data == "name" and isinstance(scope.get(str(head)), Definition):
            self._note(term, str(head), [])
        elif node.data in ("call", "build") and inside.data == "comprehension":
            self._name_indices(term, inside)
        elif node.data == "call" and (head in scope or term.height):
            self._note(term, f"{head}({', '.join(['{}'] * len(inside.children))})", inside.children)
        elif node.data == "index" and term.op == "build" and len(inside.children) == 1:
            self._note(term, "{}[{}]", [head, *inside.children])
        return value

    def _note(self, term: Term, template: str, items: list[Node]) -> None:
        args = tuple(self._latest[id(item)] for item in items if id(item) in self._latest)
        if len(args) == len(items) and term.depth >= _LEAST_DEPTH and term not in args:
            self.spellings.setdefault(term, Spelling(term, template, args))

    def _name_indices(self, term: Term, comprehension: Node) -> None:
        for clause in comprehension.children[1:]:
            if clause.data == "for" and term.op in (*_REDUCTIONS, "build"):
                self.indices.setdefault(_plain(term.args[1]), str(clause.children[0].children[0]))
                term = term.args[2]


def _plain(domain: Term) -> Term:
    """1..relu(k) has the members of 1..k."""
    return integers(domain.args[0], unclipped(domain.args[1])) if domain.op == "range" and _from_one(domain) else domain


def _from_one(indices: Term) -> bool:
    return indices.args[0].op == "number" and indices.args[0].data >= 1


def _matches(pattern: Term, term: Term, holes: frozenset[str], found: dict[str, Term], seen: set[Any]) -> bool:
    if (pattern, term) in seen:  # terms share their parts, and a pair that failed has ended the match
        return True
    seen.add((pattern, term))
    if pattern.op == "var" and pattern.name in holes:
        fits = pattern.rank == term.rank and term.sort <= pattern.sort
        return fits and found.setdefault(pattern.name, term) is term
    if pattern.free.isdisjoint(holes) or pattern.op == "var":
        return pattern is term
    alike = (pattern.op, len(pattern.args)) == (term.op, len(term.args))
    return alike and all(_matches(*pair, holes, found, seen) for pair in zip(pattern.args, term.args, strict=True))


class Notation:
    """That of one statement. A folded call is checked by substitution, so it means exactly the term that it hides."""

    def __init__(self, statement: Statement) -> None:
        listener, variables = _Listener(), {binder.term.name: binder.term for binder in statement.binders}
        for tree in filter(None, (statement.where_tree, statement.body_tree)):
            listener.value(tree, extended(statement.definitions, variables))
        self._indices, self._defined = listener.indices, set(statement.definitions)
        self._spellings: dict[str, list[Spelling]] = defaultdict(list)
        for spelling in list(listener.spellings.values())[::-1][:_MOST_SPELLINGS]:  # outermost first
            if all(arg.free <= spelling.term.free | variables.keys() for arg in spelling.args):
                for variant in _variants(_steady(spelling)):
                    self._spellings[variant.term.op].append(variant)
        with precision(128):
            bounds = box(domain_goal(statement))
        sizes = [x for x in variables.values() if not x.rank and bounds.get(x, REALS).lo.at >= 0]
        self._sizes = {call("max", *pair): x for x in sizes for pair in ((x, ZERO), (ZERO, x))}

    def index_for(self, domain: Term, taken: set[str]) -> str:
        """The name that the writer gives to members of this domain, or else a usual one."""
        usual = self._indices.get(_plain(domain)) or ("v" if domain.op == "power" else "i")
        others = "" if _plain(domain) in self._indices or domain.op == "power" else "jl"
        names = chain([usual], others, (f"{usual}{number}" for number in count(1)))
        return next(name for name in names if name not in taken and name not in self._defined)

    def text(self, term: Term, names: Mapping[Term, str]) -> str:
        """In the claim language, with these names for some of its subterms."""
        spelt: dict[str, Term] = {}

        def is_open(part: Term) -> bool:
            if words := names.get(part) or self._spelt(part, names):
                spelt[words + " " * sum(words == each.rstrip() for each in spelt)] = part  # two terms may read alike
            return not words

        @cache
        def size(part: Term) -> int:
            return 1 if part in folded else 1 + sum(map(size, part.args))

        deque(subterms(term, is_open), 0)
        folded = set(spelt.values())
        limits.spend(40 * size(term))  # shared parts are written out, so give up now on what nobody could read
        return " ".join(show(term, spelt).split())

    def domain(self, domain: Term, names: Mapping[Term, str]) -> str:
        return self.text(_plain(domain), names)

    def holder(self, total: Term, facts: Iterable[Term], names: Mapping[Term, str]) -> str:
        """The smallest call in these facts, other than a formula, that has this sum in it."""
        around = [part for part in subterms(bundle(*facts)) if part.sort <= Sort.REAL and part.depth >= total.depth]
        holders = (part for part in sorted(around, key=attrgetter("depth")) if total in subterms(part))
        return next(filter(None, (self._call(part, names) for part in holders)), "")

    def _spelt(self, term: Term, names: Mapping[Term, str]) -> str:
        if term in self._sizes:
            return self.text(self._sizes[term], names)
        is_comprehension = term.op in _REDUCTIONS or term.op == "build" and " for " in show(term)
        return self._call(term, names) or (self._comprehension(term, names) if is_comprehension else "")

    def _call(self, term: Term, names: Mapping[Term, str]) -> str:
        known = term.free | {each.name for each in names if each.op == "var"}
        for pattern, template, args in self._spellings.get(term.op, ()):
            found: dict[str, Term] = {}
            if _matches(pattern, term, pattern.free, found, set()) and substitute(pattern, found) is term:
                values = [substitute(arg, found) for arg in args]
                if all(value.free <= known and value is not term for value in values):
                    return template.format(*(self.text(value, names) for value in values))
        return ""

    def _comprehension(self, term: Term, names: Mapping[Term, str]) -> str:
        bound, domain, body, *filters = term.args
        name = self.index_for(domain, {*names.values()})
        index = variable(f"_{name}", *domains.shape(domain))
        inner = {**names, index: name}
        body_text, *conditions = (
            self.text(substitute(part, {bound.name: index}), inner)
            for part in (body, *(each for each in filters if each is not TRUE))
        )
        clauses = f"for {name} in {self.domain(domain, names)}" + "".join(f" if {each}" for each in conditions)
        return f"[{body_text} {clauses}]" if term.op == "build" else f"{_REDUCTIONS[term.op]}({body_text} {clauses})"


def _steady(spelling: Spelling) -> Spelling:
    """With its indices numbered from 0. A canonical form is ordered by names, and theirs depend on what ran before."""
    whole = bundle(spelling.term, *spelling.args)
    indices = [x for x in subterms(whole) if x.op == "var" and x.name.startswith("_v")]
    for place, index in enumerate(indices):
        whole = substitute(whole, {index.name: variable(f"_h{place}", index.sort, index.args)})
    return Spelling(whole.args[0], spelling.template, whole.args[1:])


def _variants(spelling: Spelling) -> Iterator[Spelling]:
    """Evidence may hold a formula negated, and a term in its canonical form."""
    yield spelling
    if spelling.term.sort is Sort.BOOL:
        yield spelling._replace(term=negate(spelling.term), template=f"not {spelling.template}")
    elif (
        spelling.term.height
        and not spelling.term.rank
        and (form := canonical(spelling.term)).free == spelling.term.free
    ):
        yield spelling._replace(term=form)
