"""The proof of a certificate's theorem. It takes the certificate's threshold, counterexample, witnesses and cuts."""

from collections.abc import Iterator
from contextlib import suppress
from math import perm, prod

from ...derived import QUANTIFIERS, Witnesses, unroll
from ...kernel import (
    BINDERS,
    Certificate,
    Definition,
    Elaborator,
    InputError,
    Json,
    Node,
    Statement,
    Term,
    comprehensions,
    conjuncts,
    domains,
    fmpq,
    member,
    negate,
    parse,
    read_term,
    subterms,
    variable,
)
from ..statement.code import Declined
from ..statement.names import WORD, used_by
from ..statement.numbers import Number
from ..statement.reader import Bound, Reader
from ..statement.theorem import Proposition
from .atoms import Atoms
from .comparisons import tactics
from .ratios import Ratio
from .signs import Planner

MOST_CASES = 150_000
_MOST_WRITTEN_OUT = 600
_BEYOND = {
    **dict.fromkeys(BINDERS, "a comprehension of symbolic size, or a quantifier inside a formula"),
    **{name: f"`{name}` of a variable" for name in ("factorial", "binomial", "He")},
    **dict.fromkeys(("node", "weight"), "`node` and `weight`"),
}


def steps_in(evidence: object) -> Iterator[Json]:
    if isinstance(evidence, dict) and "rule" in evidence:
        yield evidence
    for inner in evidence.values() if isinstance(evidence, dict) else evidence if isinstance(evidence, list) else ():
        yield from steps_in(inner)


def size(domain: Term) -> int:
    """The number of members, with 1 for each factor of it that is not a number."""
    lo, hi = (int(x.data.p) if x.is_whole else None for x in (domain.args[0], domain.args[-1]))
    match domain.op:
        case "set":
            return len(domain.args)
        case "power" if hi is not None:
            return size(domain.args[0]) ** min(hi, 64)
        case "range" | "hyperedges" if lo is not None and hi is not None:
            return max(hi - lo + 1, 0) if domain.op == "range" else perm(lo, min(hi, 64))
    return 1


def cases(certificate: Certificate, statement: Statement) -> int:
    return max(int(certificate.cases or 0), prod(size(binder.domain.term) for binder in statement.binders))


