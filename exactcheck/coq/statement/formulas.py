"""Formulas, each as a proposition and, where it has one, as a boolean test for conditions and for computing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from .code import BINDER, Code, Declined, Sort, apply, branch, fun, infix, joined

_ON_REALS = {"<": "Rlt_bool", "<=": "Rle_bool", "=": "Req_bool"}


@dataclass(frozen=True)
class Formula:
    prop: Code
    test: Code | None
    conjuncts: tuple["Formula", ...] = field(default=(), compare=False)  # of a conjunction

    @property
    def tested(self) -> Code:
        if not self.test:
            raise Declined("a condition that compares vectors, or has a quantifier over infinitely many values")
        return self.test


TRUE = Formula(Code("True"), Code("true"))


def _combined(parts: Iterable[Formula], prop: Callable[..., Code], test: Callable[..., Code]) -> Formula:
    props, tests = zip(*((part.prop, part.test) for part in parts), strict=True)
    return Formula(prop(*props), test(*tests) if all(tests) else None)


def conjoin(*parts: Formula) -> Formula:
    kept = [x for x in dict.fromkeys(x for part in parts for x in part.conjuncts or [part]) if x != TRUE] or [TRUE]
    whole = _combined(kept, lambda *each: joined("/\\", list(each)), lambda *each: joined("&&&", list(each)))
    return replace(whole, conjuncts=tuple(kept))


def disjoin(*parts: Formula) -> Formula:
    return _combined(parts, lambda *each: joined("\\/", list(each)), lambda *each: joined("|||", list(each)))


def negate(part: Formula) -> Formula:
    return _combined([part], lambda a: Code(f"~ {a.within(10)}", 75), lambda a: apply("negb", a))


def implies(premise: Formula, conclusion: Formula) -> Formula:
    if TRUE in (premise, conclusion):
        return conclusion
    return _combined([premise, conclusion], lambda a, b: infix(a, "->", b), lambda a, b: branch(a, b, Code("true")))


def equivalent(left: Formula, right: Formula) -> Formula:
    return _combined([left, right], lambda a, b: infix(a, "<->", b), lambda a, b: apply("Bool.eqb", a, b))


def either(condition: Formula, then: Formula, otherwise: Formula) -> Formula:
    if then == otherwise:
        return then
    prop = conjoin(implies(condition, then), implies(negate(condition), otherwise)).prop
    return _combined([condition, then, otherwise], lambda *_: prop, branch)


def compare(left: Code, relation: str, right: Code, sort: Sort) -> Formula:
    """With Coq's signs. Reals are the scope of every proposition, and a test names its own."""
    prop = infix(left, relation, right)
    prop = prop.scoped("Z") if sort == "Z" else prop
    if relation == "<>":
        return Formula(prop, negate(compare(left, "=", right, sort)).test)
    if relation[0] == ">":
        left, relation, right = right, relation.replace(">", "<"), left
    if sort == "R":
        return Formula(prop, apply(_ON_REALS[relation], left, right))
    return Formula(prop, infix(left, f"{relation}?", right).scoped("Z"))


def over_list(is_universal: bool, name: str, members: Code, body: Formula) -> Formula:
    if is_universal and body == TRUE:
        return TRUE
    prop, test = ("Every", "every") if is_universal else ("AnyOf", "any_of")
    return _combined([body], lambda a: apply(prop, members, fun(name, a)), lambda a: apply(test, members, fun(name, a)))


def quantified(is_universal: bool, name: str, type: str, member: Formula, body: Formula) -> Formula:
    word, rest = ("forall", implies(member, body)) if is_universal else ("exists", conjoin(member, body))
    if is_universal and body == TRUE:
        return TRUE
    return Formula(Code(f"{word} {name} : {type}, {rest.prop.text}", BINDER), None)
