"""A function's name, and the argument that follows it."""

from ...kernel import MATRIX_FUNCTIONS, prelude
from ..tex.tokens import Unread, two_ways
from .factors import Factors, is_operator
from .names import Letter, indices, letter, split
from .scope import Scope, is_built_in
from .syntax import Node, joined
from .values import Kind, Level, Value, call, choose, divide, power

Applied = tuple[Value, tuple[Node, ...]]  # with the scripts that act on it

_SYNONYMS = {"ln": "log", "arcsin": "asin", "arccos": "acos", "arctan": "atan", "ReLU": "relu", "sgn": "sign"}
_SYNONYMS |= {"tr": "trace", "Tr": "trace", "Trace": "trace", "Sign": "sign", "Relu": "relu"}
_WITHOUT_BRACKETS = frozenset("exp log sin cos tan asin acos atan sinh cosh tanh det trace sign".split())  # noqa: SIM905
_NO_FUNCTIONS = ("e", "pi", "inf", "reals")
_RESULTS: dict[str, Kind] = dict.fromkeys(["outer", "eye", "transpose", "inv"], "matrix")


def built_in(symbol: str) -> str | None:
    """The function of the claim language that a word names."""
    name = _SYNONYMS.get(symbol, symbol)
    return (
        name if name not in _NO_FUNCTIONS and (is_built_in(name) or name in {**prelude(), **MATRIX_FUNCTIONS}) else None
    )


def apply(scope: Scope, name: str, found: Letter, place: Node, rest: Factors) -> Applied:
    """A subscript gives the first arguments, or a logarithm's base. A power on the name is one of the value."""
    is_own = name in scope.definitions or name in scope.variables
    given = []
    if found.subscript and name != "log":
        if not is_own and name != "He":
            raise Unread(f"cannot read a subscript on `{name}`", place)
        given = indices(scope, found.subscript, scope.arity(name) if is_own else 1)
        if is_own and len(given) == scope.arity(name):
            return call(name, *given, kind=_result(scope, name, given)), found.scripts
    operand, scripts = _operand(name, place, rest)
    given += [_argument(scope, item) for item in operand.items]
    value = _logarithm(scope, found, given, place) if name == "log" else None
    value = value or call(name, *given, kind=_result(scope, name, given))
    if found.scripts:
        exponent = scope.number(found.exponent) if found.exponent else None
        if not exponent or exponent.text.startswith("-") or is_own or found.exponent and found.exponent.bare.fences:
            problem = "may be a power, an inverse or an iterate: for a power, put it after brackets round the value"
            raise Unread(f"`{place.latex}` {problem}", place)
        value = power(value, exponent, place)
    return value, scripts


def _operand(name: str, place: Node, rest: Factors) -> tuple[Node, tuple[Node, ...]]:
    """Without brackets it is one factor, and no other may follow that could belong to it."""
    if rest.goes_on and is_operator(rest[0]) and name in _WITHOUT_BRACKETS:
        taken = [rest.popleft()]
        while rest.goes_on and is_operator(taken[-1]):
            taken.append(rest.popleft())
        is_closed = bool(split(taken[-1])[0].fences)
        if any(split(node)[0].text in ("sum", "prod") for node in taken):
            taken, is_closed = [*taken, *rest], True
            rest.clear()
        first = joined("product", taken)
    else:
        first, is_closed = rest.operand(place), False
    base, scripts = split(first)
    if base.kind == "group" and base.bare.fences == "()":
        base = base.bare
    if base.fences in ("()", "[]", "⦃⦄") or base.kind == "group" and name in _WITHOUT_BRACKETS:
        if scripts and name == "log":
            inner, after = first.source[base.start : base.end], first.source[base.end : first.end].strip()
            ways = f"({place.latex}{inner}){after}", f"{place.latex}({first.latex})"
            raise two_ways(f"{place.latex}{first.latex}", *ways, place, first)
        if base.kind == "builder":
            raise Unread(f"`{place.latex}` takes no condition", base)
        return base.parts[1] if base.fences else base, scripts
    if name not in _WITHOUT_BRACKETS:
        raise Unread(f"`{place.latex}` is a function: put its argument in brackets", place)
    if name in ("sin", "cos", "tan") and first.kind == "number" and rest.goes_on and not is_operator(rest[0]):
        first = joined("product", [first, rest.popleft()]) if letter(rest[0]) else first
    if not is_closed and rest and (rest[0].text == "/" or rest.goes_on and not is_operator(rest[0])):
        whole, others = joined("product", [first, *rest]), joined("product", rest)
        ways = f"{place.latex}({whole.latex})", f"{place.latex}({first.latex}) {others.latex}"
        raise two_ways(f"{place.latex} {whole.latex}", *ways, place, whole)
    return first, ()


def _argument(scope: Scope, item: Node) -> Value:
    if item.kind == "comparison" and [part.text for part in item.parts[:2]] == ["var", "="]:
        return Value(f"var={scope.number(item.parts[2]).text}")
    return scope.value(item, "number", "vector", "matrix", "formula")


def _result(scope: Scope, name: str, given: list[Value]) -> Kind:
    """A function of one number acts on each entry."""
    if name in scope.definitions:
        return scope.kind_of(name)
    is_entrywise = len(given) == 1 and name not in (*MATRIX_FUNCTIONS, *scope.variables, "sum", "prod", "min", "max")
    return given[0].kind if is_entrywise else _RESULTS.get(name, "number")


def _logarithm(scope: Scope, found: Letter, given: list[Value], place: Node) -> Value | None:
    """One to another base than e."""
    if any(argument.kind == "matrix" for argument in given):
        raise Unread("the logarithm of a matrix is not in the claim language", place)
    stated = scope.conventions.log_base if found.symbol == "log" else ""
    base = scope.number(found.subscript) if found.subscript else Value(stated or "e")
    if base.text == "ask":
        raise Unread(r"say to which base a bare `\log` is taken, as the base of logarithms", place)
    if base.text == "2":
        return call("log2", *given, kind=given[0].kind)
    return None if base.text == "e" else divide(call("log", *given, kind=given[0].kind), call("log", base), place)


def normal_function(scope: Scope, found: Letter, place: Node, rest: Factors) -> Applied:
    """Φ, or its inverse."""
    is_inverse = found.exponent is not None and scope.number(found.exponent).text == "-1"
    return apply(
        scope, "Phi_inv" if is_inverse else "Phi", found._replace(scripts=()) if is_inverse else found, place, rest
    )


def indicator(scope: Scope, found: Letter, place: Node, rest: Factors) -> Applied:
    event, scripts = (found.subscript, found.scripts) if found.subscript else split(rest.operand(place))
    event = event.bare.parts[1] if event.bare.kind == "bracket" and event.bare.fences in ("()", "[]", "⦃⦄") else event
    return choose(Value("1"), scope.formula(event), Value("0", Level.ATOM)), scripts
