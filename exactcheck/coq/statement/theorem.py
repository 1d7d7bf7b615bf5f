"""The proposition that a certificate's verdict stands for."""

from dataclasses import dataclass, replace

from ...derived import QUANTIFIERS
from ...kernel import Certificate, Node, Statement, fmpq, fmpz
from .code import Code, apply, infix
from .formulas import TRUE, Formula, conjoin, implies, negate, quantified
from .names import WORD, used_by
from .numbers import Number, constant, relate
from .reader import Bound, Reader, Scope, Truth

_INEXACT = {"IZR", "R", "Rle_bool", "Rlt_bool", "Req_bool", "Zfloor", "Zceil"}


@dataclass(frozen=True)
class Proposition:
    """That a text is defined and true, with the variables of the quantifiers with which it starts."""

    formula: Formula
    variables: list[tuple[bool, Bound]]
    is_computed: bool = False


def holds(reader: Reader, node: Node, scope: Scope, may_compute: bool = False) -> Proposition:
    """If it may, and all is finite and in integers, it says that tests come out true."""
    if node.data not in QUANTIFIERS:
        body = reader.truth(node, scope)
        is_computed = may_compute and _is_exact(reader, body) and _is_long(reader, body.formula)
        if is_computed:
            body = _by_tests(body)
        elif may_compute:
            parts = body.defined.conjuncts or [body.defined]
            by_test = (_is_true(x) if _is_exact(reader, Truth(x)) and _is_long(reader, x) else x for x in parts)
            body = Truth(body.formula, conjoin(*by_test))
        return Proposition(body.holds, [], is_computed)
    variables, scope = reader.prefix(node, scope)
    *where, last = node.children[1:]
    conditions = [reader.truth(each, scope) for each in where]
    is_computed = may_compute and all(is_universal and bound.domain.members for is_universal, bound in variables)
    is_whole = is_computed and last.data not in QUANTIFIERS and all(x.domain.sort == "Z" for _, x in variables)
    if is_computed:
        lists = ((bound.domain.members or Code(""), bound.domain.defined) for _, bound in variables)
        listings = [Truth(Formula(members, members), defined) for members, defined in lists]
        is_computed = _is_exact(reader, *conditions, *listings, body := reader.truth(last, scope))
    inner = Proposition(_by_tests(body).holds, []) if is_computed else holds(reader, last, scope, is_whole)
    formula = inner.formula
    for condition in map(_by_tests, conditions) if is_computed else conditions:
        formula = conjoin(condition.defined, (implies if variables[0][0] else conjoin)(condition.formula, formula))
    for is_universal, bound in reversed(variables):
        x, defined = bound.variable, bound.domain.defined
        if is_computed and bound.domain.members:
            member, defined = Formula(apply("In", x.code, bound.domain.members), None), _is_true(defined)
        else:
            member = bound.domain.has(x)
        formula = conjoin(defined, quantified(is_universal, bound.name, x.type, member, formula))
    return Proposition(formula, variables + inner.variables, is_computed)


def _words(reader: Reader, formula: Formula) -> set[str]:
    text = formula.tested.text
    return set(WORD.findall(" ".join([text, *map(reader.definitions.__getitem__, used_by(text, reader.definitions))])))


def _is_exact(reader: Reader, *parts: Truth) -> bool:
    return all(formula.test and not _words(reader, formula) & _INEXACT for part in parts for formula in part)


def _is_long(reader: Reader, formula: Formula) -> bool:
    return bool({"every", "any_of"} & _words(reader, formula))


def _is_true(formula: Formula) -> Formula:
    return TRUE if formula == TRUE else Formula(infix(formula.tested, "=", Code("true")), None)


def _by_tests(part: Truth) -> Truth:
    return Truth(*map(_is_true, part))


def theorem(reader: Reader, certificate: Certificate, statement: Statement, may_compute: bool) -> Proposition:
    if certificate.threshold:
        return _from_threshold(reader, certificate, statement)
    found = holds(reader, statement.tree, statement.definitions, may_compute and certificate.verdict != "refuted")
    return replace(found, formula=negate(found.formula)) if certificate.verdict == "refuted" else found


def _from_threshold(reader: Reader, certificate: Certificate, statement: Statement) -> Proposition:
    (_, (_, bound)), scope = reader.prefix(statement.tree, statement.definitions)
    body, start = holds(reader, statement.body_tree, scope), fmpq(fmpz(certificate.threshold))
    reader.definitions["holds"] = f"Definition holds ({bound.name} : Z) : Prop :=\n  {body.formula.prop.text}."

    def at(n: Number) -> Formula:
        return Formula(apply("holds", n.code), None)

    tail = quantified(True, bound.name, "Z", relate(constant(start), "<=", bound.variable), at(bound.variable))
    before = negate(at(constant(start - 1))) if certificate.least and start > 1 else TRUE
    return Proposition(conjoin(tail, before), [(True, bound), *body.variables])
