"""Factors side by side: each is a value, or a function or operator that takes those after it."""

from ..tex.tokens import Unread, two_ways
from . import functions, operators, probability
from .factors import Factors, is_operator
from .functions import Applied
from .names import Letter, bare_symbol, entry, indexed, indices, letter, resolve, split, unknown_value
from .scope import Scope, legal
from .syntax import Node, joined
from .values import RANKS, Value, call, divide, multiply, negative, power, transpose

ASYMPTOTIC = {"O": "O", "O_cal": "O", "Ω": "Ω", "Θ": "Θ"}
_CONSTANTS = {"π": "pi", "e": "e"}
_REFUSED = {
    "…": r"dots leave the pattern to the reader: write a `\sum` or a `\prod`",
    "∞": "∞ is read only as a limit or as the end of an interval",
    "lg": r"`\lg` can be read in two ways: write `\log_2` or `\log_{10}`",
}


class CallOrProduct(Unread):
    """A letter that is not declared, before brackets."""


def product(scope: Scope, node: Node) -> Value:
    rest = Factors(node.parts if node.kind == "product" else [node])
    previous, value = rest[0], _factor(scope, rest)
    while rest:
        sign = rest.popleft().text if rest[0].kind == "sign" else ""
        minus = rest.popleft() if rest[0].kind == "sign" else None
        if not sign:
            _refuse_run_together(previous, rest[0])
        previous, factor = rest[0], _factor(scope, rest)
        if minus and minus.text == "±":
            raise Unread("± stands for two formulas: write each", minus)
        factor = negative(factor) if minus and minus.text == "-" else factor
        if sign == "/" and rest and (rest.goes_on or rest[0].text == "/"):
            top, after = node.source[node.start : previous.start].strip(" /"), joined("product", rest)
            below = node.source[previous.start : after.start].strip()
            ways = rf"\frac{{{top}}}{{{below} {after.latex}}}", rf"\frac{{{top}}}{{{below}}} {after.latex}"
            raise two_ways(node.latex, *ways, node)
        value = divide(value, factor, previous) if sign == "/" else multiply(value, factor, previous, sign == "·")
    return value


def _refuse_run_together(left: Node, right: Node) -> None:
    base = split(right)[0]
    is_mixed = base.kind == "fraction" and all(part.bare.kind == "number" for part in base.parts[1:])
    both = joined("product", [left, right]).latex
    if left.kind == "number" and is_mixed and base.parts[0].text == "frac":
        raise two_ways(both, rf"{left.latex} \cdot {right.latex}", f"{left.latex} + {right.latex}", left, right)
    if left.kind == "number" and base.kind == "number" or left.kind == "name" and right.kind == "number":
        other = left.latex + right.latex if left.kind == "number" else f"{left.latex}_{{{right.latex}}}"
        raise two_ways(both, rf"{left.latex} \cdot {right.latex}", other, left, right)


def _factor(scope: Scope, rest: Factors) -> Value:
    node = rest.popleft()
    base, scripts = split(node)
    if base.kind == "group" and base.bare.kind == "factor" and not scripts:
        node = base.bare
    if found := letter(node):
        value, scripts = _named(scope, found, node, rest)
    elif base.kind == "fraction" and not scripts and (applied := operators.derivative(scope, base, rest)):
        value, scripts = applied
    elif is_norm(base):
        value, scripts = _norm(scope, base, scripts)
    else:
        _refuse_unseen_brackets(node)
        is_part = base.fences == "[]" and scripts and scripts[0].parts and scripts[0].parts[0].text == "plus"
        value = scope.value(base.parts[1] if is_part else base.bare)
    while not scripts and rest.fences == "[]" and value.kind in ("vector", "matrix") and _is_index(scope, rest[0]):
        bracket, scripts = split(rest.popleft())
        value = indexed(value, indices(scope, bracket.parts[1], RANKS.index(value.kind)))
    return _scripted(scope, value, scripts, node)


def _is_index(scope: Scope, factor: Node) -> bool:
    bracket = split(factor)[0]
    return bracket.kind == "bracket" and all(scope.value(item).kind == "number" for item in bracket.parts[1].items)


