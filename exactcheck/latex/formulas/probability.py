"""Expectations, probabilities and variances, and the laws that they draw from."""

from ..tex.tokens import Unread, two_ways
from .binders import clauses, conditions_of
from .declarations import Declarations, Variable
from .domains import domain, listed
from .factors import Factors, is_operator
from .functions import Applied, built_in
from .names import Letter, bare_symbol, letter, split
from .scope import Scope, legal
from .syntax import Node, joined
from .values import Level, Value, add, connect, power

OPERATORS = dict.fromkeys(["E", "E_bb", "E_bold"], "E") | dict.fromkeys(["Var", "var", "V_bb"], "Var")
OPERATORS |= dict.fromkeys(["Pr", "P_bb", "P_bold", "Prob", "P"], "Pr")
_NORMAL = ("N_cal", "N", "Normal", "N_scr")
_UNIFORM = ("U_cal", "U", "Unif", "Uniform", "unif", "uniform")
_BERNOULLI = ("Ber", "Bern", "Bernoulli", "bernoulli")


def expectation(scope: Scope, found: Letter, place: Node, rest: Factors) -> Applied:
    operator = OPERATORS[found.symbol]
    body, given, scripts = _operand(operator, place, rest)
    if found.scripts:
        raise Unread(f"cannot read a superscript on `{place.latex}`", place)
    with scope.binding([]):
        draws = _draws(scope, found.subscript, [body, *given], place)
        with scope.binding(draws.variables.values()):
            draws.conditions = [scope.formula(node).text for part in given for node in part.items]
            if operator == "Pr":
                value = connect("and", [scope.formula(item) for item in body.items])
            else:
                value = scope.number(body)
    if operator == "Var":
        mean = Value(f"E({value.text} {clauses(draws)})")
        operator, value = "E", power(add(value, "-", mean, place), Value("2"), place)
    return Value(f"{operator}({value.text} {clauses(draws)})"), scripts


def _operand(operator: str, place: Node, rest: Factors) -> tuple[Node, list[Node], tuple[Node, ...]]:
    """The body, what it is conditioned on, and the scripts on the result."""
    first = rest.operand(place)
    base, scripts = split(first)
    if base.fences in ("()", "[]", "⦃⦄"):
        if scripts and operator == "E" and (base.fences != "[]" or base.parts[1].bare.kind == "sum"):
            after = first.source[base.end : first.end].strip()
            ways = f"({place.latex}[{base.parts[1].latex}]){after}", f"{place.latex}[{first.latex}]"
            raise two_ways(place.latex + first.latex, *ways, place, first)
        if base.kind == "builder" and base.parts[2].text == ":":
            raise Unread(r"write `\mid` before a condition", base)
        return base.parts[1], list(base.parts[3:-1]), scripts
    taken = [first]
    while rest.goes_on and (is_operator(taken[-1]) or letter(taken[-1]) and rest.fences == "()"):
        taken.append(rest.popleft())
    if operator != "E" or rest and not is_operator(rest[0]):
        raise Unread(f"put brackets round all that `{place.latex}` acts on", place)
    return joined("product", taken), [], ()


def _draws(scope: Scope, subscript: Node | None, parts: list[Node], place: Node) -> Declarations:
    """Those under the operator, or else the declared draws that it acts on."""
    random = Declarations({name: variable for name, variable in scope.variables.items() if variable.is_random})
    found, waiting = Declarations(), list[str]()
    for item in conditions_of(subscript) if subscript else ():
        is_draw = item.kind == "comparison" and [sign.text for sign in item.parts[1::2]] == ["∼"]
        if not (symbol := bare_symbol(item.parts[0] if is_draw else item)):
            raise Unread(r"write a draw as in `z \sim \mathcal{N}(0, 1)`", item)
        waiting.append(scope.find(symbol) or legal(symbol))
        if is_draw:
            found.variables |= {name: Variable(name, law(scope, item.parts[2]), True) for name in waiting}
            scope.variables, waiting = scope.variables | found.variables, []
    if not subscript:
        letters = [each for part in parts for node in part.walk() if (each := letter(node))]
        names = {scope.find(symbol) for each in letters for symbol in (each.symbol, each.whole) if symbol}
        found = random.needed_by(name for name in names if name)
    if not set(waiting) <= random.variables.keys() or not (found.variables or waiting):
        raise Unread(f"`{place.latex}` needs the law of what is drawn: declare it, as in `z ~ normal(0, var=1)`", place)
    return Declarations(found.variables | {name: random.variables[name] for name in waiting})


def law(scope: Scope, node: Node) -> str:
    """A set stands for the uniform law on it."""
    head, *tail = node.bare.parts if node.bare.kind == "product" else [node.bare]
    operand, scripts = split(tail[0]) if len(tail) == 1 else (head, ())
    items = operand.parts[1].items if tail and operand.kind == "bracket" else []
    if not tail and split(head)[0].kind == "group" and (scripts := split(head)[1]):
        text = law(scope, split(head)[0])
    elif head.text in _NORMAL and len(items) == 2:
        text = _normal(scope, *items)
    elif head.text in _BERNOULLI and len(items) == 1:
        text = f"bernoulli({scope.number(items[0]).text})"
    elif head.text in _UNIFORM and items and operand.fences == "⦃⦄":
        text = f"uniform({listed(scope, items, operand)})"
    elif head.text in _UNIFORM and len(items) == 2:
        text = f"uniform({scope.number(items[0]).text}, {scope.number(items[1]).text})"
    elif head.text in _UNIFORM and items or not tail and split(head)[0].fences in ("⦃⦄", "[]"):
        text = _uniform(domain(scope, operand if operand.fences == "[]" and tail else items[0] if tail else head))
    elif scope.find(bare_symbol(split(head)[0]) or "") or built_in(head.text):
        text = scope.value(joined("product", [head, operand]) if scripts else node).text
    else:
        raise Unread(f"`{node.latex}` is no law that is known: define it, or draw from another", node)
    for script in scripts:
        shape = script.parts[0].bare if script.parts else script
        is_matrix = shape.kind == "product" and [part.text for part in shape.parts[1::2]] == ["×"]
        sizes = [scope.number(size) for size in (shape.parts[::2] if is_matrix else [shape])]
        text += f"^({sizes[0].text}, {sizes[1].text})" if is_matrix else f"^{sizes[0].at(Level.ATOM)}"
    return text


def _uniform(members: str) -> str:
    variable = Variable("x", members)
    entries, _, shape = members.rpartition("^") if variable.sizes and "^" in members else (members, "", "")
    ends = variable.ends if ".." not in entries else None
    return f"uniform({', '.join(ends) if ends else entries})" + (shape and f"^{shape}")


def _normal(scope: Scope, mean: Node, variance: Node) -> str:
    """The second argument is the variance, or a multiple of the identity."""
    if bare_symbol(variance) == "σ":
        raise two_ways(variance.latex, r"\sigma^2 for a standard deviation", r"\sigma^1 for a variance", variance)
    *scale, last = variance.parts if variance.kind == "product" else [variance]
    identity = letter(last)
    if identity and identity.symbol in ("I", "I_bold") and identity.subscript and not scope.find(identity.symbol):
        entries = scope.number(joined("product", scale)).text if scale and scale[-1].kind != "sign" else "1"
        if entries != "1" or not scale:
            size = scope.number(identity.subscript).at(Level.ATOM)
            return f"normal({scope.number(mean).text}, var={entries})^{size}"
    return f"normal({scope.number(mean).text}, var={scope.number(variance).text})"
