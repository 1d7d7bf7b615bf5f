"""Numbers and arrays of them, with the operations of the claim language and where each is defined.

The code of a number is read in the scope of its sort. An integer becomes real only through `IZR`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, reduce

from ...kernel import fmpq
from .code import Code, Declined, Sort, apply, fun, infix, listed, numeral
from .formulas import TRUE, Formula, compare, conjoin, disjoin, over_list

_LARGEST_NAT = 1_000  # Coq writes a natural number in unary


@dataclass(frozen=True)
class Number:
    code: Code
    sort: Sort
    rank: int = 0
    defined: Formula = TRUE
    value: fmpq | None = None  # of a numeral

    @property
    def type(self) -> str:
        return reduce(lambda inner, _: apply("list", inner), range(self.rank), Code(self.sort)).text

    @property
    def argument(self) -> Code:
        """For a place that has no scope of its own."""
        return self.code if self.code.text.isidentifier() else self.code.scoped(self.sort)

    def given(self, *conditions: Formula) -> "Number":
        return replace(self, defined=conjoin(*conditions, self.defined))

    def to(self, sort: Sort) -> "Number":
        """The same number in another sort. A real is an integer only where it is whole."""
        if sort == self.sort:
            return self
        if self.rank:
            inner = Number(Code("_t"), self.sort, self.rank - 1).to(sort)
            defined = conjoin(self.defined, over_list(True, "_t", self.argument, inner.defined))
            return Number(apply("map", fun("_t", inner.code), self.argument), sort, self.rank, defined)
        if sort == "R":
            return replace(self, code=self.code if self.value is not None else apply("IZR", self.code), sort=sort)
        return Number(apply("Zfloor", self.code), sort, 0, conjoin(self.defined, whole(self)))


def constant(value: fmpq | int) -> Number:
    return Number(numeral(value), "Z" if fmpq(value).q == 1 else "R", value=fmpq(value))


def decimal(value: fmpq) -> Number:
    """A long one keeps its digits, over a power of 10."""
    found = constant(value)
    places = next((k for k in range(_LARGEST_NAT) if (value * 10**k).q == 1), 0)
    if places < 20:
        return found
    return replace(found, code=infix(numeral(value * 10**places), "/", infix(Code("10"), "^", numeral(places))))


ZERO, ONE = constant(0), constant(1)


def require_scalars(*parts: Number) -> None:
    """A definition that takes only numbers may be given a vector, and then means something else."""
    if any(part.rank for part in parts):
        raise Declined("a function applied to each entry of a vector")


def alike(*parts: Number) -> list[Number]:
    if len({part.rank for part in parts}) > 1:
        require_scalars(*parts)
    return [part.to("Z" if all(each.sort == "Z" for each in parts) else "R") for part in parts]


def result(code: Code, sort: Sort, parts: list[Number], *conditions: Formula, rank: int = 0) -> Number:
    return Number(code, sort, rank, conjoin(*(part.defined for part in parts), *conditions))


def relate(left: Number, relation: str, right: Number) -> Formula:
    left, right = alike(left, right)
    if relation not in ("=", "<>"):
        require_scalars(left)
    if left.rank:
        return Formula(infix(left.argument, relation, right.argument), None)
    return compare(left.code, relation, right.code, left.sort)


def _needs(x: Number, relation: str, bound: int = 0) -> Formula:
    """A condition of definedness. It is left out only where a numeral meets it."""
    if x.value is not None and {">": x.value > bound, ">=": x.value >= bound, "<>": x.value != bound}[relation]:
        return TRUE
    return relate(x, relation, constant(bound))


def whole(x: Number) -> Formula:
    return Formula(apply("whole", x.code), apply("Req_bool", x.code, apply("IZR", apply("Zfloor", x.code))))


def count(x: Number) -> Number:
    x = x.to("Z")
    return replace(x, defined=conjoin(x.defined, _needs(x, ">=")))


def arithmetic(left: Number, sign: str, right: Number) -> Number:
    if left.rank or right.rank or sign == "@":
        raise Declined("the algebra of vectors and matrices")
    parts = [x.to("R" if sign == "/" else "Z") for x in (left, right)] if sign in "/%" else alike(left, right)
    code = infix(parts[0].code, sign.replace("%", "mod"), parts[1].code)
    return result(code, parts[0].sort, parts, _needs(right, "<>") if sign in "/%" else TRUE)


def power(base: Number, exponent: Number) -> Number:
    require_scalars(base, exponent)
    if exponent.value is not None and exponent.sort == "Z" and 0 <= exponent.value <= _LARGEST_NAT:
        return result(infix(base.code, "^", exponent.code), base.sort, [base])
    x, y = base.to("R"), exponent.to("R")
    if base.code == E.code:
        return result(apply("exp", y.code), "R", [y])
    if exponent.sort == "Z":
        nonzero = _needs(base, "<>")
        domain = TRUE if nonzero == TRUE else disjoin(nonzero, _needs(exponent, ">="))
        return result(apply("powerRZ", x.code, exponent.code), "R", [x, y], domain)
    others = conjoin(relate(base, "=", ZERO), relate(y, ">=", ZERO)), conjoin(relate(base, "<", ZERO), whole(y))
    positive = _needs(base, ">")
    return result(apply("power", x.code, y.code), "R", [x, y], TRUE if positive == TRUE else disjoin(positive, *others))


def length(array: Number) -> Number:
    return result(apply("len", array.argument), "Z", [array])


def vector(items: list[Number]) -> Number:
    items = alike(*items)
    return result(listed([item.code for item in items]), items[0].sort, items, rank=items[0].rank + 1)


def entry(array: Number, index: Number) -> Number:
    index = index.to("Z")
    if index.rank:
        one = entry(replace(array, defined=TRUE), Number(Code("_i"), "Z"))
        each = over_list(True, "_i", index.argument, one.defined)
        chosen = apply("map", fun("_i", one.code), index.argument)
        return result(chosen, array.sort, [array, index], each, rank=array.rank)
    code = apply("row" if array.rank > 1 else f"{array.sort}at", array.argument, index.code)
    inside = _needs(index, ">=", 1), relate(index, "<=", length(array))
    return result(code, array.sort, [array, index], *inside, rank=array.rank - 1)


def predicate(table: Number, bits: Number) -> Number:
    if table.sort != "Z":
        raise Declined("a predicate whose table is not of integers")
    bits, bit = bits.to("Z"), Number(Code("_t"), "Z")
    fits = compare(length(table).code, "=", infix(Code("2"), "^", length(bits).code), "Z")
    binary = over_list(True, "_t", bits.argument, disjoin(relate(bit, "=", ZERO), relate(bit, "=", ONE)))
    return result(apply("applied", table.argument, bits.argument), "Z", [table, bits], fits, binary)


def reduced(name: str, array: Number) -> Number:
    """The sum, prod, min or max of a vector's entries."""
    is_extremum = name in ("min", "max")
    code = apply(array.sort + {"min": "least", "max": "greatest"}.get(name, name), array.argument)
    return result(code, array.sort, [array], relate(length(array), ">=", ONE) if is_extremum else TRUE)


