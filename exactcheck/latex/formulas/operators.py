"""Operators that bind a variable: sums, products, extrema, limits, integrals and derivatives."""

from ..tex.tokens import Unread, two_ways
from .binders import Binders, clauses, conditions_of
from .declarations import Declarations, Variable
from .domains import domain, end, integers
from .factors import Factors, is_operator
from .functions import Applied
from .names import Letter, bare_symbol, letter, split
from .scope import Scope, legal
from .signs import are_in_order
from .syntax import Node, joined
from .values import Level, Value, call, choose, formula, negative

REDUCTIONS = {"sum": "sum", "prod": "prod", "min": "min", "max": "max", "sup": "max", "inf": "min"}
DIFFERENTIALS = ("d", "d_upright", "partial")


def reduction(scope: Scope, found: Letter, place: Node, rest: Factors) -> Applied:
    name = REDUCTIONS[found.symbol]
    if not found.subscript:
        return _of_listed(scope, name, found, place, rest)
    if rest.goes_on is False:
        raise Unread(f"`{place.latex}` has nothing to act on", place)
    symbols = [node.text for node in found.subscript.walk() if node.kind == "name"]
    with scope.binding([]):
        ranges = _ranges(scope, name, found, place, joined("product", rest))
        indices = [symbol for symbol in symbols if scope.find(symbol) in ranges.variables]
        with scope.binding(ranges.variables.values()):
            body = scope.value(_body(place, rest, indices, is_linear=name == "sum"))
    if name != "sum":
        body.must_be(place, "number")
    return Value(f"{name}({body.text} {clauses(ranges)})", kind=body.kind), ()


def _of_listed(scope: Scope, name: str, found: Letter, place: Node, rest: Factors) -> Applied:
    """`max(a, b)`, `max{f(i) : i in [n]}`, or the sum of a vector's entries."""
    base, scripts = split(rest.operand(place))
    base = base.bare
    if found.scripts:
        raise Unread(f"say over what `{place.latex}` ranges", place)
    if base.kind == "builder":
        return Value(f"{name}({comprehension(scope, base)})"), scripts
    items = base.parts[1].items if base.fences in ("()", "[]", "⦃⦄") else base.items
    if items[1:] and name in ("min", "max"):
        return call(name, *map(scope.number, items)), scripts
    if items[1:] or scripts or (vector := scope.value(base)).kind != "vector":
        raise Unread(f"say over what `{place.latex}` ranges", place)
    return call(name, vector), ()


def comprehension(scope: Scope, builder: Node) -> str:
    body, conditions = builder.parts[1], builder.parts[3]
    with scope.binding([]):
        ranges = Binders(scope, lambda symbol: _is_index(scope, symbol, body) or None, True).read(
            [*conditions_of(conditions)]
        )
        with scope.binding(ranges.variables.values()):
            return f"{scope.value(body, 'number', 'vector').text} {clauses(ranges)}"


def _ranges(scope: Scope, name: str, found: Letter, place: Node, body: Node) -> Declarations:
    assert found.subscript
    items = list(conditions_of(found.subscript))
    symbols = [symbol for symbol in map(bare_symbol, items) if symbol]
    binders = Binders(
        scope, lambda symbol: name in ("sum", "prod") or _is_index(scope, symbol, body) or None, hides=True
    )
    if found.scripts:
        start, filters = items[len(symbols) : len(symbols) + 1], items[len(symbols) + 1 :]
        is_start = start and [part.text for part in start[0].parts[1::2]] == ["="] and start[0].kind == "comparison"
        if not (found.exponent and is_start and (last := bare_symbol(start[0].parts[0]))):
            raise Unread(r"write the limits as in `\sum_{i=1}^n`", place)
        limits = integers(end(scope, start[0].parts[2]), end(scope, found.exponent))
        for symbol in (*symbols, last):
            binders.declare(symbol, limits)
        return binders.read(filters)
    if len(symbols) == len(items):
        for symbol in symbols:
            binders.declare(symbol, _implied_range(scope, symbol, place, body))
        return binders.found
    first = items[0]
    sign = first.parts[1].text if first.kind == "comparison" and len(first.parts) == 3 else ""
    if sign in ("<", "≤", "≠", "="):
        raise Unread(f"`{first.latex}` does not say where the range starts and ends: give both", first)
    if not binders.read(items).variables:
        raise Unread(f"say over what `{place.latex}` ranges", place)
    return binders.found


def _is_index(scope: Scope, symbol: str, body: Node) -> bool:
    if (name := scope.find(symbol)) in scope.variables:
        return scope.variables[name].is_integer
    return symbol in ("i", "j", "k") or any(
        node.kind == "subscript" and node.mentions([symbol]) for node in body.walk()
    )


def _implied_range(scope: Scope, symbol: str, place: Node, body: Node) -> str:
    """An index without limits runs over the entries of the arrays on which it stands, if their sizes agree."""
    sizes = set()
    for found in (letter(node) for node in body.walk() if node.kind == "factor"):
        if found and found.subscript and (name := scope.find(found.symbol)) in scope.variables:
            positions = [node.text for node in found.subscript.walk() if node.kind in ("name", "number", "sign")]
            positions = [text for text in positions if text != ","]
            shape = scope.variables[name].sizes
            if symbol in positions:
                sizes.add(shape[positions.index(symbol)] if len(positions) <= len(shape) else "")
    if len(sizes) != 1 or "" in sizes:
        raise Unread(f"say over what {symbol} ranges in `{place.latex}`", place)
    return f"1..{sizes.pop()}"