def _refuse_unseen_brackets(node: Node) -> None:
    """Braces do not show, so `{a + b}^2` is printed as a + b²."""
    base, scripts = split(node)
    inner = base.bare
    is_call = inner.kind == "product" and len(inner.parts) == 2 and letter(inner.parts[0]) and inner.parts[1].fences
    if base.kind == "group" and scripts and inner.kind in ("sum", "product") and not is_call:
        after = node.source[base.end : node.end].strip()
        raise two_ways(node.latex, f"({inner.latex}){after}", f"{inner.latex}{after}", node)


def _named(scope: Scope, found: Letter, node: Node, rest: Factors) -> Applied:
    symbol = found.symbol
    if (unknown := unknown_value(scope, found, rest)) and (name := scope.find(unknown[0])):
        scope.used.append(name)
        return Value(name, kind=scope.kind_of(name)), _take(rest, unknown[1])
    if resolved := resolve(scope, found, node):
        name, subscript = resolved
        if scope.arity(name):
            return functions.apply(scope, name, found._replace(subscript=subscript), node, rest)
        scope.used.append(name)
        value = entry(scope, name, subscript, node) if subscript else Value(name, kind=scope.kind_of(name))
        if name in scope.variables and scope.variables[name].is_random and name not in scope.bound:
            raise Unread(f"`{name}` is random, and stands outside an expectation or a probability that draws it", node)
        return _value(value, found, node, rest)
    if symbol in _REFUSED:
        raise Unread(_REFUSED[symbol], node)
    if symbol in _CONSTANTS and not found.subscript:
        return _value(Value(_CONSTANTS[symbol]), found, node, rest)
    if symbol in operators.REDUCTIONS:
        return operators.reduction(scope, found, node, rest)
    if symbol == "lim":
        return operators.limit(scope, found, node, rest)
    if symbol in probability.OPERATORS and (len(symbol) > 1 or rest.fences in ("[]", "()") and _is_drawn(scope, found)):
        return probability.expectation(scope, found, node, rest)
    if symbol == "indicator" or symbol == "I_bb" and rest.fences:
        return functions.indicator(scope, found, node, rest)
    if symbol == "Φ" and rest.fences == "()" and not scope.conventions.is_drafted:
        return functions.normal_function(scope, found, node, rest)
    if function := functions.built_in(symbol):
        return functions.apply(scope, function, found, node, rest)
    if symbol in ("I", "I_bold") and found.subscript and _is_size(scope, found.subscript):
        return call("eye", scope.number(found.subscript), kind="matrix"), found.scripts
    return _undeclared(scope, found, node, rest)


def _is_drawn(scope: Scope, found: Letter) -> bool:
    """Whether a plain E or P has anything to draw."""
    has_law = found.subscript and any(node.text == "∼" for node in found.subscript.walk())
    return bool(has_law) or any(variable.is_random for variable in scope.variables.values())


def _is_size(scope: Scope, node: Node) -> bool:
    name = scope.find(bare_symbol(node) or "")
    is_number = node.kind == "number" and not scope.conventions.is_drafted
    return is_number or any(name in variable.sizes for variable in scope.variables.values())


def _value(value: Value, found: Letter, node: Node, rest: Factors) -> Applied:
    """A value that is written like a function is not taken for a factor."""
    if rest.fences == "()" and not found.scripts:
        bracket = split(rest[0])[0]
        items = bracket.parts[1].items
        if bracket.kind == "builder" or items[1:] or bare_symbol(items[0]) or items[0].kind == "number":
            both = joined("product", [node, bracket]).latex
            problem = rf"`{both}` may be a call or a product: define the function, or write `{node.latex} \cdot`"
            raise Unread(problem, node, bracket)
    return value, found.scripts