class Script:
    """Walks down the quantifiers, in Coq and in the kernel's terms at once."""

    def __init__(self, reader: Reader, certificate: Certificate, statement: Statement) -> None:
        self.reader, self.certificate, self.statement = reader, certificate, statement
        self.planner = Planner(Atoms(), list(self._cuts()))
        self.lines: list[str] = []

    def _cuts(self) -> Iterator[fmpq]:
        for step in steps_in(self.certificate.evidence):
            if step["rule"] == "cases" and "on" in step:
                with suppress(InputError):
                    yield from [x.data for x in [read_term(step["on"].split()[-1], {}).term] if x.op == "number"]

    def written(self, proposition: Proposition) -> tuple[list[str], list[str]]:
        """The lemmas, and the sentences of the proof."""
        certificate, is_refuted = self.certificate, self.certificate.verdict == "refuted"
        values = {each.name: each.term for each in Witnesses(certificate).found if each.kind == "value"}
        starts = {each.name: each.term for each in Witnesses(certificate).found if each.kind == "from"}
        if proposition.is_computed:
            self.lines.append("computed")
        elif certificate.threshold:
            name, has_before = self.statement.names[0], bool(certificate.counterexample)
            self.lines += ["split", "{"] * has_before
            self._branch(False, values, starts | {name: certificate.threshold}, proposition.variables)
            if has_before:
                self.lines.append("}")
                self._branch(True, certificate.counterexample or {}, {}, proposition.variables)
        else:
            self._branch(is_refuted, values | (certificate.counterexample or {}), starts, proposition.variables)
        lemmas = self.planner.lemmas
        return [lemmas[name] for name in used_by(" ".join(self.lines), lemmas)], self.lines

    def _branch(
        self, is_negated: bool, values: dict[str, str], starts: dict[str, str], bounds: list[tuple[bool, Bound]]
    ) -> None:
        self.is_negated, self.given = is_negated, list[Term]()
        self.terms: dict[str, Term | Definition] = dict(self.statement.definitions)
        self.codes: dict[str, Number] = {}
        self.ratios: dict[str, Ratio] = {}
        self.in_goal: dict[str, str] = {}  # what the planner's real variables are there
        self.points = 1
        node, pending = self.statement.tree, [bound for _, bound in bounds]
        conditions: list[Term] = []
        while node.data in QUANTIFIERS:
            if node.data == "eventually":
                self._eventually(node, values, starts, pending)
            for binder in () if node.data == "eventually" else node.children[0].children:
                name, where = (
                    str(binder.children[0]),
                    comprehensions.domain(Elaborator(), binder.children[1], self.terms),
                )
                if node.data.startswith("forall") == is_negated:
                    if name not in values and self.certificate.undefined:
                        self.lines.append("all: settle")
                        return
                    self._choose(name, values.get(name), pending.pop(0), where.term)
                else:
                    self._take(name, pending.pop(0), where.term)
                conditions.append(where.defined)
            for each in node.children[1:-1]:
                term, defined = Elaborator().value(each, self.terms)
                is_assumed = node.data.startswith("forall") != is_negated
                (self.given if is_assumed else conditions).extend(conjuncts(unroll(term)))
                conditions.append(defined)
            node = node.children[-1]
        term, defined = Elaborator().value(node, self.terms)
        self._settle([negate(term) if is_negated else term, defined, *conditions])

    def _eventually(self, node: Node, values: dict[str, str], starts: dict[str, str], pending: list[Bound]) -> None:
        name, is_top = str(node.children[0]), node is self.statement.tree and bool(self.certificate.threshold)
        threshold, bound = None if is_top else pending.pop(0), pending.pop(0)
        if not self.is_negated:
            start = self._choose("", starts.get(name), threshold) if threshold else read_term(starts[name], {}).term
            self._take(name, bound, domains.integers(start, domains.INFINITY))
        elif not threshold:
            self.terms[name] = read_term(values[name], {}).term
        elif (fails_at := self.certificate.fails_at) and node is self.statement.tree:
            start = read_term(fails_at["from"], {}).term
            self._declare("m", bound, domains.integers(start, domains.INFINITY))
            self.lines.append(f"beyond ({self._code(fails_at['from'], bound)}) m'")
            self._choose(name, fails_at["term"], bound)
        else:
            raise Declined("the refutation of a nested `eventually`")

    def _declare(self, name: str, bound: Bound, where: Term) -> str:
        local = f"{name}'"
        self.terms[name] = term = variable(name, *domains.shape(where))
        self.codes[name] = bound.domain.variable(local)
        if not term.rank:
            self.given += conjuncts(member(term, where))
            self.ratios[name] = self.planner.atoms.atom(local)
            self.in_goal[local] = self.codes[name].to("R").code.within(0)
        return local

    def _take(self, name: str, bound: Bound, where: Term) -> None:
        local, step = self._declare(name, bound, where), "advance_negated" if self.is_negated else "advance"
        over = {each for step in steps_in(self.certificate.evidence) for each in step.get("over", ())}
        is_listed = name in over and where.op == "range" and 1 < size(where) <= _MOST_WRITTEN_OUT
        self.points *= size(where) if bound.domain.rank or is_listed or where.op == "set" else 1
        if bound.domain.rank and (self.is_negated or any(each.free for each in domains.shape(where)[1])):
            raise Declined("a vector of symbolic size")
        if self.points > _MOST_WRITTEN_OUT:
            raise Declined(f"an enumeration of more than {_MOST_WRITTEN_OUT} cases that needs real numbers")
        if self.is_negated:
            self.lines.append(f"all: {step}; apply all_not_not_ex; intro {local}")
        else:
            taken = (
                "spelt_out"
                if bound.domain.rank
                else f"first [ enumerated | intro {local} ]"
                if is_listed
                else f"intro {local}"
            )
            self.lines.append(f"all: {step}; {taken}")

    def _code(self, text: str, bound: Bound) -> str:
        value = self.reader.number(parse(text, "term"), {**self.statement.definitions, **self.codes})
        return value.to(bound.domain.sort).argument.text

    def _choose(self, name: str, text: str | None, bound: Bound, where: Term | None = None) -> Term:
        try:
            term = read_term(text or "", self.terms).term
        except InputError:
            raise Declined("a witness that the certificate does not give as a term") from None
        code = self._code(text or "", bound)
        step = f"advance_negated; apply (fails_at ({code}))" if self.is_negated else f"advance; exists ({code})"
        self.lines.append(f"all: {step}")
        self.terms[name] = term
        self.codes[name] = bound.domain.variable(f"({code})")
        return term

    def _settle(self, formulas: list[Term]) -> None:
        formulas = [unroll(each) for each in formulas]
        for part in (part for each in (*formulas, *self.given) for part in subterms(each)):
            if part.op in _BEYOND and (part.free and self.points == 1 or part.op in ("node", "weight")):
                raise Declined(_BEYOND[part.op])
        planned = [x for each in formulas for x in tactics(self.planner, each, tuple(self.given), self.ratios)]
        choices = WORD.sub(lambda word: self.in_goal.get(word[0], word[0]), " |\n    ".join(dict.fromkeys(planned)))
        self.lines.append(f"all: settle by first [\n    {choices} ]" if planned else "all: settle")
