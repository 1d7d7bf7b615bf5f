"""The proof of a certificate's theorem. It takes the certificate's threshold, counterexample, witnesses and cuts."""

from collections.abc import Iterator
from contextlib import suppress
from math import perm, prod

from ...derived import QUANTIFIERS, Witnesses, canonical, text_of, unroll
from ...kernel import (
    BINDERS,
    INFINITY,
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
from ..statement.theorem import Proposition, holds
from .atoms import Atoms
from .comparisons import tactics
from .hermite import located
from .ratios import Ratio
from .signs import Planner

MOST_CASES = 100_000
_MOST_WRITTEN_OUT, _MOST_TERMS = 256, 3_000
_TOO_MANY = f"an enumeration of more than {_MOST_WRITTEN_OUT} cases that needs real numbers"
_BEYOND = {
    **dict.fromkeys(BINDERS, "a comprehension of symbolic size, or a quantifier inside a formula"),
    **{name: f"`{name}` of a variable" for name in ("factorial", "binomial", "He", "node", "weight")},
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


def _is_count(term: Term) -> bool:
    return term.is_whole and term.data >= 0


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
        self.has_derivative = "diff" in WORD.findall(
            " ".join([proposition.formula.prop.text, *self.reader.definitions.values()])
        )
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
        self.vectors: list[str] = []  # those that keep their names, for the squares that have their entries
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
                        self.lines.append("all: advance_negated; settle")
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
            raise Declined(_TOO_MANY)
        if self.is_negated:
            self.lines.append(f"all: {step}; apply all_not_not_ex; intro {local}")
        elif bound.domain.rank and any(any(base.find_data("index")) for base in self._squared()):
            self.vectors.append(local)
            naming = "intros _x _H; generalize (eq_refl _x); generalize _x at 1; revert _x _H"
            self.lines.append(f"all: {step}; {naming}; spelt_out; intros {local} ?")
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

    def _is_inductive(self, binders: list[Term]) -> bool:
        """Whether these run up to the last variable, n in a..inf, and hold it nowhere else."""
        if self.statement.kind != "forall" or self.is_negated or self.statement.where_tree or not binders:
            return False
        n, where = self.statement.binders[-1].term, self.statement.binders[-1].domain.term
        runs = (
            each.op in ("sum", "prod", "all")
            and each.args[1].op == "range"
            and canonical(each.args[1].args[1] - n).is_whole
            and n.name not in each.args[2].free | each.args[1].args[0].free
            for each in binders
        )
        is_last = list(self.codes)[-1] == n.name
        return is_last and where.op == "range" and where.args[0].is_whole and where.args[1] is INFINITY and all(runs)

    def _premises(self) -> Iterator[str]:
        """The hypotheses of a conditional verdict, at the terms at which the evidence cites them."""
        for place, name in enumerate(self.certificate.hypotheses or ()):
            statement = Statement((self.certificate.hypotheses or {})[name], self.statement.definitions)
            bounds = [bound for _, bound in holds(self.reader, statement.tree, statement.definitions).variables]
            citing = [step for step in steps_in(self.certificate.evidence) if step.get("name") == name]
            points = [point for step in citing for point in step.get("instances", [step.get("at", {})])]
            for point in points if statement.binders else [{}]:
                with suppress(Declined):
                    values = (self._code(text, bound) for text, bound in zip(point.values(), bounds, strict=False))
                    steps = "".join(f"at_value _K ({value}); " for value in values)
                    yield f"all: repeat assume_first; try (pose proof _premise{place} as _K; {steps}revert _K)"

    def _squared(self) -> Iterator[Node]:
        """The terms by whose squares the evidence multiplies. Coq's nonlinear arithmetic does not guess them."""
        texts = (text for step in steps_in(self.certificate.evidence) for text in step.get("sum", {}).values())
        powers = (power.children for text in texts for power in parse(text, "term").find_data("power"))
        return (base for base, exponent in powers if base.data == "group" and text_of(exponent) == "2")

    def _squares(self) -> Iterator[str]:
        for base in self._squared():
            with suppress(Declined):
                keeping = "generalize" if any(base.find_data("index")) else "pose proof"  # entries are yet to be read
                yield f"all: try {keeping} (pow2_ge_0 ({self.reader.number(base, self.codes).to('R').code.text}))"

    def _settle(self, formulas: list[Term]) -> None:
        is_elementary = not any(part.op in ("node", "weight") for each in formulas for part in subterms(each))
        listed = [size(part.args[1]) for each in formulas for part in subterms(each) if part.op in BINDERS]
        if self.points * max(listed, default=0) > 2 * _MOST_TERMS:
            raise Declined(_TOO_MANY)
        if (
            self.certificate.evidence.get("proof", {}).get("rule") in ("evaluate", "enumerate")
            and self.points * prod(listed) > _MOST_TERMS
            and is_elementary
        ):
            self.lines.append("all: settle")  # Coq writes it out by computing, and nothing is left to plan
            return
        formulas = [unroll(each) for each in formulas]
        parts = [part for each in (*formulas, *self.given) for part in subterms(each)]
        rules = {part.args[0] for part in parts if part.op in ("node", "weight")}
        if len(parts) * self.points > _MOST_TERMS:
            raise Declined(f"a formula of more than {_MOST_TERMS:,} terms once its sums and cases are written out")
        planned: list[str] = []
        if self._is_inductive([part for part in parts if part.op in BINDERS]):
            self.lines.append(f"all: by_induction {list(self.codes)[-1]}'")
            planned.append("subst; right; same")
        else:
            for part in parts:
                if part.op in _BEYOND and part.free and (self.points == 1 or any(m.free for m in rules)):
                    raise Declined(_BEYOND[part.op])
        self.lines += [*self._premises(), *dict.fromkeys(self._squares())]
        self.lines += [f"all: subst {name}" for name in self.vectors]
        self.lines += ["all: differentiate"] * self.has_derivative
        is_polynomial = {step["rule"] for step in steps_in(self.certificate.evidence)} <= {"cases", "combine"}
        is_polynomial &= not any(x.op == "pow" and x.free and not _is_count(x.args[1]) for x in parts)
        planned += [
            x
            for each in formulas * (not is_polynomial)
            for x in tactics(self.planner, each, tuple(self.given), self.ratios)
        ]
        bits = 64 + max((part.data.height_bits() for part in parts if part.op == "number"), default=0)
        for m in sorted(int(m.data.p) for m in rules if m.is_whole and m.data > 0):
            name, self.planner.lemmas[f"_rule{m}"] = located(m, bits)
            self.lines.append(f"all: pose proof {name}")
            planned.append(f"numerically {bits + 32}%positive")
        choices = WORD.sub(lambda word: self.in_goal.get(word[0], word[0]), " |\n    ".join(dict.fromkeys(planned)))
        self.lines.append(f"all: settle by first [\n    {choices} ]" if planned else "all: settle")