def _undeclared(scope: Scope, found: Letter, node: Node, rest: Factors) -> Applied:
    name = legal(found.whole or found.symbol)
    if is_operator(node) and found.symbol != "nabla":
        raise Unread(f"`{node.latex}` is not in the claim language", node)
    if rest.fences == "()" and found.symbol in ASYMPTOTIC:
        problem = "is read only on the right, alone or as an added term: write the constant out"
        raise Unread(f"`{node.latex}(…)` {problem}", node)
    unknown = unknown_value(scope, found, rest)
    if rest.fences == "()" and not found.scripts:
        both = joined("product", [node, split(rest[0])[0]]).latex
        advice = f"define the function `{name}`" + f", or declare the variable `{name}`" * bool(unknown)
        scope.unsure.append(CallOrProduct(f"`{both}` may be a call or a product: {advice}", node))
    if unknown:
        return scope.lacks(unknown[0], node), _take(rest, unknown[1])
    if found.symbol == "nabla" and rest.goes_on and not found.subscript:
        raise Unread(r"a gradient is read only as in `\nabla f(x_t)`, at a point that is fixed in the formula", node)
    if found.subscript and any(scope.find(part.text) in scope.bound for part in found.subscript.walk() if part.text):
        scope.unsure.append(Unread("this is an entry", node))
        name = found.symbol
    return scope.lacks(name, node), found.scripts


def _take(rest: Factors, count: int) -> tuple[Node, ...]:
    """Drop so many factors, and give the scripts of the last."""
    return split([rest.popleft() for _ in range(count)][-1])[1]


def is_norm(node: Node) -> bool:
    """It may be typed as ||x||."""
    return node.fences == "⟪⟫" or node.fences == "⟦⟧" and node.parts[1].bare.fences == "⟦⟧"


def _norm(scope: Scope, bars: Node, scripts: tuple[Node, ...]) -> Applied:
    inner = bars.parts[1] if bars.fences == "⟪⟫" else bars.parts[1].bare.parts[1]
    value = scope.value(inner, "vector", "row vector", "matrix")
    orders = [script.parts[0].bare for script in scripts if script.kind == "subscript"]
    order = "".join(part.text for node in orders for part in node.walk())
    scripts = tuple(script for script in scripts if script.kind != "subscript")
    if value.kind == "matrix":
        stated = scope.conventions.matrix_norm
        if name := {"F": "frobenius", "Fro": "frobenius", "op": "opnorm", "2": "opnorm"}.get(order or stated):
            return call(name, value), scripts
        advice = r"write `_{\mathrm{op}}` or `_F` after it, or say which of `op` and `F` is the matrix norm"
        raise Unread(f"`{bars.latex}` is the norm of a matrix: {advice}", bars)
    if order in ("", "2", "ℓ2"):
        return call("norm", value), scripts
    if order in ("∞", "ℓ∞", "ℓ1"):
        return call("norm", value, Value("1" if order == "ℓ1" else "inf")), scripts
    if orders[1:] or order == "0" or bare_symbol(orders[0]) not in (None, "p", "q", "r") or orders[0].kind == "mark":
        raise Unread("of a vector's norms, only those with an exponent p ≥ 1 are read", orders[0])
    return call("norm", value, scope.number(orders[0])), scripts


def _scripted(scope: Scope, value: Value, scripts: tuple[Node, ...], node: Node) -> Value:
    """Subscripts act first, as they are set."""
    if [script.kind for script in scripts].count("factorial") > 1:
        raise two_ways(node.latex, "(n!)!", r"a \prod for the double factorial", node)
    if [script.kind for script in scripts] in (["superscript", "factorial"], ["superscript"] * 2):
        raise Unread("put brackets to say what the last script acts on", node)
    for script in sorted(scripts, key=lambda script: script.kind != "subscript"):
        argument = script.parts[0].bare if script.parts else script
        is_array = value.kind in ("vector", "row vector", "matrix")
        if script.kind == "factorial":
            value = call("factorial", value.must_be(node, "number"))
        elif argument.kind == "mark" and argument.text == "plus" and value.kind != "matrix":
            value = call("relu", value, kind=value.kind)
        elif argument.kind == "mark" and argument.text != "transpose":
            raise Unread("such a mark is read only on a letter, as part of its name", node)
        elif script.kind == "subscript":
            rank = RANKS.index(value.must_be(node, "vector", "matrix").kind)
            if len(given := indices(scope, argument, rank)) < rank:
                raise Unread("this may be a row or a column: give both indices", node)
            value = indexed(value, given)
        elif argument.text == "transpose" or argument.text == "T" and is_array:
            if argument.text == "T" and value.kind == "matrix" and scope.find("T"):
                raise two_ways(node.latex, r"^\top for the transpose", "a product for the power", node)
            value = transpose(value, node)
        else:
            value = power(value, scope.number(argument), node)
    return value