def extremum(name: str, *parts: Number) -> Number:
    first, *others = same = alike(*parts)
    function = {"Z": f"Z.{name}", "R": f"R{name}"}[first.sort]
    return result(reduce(lambda code, x: apply(function, code, x.code), others, first.code), first.sort, same)


def _on_reals(function: str, x: Number, sort: Sort = "R", relation: str = "") -> Number:
    return result(apply(function, x.to("R").code), sort, [x], _needs(x, relation) if relation else TRUE)


def _on_counts(function: str, sort: Sort, *parts: Number) -> Number:
    return result(apply(function, *(part.code for part in parts)), sort, list(parts))


def _of_rule(function: str, m: Number, i: Number) -> Number:
    m, i = m.to("Z"), i.to("Z")
    return result(apply(function, m.code, i.code), "R", [m, i], _needs(i, ">=", 1), relate(i, "<=", m))


E, PI = Number(apply("exp", Code("1")), "R"), Number(Code("PI"), "R")
FUNCTIONS: dict[str, Callable[..., Number]] = {
    **{name: partial(_on_reals, name) for name in ("exp", "sin", "cos", "atan", "phi", "Phi")},
    **dict.fromkeys(("log", "ln"), partial(_on_reals, "ln", relation=">")),
    "log2": partial(_on_reals, "log2", relation=">"),
    "sqrt": partial(_on_reals, "sqrt", relation=">="),
    "floor": partial(_on_reals, "Zfloor", sort="Z"),
    "ceil": partial(_on_reals, "Zceil", sort="Z"),
    "abs": lambda x: result(apply("Z.abs" if x.sort == "Z" else "Rabs", x.code), x.sort, [x]),
    "relu": lambda x: extremum("max", x, ZERO) if x.sort == "Z" else _on_reals("relu", x),
    "factorial": lambda n: _on_counts("factorial", "Z", count(n)),
    "binomial": lambda n, k: _on_counts("binomial", "Z", count(n), k.to("Z")),
    "He": lambda m, x: _on_counts("He", "R", count(m), x.to("R")),
    "node": partial(_of_rule, "node"),
    "weight": partial(_of_rule, "weight"),
}