def _body(place: Node, rest: Factors, indices: list[str], is_linear: bool) -> Node:
    """It runs to the end of the product. Factors without the index may be outside, which matters but in a sum."""
    taken = [rest.operand(place)]
    while rest:
        following = [node for node in rest if node.kind != "sign"]
        is_free = not any(node.mentions(indices) for node in following)
        starts_anew = split(following[0])[0].text in REDUCTIONS and (is_free or _rebinds(following[0], indices))
        if not is_operator(taken[-1]) and starts_anew:
            break
        is_argument = rest.goes_on and (is_operator(taken[-1]) or rest.fences == "()" and letter(taken[-1]))
        if is_free and not is_linear and not is_argument:
            inside, after = joined("product", taken), joined("product", rest)
            ways = f"({place.latex} {inside.latex}) {after.latex}", f"{place.latex} ({inside.latex} {after.latex})"
            raise two_ways(joined("product", [place, after]).latex, *ways, place, after)
        taken.append(rest.popleft())
        while taken[-1].kind == "sign":
            taken.append(rest.popleft())
    return joined("product", taken)


def _rebinds(operator: Node, indices: list[str]) -> bool:
    found = letter(operator)
    first = found.subscript.items[0] if found and found.subscript else operator
    return bare_symbol(first.parts[0] if first.kind == "comparison" else first) in indices


def limit(scope: Scope, found: Letter, place: Node, rest: Factors) -> Applied:
    """Towards infinity, a declared integer or an index runs over the integers."""
    arrow, *others = found.subscript.items if found.subscript else [place]
    symbol = bare_symbol(arrow.parts[0]) if [part.text for part in arrow.parts[1::2]] == ["→"] else None
    if not symbol or found.scripts or not rest.goes_on:
        raise Unread(r"write a limit as in `\lim_{n \to \infty} a_n`", place)
    target, name = arrow.parts[2], scope.find(symbol) or legal(symbol)
    side = target.parts[-1].parts[0].text if target.kind == "factor" and target.parts[-1].parts else ""
    point = end(scope, joined("factor", target.parts[:-1]) if side in ("plus", "minus") else target).text
    if others:
        texts = [bare_symbol(part) or part.text for part in others[0].parts[:2]]
        if others[1:] or side in ("plus", "minus") or texts != [symbol, "∈"]:
            raise Unread(rf"under a limit, write only `{symbol} \in` a set beside the arrow", others[0])
        within = domain(scope, others[0].parts[2])
    elif side in ("plus", "minus"):
        within = f"({point}, inf)" if side == "plus" else f"(-inf, {point})"
    elif name in scope.variables:
        within = scope.variables[name].domain
    else:
        within = "1..inf" if point == "inf" and symbol in "ijkmnNT" else "reals"
    with scope.binding([Variable(name, within)]):
        body = scope.number(_body(place, rest, [symbol], is_linear=True))
    return Value(f"limit({body.text} for {name} in {within} to {point})"), ()


def integral(scope: Scope, node: Node) -> Value:
    """Limits that may be out of order keep their sign."""
    *scripts, body, variable = node.parts
    limits = {script.kind: script.parts[0] for script in scripts if script.parts}
    if not (symbol := bare_symbol(variable)) or "subscript" not in limits or len(limits) != len(scripts):
        raise Unread(r"an integral needs its limits, as in `\int_0^1 t \, dt`", node)

    def over(interval: str) -> Value:
        with scope.binding([bound := Variable(scope.find(symbol) or legal(symbol), interval)]):
            return Value(f"integral({scope.number(body).text} for {bound.binder})")

    def between(lower: Value, upper: Value) -> Value:
        return over(f"{'[('[lower.text == '-inf']}{lower.text}, {upper.text}{'])'[upper.text == 'inf']}")

    if "superscript" not in limits:
        return over(domain(scope, limits["subscript"]))
    lower, upper = end(scope, limits["subscript"]), end(scope, limits["superscript"])
    if scope.missing or are_in_order(scope, lower.text, upper.text):
        return between(lower, upper)
    if are_in_order(scope, upper.text, lower.text):
        return negative(between(upper, lower))
    in_order = formula(f"{lower.at(Level.SUM)} <= {upper.at(Level.SUM)}")
    return choose(between(lower, upper), in_order, negative(between(upper, lower)))


def derivative(scope: Scope, fraction: Node, rest: Factors) -> Applied | None:
    """d/dx of what follows, if the fraction is that."""
    top, bottom = (part.bare.parts if part.bare.kind == "product" else (part.bare,) for part in fraction.parts[1:])
    d, below = letter(top[0]), bottom[0].text if len(bottom) == 2 else ""
    if not d or d.symbol not in DIFFERENTIALS or below != d.symbol or not (variable := letter(bottom[1])):
        return None
    if d.symbol == "d" and scope.find("d"):
        raise two_ways(fraction.latex, r"\mathrm{d} for a derivative", r"d \cdot x for a product", fraction)
    orders = {scope.number(order).text if order else "1" for order in (d.exponent, variable.exponent)}
    name = scope.number(
        joined("factor", [part for part in bottom[1].parts if part.kind != "superscript"] or bottom[1:])
    )
    operand = list(top[1:]) or [rest.operand(fraction)]
    if not top[1:] and (letter(operand[0]) and rest.fences == "()" or is_operator(operand[0])):
        operand.append(rest.operand(fraction))
    if len(orders) > 1 or not top[1:] and rest:
        raise Unread("put brackets round all that is differentiated, and other factors before it", fraction)
    return call("diff", scope.number(joined("product", operand)), name, Value(orders.pop())), ()
