"""LaTeX from the kernel's syntax tree, so that the sentence shown is the sentence checked.

The writer's brackets stay unless a bar, a root or a raised position does their work, and more are added wherever
the notation would otherwise leave the extent of something open. Only amsmath and amssymb are needed.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

from ..derived import text_of
from ..kernel import Node, limits, operands, parse
from .numbers import LONGEST

Kind = Literal["statement", "definition"]  # a term is read as a statement

BREAK = r"\allowbreak "  # where a line may end; never inside braces
CLAUSE = r"\penalty-50 "  # where it had better end
_DOT = rf" \cdot {BREAK}"
_LONGEST_WHOLE = 90  # characters of LaTeX within brackets that are kept on one line
_LONGEST_CASES = 60  # characters of a conditional that is set with a brace
_MOST_ITEMS = 24  # of a list

_GREEK = {
    unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA").lower(): letter
    for letter in "αβγδεζηθικλμνξπρστυφχψω"
}
_GREEK |= {name.title(): letter.upper() for name, letter in _GREEK.items() if letter.upper() in "ΓΔΘΛΞΣΦΨΩ"}
LETTERS = {letter: rf"\{name} " for name, letter in _GREEK.items()} | {"ς": r"\varsigma ", "ε": r"\varepsilon "}
_NAMES = {
    "inf": r"\infty ",
    "reals": r"\mathbb{R}",
    "e": r"\mathrm{e}",
    "phi": r"\varphi ",
    "log2": r"\log_{2}",
    "Phi_inv": r"\Phi^{-1}",
    "chi2": r"\chi^{2}",
    **{f"a{name}": rf"\arc{name} " for name in ("sin", "cos", "tan")},
} | {name: rf"\{name} " for name in ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh", "min", "max", "det")}
_RELATIONS = {"<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne", "<": "<", ">": ">"}
_FENCES = {"abs": ("|", "|"), "floor": (r"\lfloor ", r"\rfloor "), "ceil": (r"\lceil ", r"\rceil ")}
_BRACKETS = {"list": "[]", "open": "()", "left_open": "(]", "right_open": "[)", "set": (r"\{", r"\}")}
_OPERATORS = {"sum": r"\sum", "prod": r"\prod", "min": r"\min", "max": r"\max"}
_QUANTIFIERS = {"all": r"\forall ", "any": r"\exists "}
_DRAWING = {"E": r"\mathbb{E}", "Pr": r"\Pr"}
_SIGNED = frozenset("norm frobenius opnorm dot outer transpose inv eye".split())  # noqa: SIM905
_TALL = re.compile(r"\\(frac|sum|prod|int|binom|begin)")


def typeset(text: str, kind: Kind = "statement", defined: frozenset[str] | None = None) -> str:
    """LaTeX mathematics, without its dollar signs, for a statement, a term or a definition.

    A claim may give `norm` or `dot` its own meaning. So they get their signs only if its `defined` names are known.
    """
    return _whole(breakable(text, kind, defined))


def breakable(text: str, kind: Kind = "statement", defined: frozenset[str] | None = None) -> str:
    with limits.budget():  # for its deep stack
        tree = parse(text, kind)
        if defined is not None:
            bound = {str(node.children[0]) for node in tree.iter_subtrees() if node.data in ("binder", "ray")}
            tree = _with_signs(tree, _SIGNED - defined - bound)
        return _body(tree).strip()


def _with_signs(node: Node, names: frozenset[str]) -> Node:
    """A copy in which each call of one of these functions has a name that no text can have."""
    parts = [part if isinstance(part, str) else _with_signs(part, names) for part in node.children]
    return Node(node.data, [f"#{parts[0]}", parts[1]] if node.data == "call" and parts[0] in names else parts)


def _body(node: Node) -> str:
    """All that is left of a text. There a long conditional is set in words, which can be broken over lines."""
    if node.data != "conditional" or len(text_of(node)) <= _LONGEST_CASES:
        return _tex(node)
    value, condition, rest = node.children
    return rf"\text{{if}}\ {_tex(condition)}{_word('then')}{_tex(value)}{_word('else')}{_body(rest)}"


def _tex(node: Node) -> str:
    parts = node.children
    match node.data:
        case "forall" | "forall_where" | "exists" | "exists_where":
            where = f"{_word('with')}{_tex(parts[1])}" if node.data.endswith("_where") else ""
            return rf"\{node.data[:6]} {_commas(parts[0].children)}{where}{{:}}\quad {CLAUSE}{_body(parts[-1])}"
        case "eventually":
            return rf"\text{{for all large}}\ {_name(parts[0])}{{:}}\quad {CLAUSE}{_body(parts[1])}"
        case "definition" | "function":
            parameters = f"({', '.join(map(_name, parts[1].children))})" if node.data == "function" else ""
            return f"{_name(parts[0])}{parameters} = {BREAK}{_body(parts[-1])}"
        case "binder":
            return rf"{_name(parts[0])} \in {_tex(parts[1])}"
        case "keyword":
            return f"{_name(parts[0])} = {_tex(parts[1])}"
        case "conditional":
            return _cases(node)
        case "implies":
            return rf"{_tex(parts[0])} \;\Rightarrow\; {CLAUSE}{_bracketed_if(parts[1], 'implies')}"
        case "disjunction":
            return _word("or").join(_bracketed_if(part, "conjunction") for part in parts)
        case "conjunction":
            return _word("and").join(map(_tex, parts))
        case "not":
            return rf"\text{{not}}\ {_bracketed_if(parts[0], 'comparison')}"
        case "comparison":
            return _tex(parts[0]) + "".join(f" {_RELATIONS[op]} {BREAK}{_tex(side)}" for op, side in _pairs(parts))
        case "sum":
            return _summand(parts[0]) + "".join(f" {op} {BREAK}{_summand(term, op)}" for op, term in _pairs(parts))
        case "product":
            return _product(parts)
        case "signed":
            return f"{{{parts[0]}{_whole(_bracketed_if(parts[1], 'signed'))}}}"
        case "power":
            return f"{{{_whole(_closed(parts[0]))}}}^{{{_exponent(parts[1])}}}"
        case "index":
            return _closed(parts[0]) + _fence("[", _commas(parts[1].children), "]")
        case "number":
            return _number(parts[0])
        case "name":
            return _name(parts[0])
        case "call":
            return _call(str(parts[0]), parts[1])
        case "group":
            return _tex(parts[0]) if parts[0].data in ("range", "conditional") else _round(_tex(parts[0]))
        case "range":
            return _range(*parts)
        case "build":
            body, *clauses = parts[0].children
            return _fence(
                "[", rf"{_tex(body)}\ {{:}}\ {BREAK}{_commas([clause.children[0] for clause in clauses])}", "]"
            )
    left, right = _BRACKETS[node.data]
    return _fence(left, _commas([*parts[:-1], *parts[-1].children]), right)


def _pairs(parts: Sequence[Node]) -> list[tuple[str, Node]]:
    return list(zip(map(str, parts[1::2]), parts[2::2], strict=True))


def _word(word: str) -> str:
    return rf"\ \ \text{{{word}}}\ \ {CLAUSE}"


def _whole(tex: str) -> str:
    return tex.replace(BREAK, "").replace(CLAUSE, "")


def _fence(left: str, inside: str, right: str) -> str:
    whole = _whole(inside)
    if _TALL.search(inside) and len(whole) <= 2 * _LONGEST_WHOLE:
        return rf"\left{left}{whole}\right{right}"
    if _TALL.search(inside):  # too long for one line, and \left ... \right cannot be broken
        left, right = rf"\Big{left}", rf"\Big{right}"
    return left + (whole if len(whole) <= _LONGEST_WHOLE else inside.replace(CLAUSE, BREAK)) + right


def _round(inside: str) -> str:
    return _fence("(", inside, ")")


def _bracketed_if(node: Node, *kinds: str) -> str:
    return _round(_tex(node)) if node.data in kinds else _tex(node)


def _bare(node: Node) -> str:
    """For a position that delimits its content by itself."""
    return _whole(_tex(node.children[0] if node.data == "group" else node))


def _commas(nodes: Sequence[Node]) -> str:
    if len(nodes) <= _MOST_ITEMS:
        return rf",\, {BREAK}".join(map(_tex, nodes))
    return rf"{_commas(nodes[:3])},\, \ldots\ (\text{{{len(nodes)} entries}})"


def _is_open(node: Node) -> bool:
    """Whether what follows could be read as part of it."""
    match node.data:
        case "call":
            name, inside = node.children
            is_operator = name in (*_OPERATORS, "integral", "limit") and inside.data == "comprehension"
            return name == "diff" or name == "sum" or is_operator
        case "group":
            return node.children[0].data == "conditional"
        case "number":
            return not _number(node.children[0]).replace(".", "").isdigit()
    return node.data == "signed"


def _closed(node: Node) -> str:
    return _round(_tex(node)) if _is_open(node) else _tex(node)


def _summand(node: Node, sign: str = "") -> str:
    ends_in_remainder = node.data == "product" and node.children[-2] == "%"
    is_conditional = node.data == "group" and _is_open(node)
    return _round(_tex(node)) if ends_in_remainder or is_conditional or sign and _is_signed(node) else _tex(node)


def _is_signed(node: Node) -> bool:
    return (node.children[0] if node.data == "product" else node).data == "signed"


def _product(parts: Sequence[Node]) -> str:
    """From left to right: a*b/c*d is the fraction ab over c, times d."""
    first, rest = parts[0], _pairs(parts)
    sign = ""
    if first.data == "signed" and all(op != "%" for op, _ in rest):
        sign, first = str(first.children[0]), first.children[1]
    tex, previous = _bare(first) if rest[0][0] == "/" else _closed(first), ""
    for position, (op, factor) in enumerate(rest, 1):
        if op == "/":
            tex = rf"\frac{{{_whole(tex)}}}{{{_bare(factor)}}}"
        elif op == "%":
            tex = rf"{_round(tex) if previous else tex}\ \mathrm{{mod}}\ {_closed(factor)}"
        else:
            right = _tex(factor) if position == len(rest) and factor.data == "call" else _closed(factor)
            tex = f"{_round(tex) if previous == '%' else tex}{_DOT if op == '@' else _times(tex, right)}{right}"
        previous = op
    return f"{{{sign}{_whole(tex)}}}" if sign else tex


def _times(left: str, right: str) -> str:
    """A dot wherever factors side by side could be read as one number, one name or a call."""
    plain = not re.match(r"\{*([0-9]|\\mathrm\{\w\w)", right) and not re.search(r"\\mathrm\{[\w\\]{2,}\}$", left)
    return r"\," if plain else _DOT


def _exponent(node: Node) -> str:
    if node.data == "open":  # the shape of a matrix
        sizes = [node.children[0], *node.children[1].children]
        return _whole(r" \times ".join(_bracketed_if(size, "sum") for size in sizes))
    return _bare(node)


def _range(first: Node, last: Node) -> str:
    if last.children == ["inf"]:
        return r"\mathbb{Z}" if _tex(first) == r"{-\infty }" else rf"\mathbb{{Z}}_{{\ge {_bare(first)}}}"
    return _fence(r"\{", rf"{_tex(first)}, \ldots, {_tex(last)}", r"\}")


def _cases(node: Node) -> str:
    rows = []
    while node.data == "conditional":
        value, condition, node = node.children
        rows.append(rf"{_bare(value)} & \text{{if}}\ {_bare(condition)} \\ {{}}")
    return rf"\begin{{cases}} {''.join(rows)}{_bare(node)} & \text{{otherwise}} \end{{cases}}"


def _call(name: str, inside: Node) -> str:
    if inside.data == "comprehension":
        return _comprehension(name, *inside.children)
    if inside.data == "range":
        return _name(name) + _round(_tex(inside))
    match name, inside.children:
        case "abs" | "floor" | "ceil", [x]:
            return _fence(_FENCES[name][0], _tex(x), _FENCES[name][1])
        case "sqrt", [x]:
            return rf"\sqrt{{{_bare(x)}}}"
        case "factorial", [x]:
            return f"{_closed(x) if x.data in ('name', 'number', 'group') else _round(_tex(x))}!"
        case "binomial", [n, k]:
            return rf"\binom{{{_bare(n)}}}{{{_bare(k)}}}"
        case "He", [m, t]:
            return rf"\mathrm{{He}}_{{{_bare(m)}}}{_round(_tex(t))}"
        case "#norm", [x, *p]:
            return _norm(x) + "".join(f"_{{{_bare(each)}}}" for each in p)
        case "#frobenius" | "#opnorm", [x]:
            return _norm(x) + (r"_{\mathrm{F}}" if name == "#frobenius" else r"_{\mathrm{op}}")
        case "#dot", [_, _]:
            return _fence(r"\langle ", _commas(inside.children), r"\rangle ")
        case "#outer", [u, v]:
            return _round(rf"{_atom(u)}\,{{{_whole(_atom(v))}}}^{{\top}}")
        case "#transpose" | "#inv", [x]:
            return f"{{{_whole(_atom(x))}}}" + (r"^{\top}" if name == "#transpose" else "^{-1}")
        case "#eye", [d]:
            return f"I_{{{_bare(d)}}}"
        case "sum", [x]:
            return rf"\sum {_bracketed_if(x, 'sum', 'conditional')}"
        case "diff", [term, t, *order]:
            power = f"^{{{_bare(order[0])}}}" if order and _bare(order[0]) != "1" else ""
            return rf"\frac{{\partial {power}}}{{\partial {{{_bare(t)}}}{power}}}{_round(_tex(term))}"
    return _name(name.lstrip("#")) + _round(_commas(inside.children))


def _norm(node: Node) -> str:
    return _fence(r"\|", _tex(node), r"\|")


def _atom(node: Node) -> str:
    return _tex(node) if node.data in ("name", "group", "list") else _round(_tex(node))


def _comprehension(name: str, body: Node, *clauses: Node) -> str:
    if clauses[0].data == "draw":
        return _expectation(name, body, clauses)
    if clauses[0].data == "toward":
        (index, domain), target = clauses[0].children[0].children, clauses[0].children[2]
        within = "" if _tex(domain) == _NAMES["reals"] else rf",\, {_name(index)} \in {_bare(domain)}"
        return rf"\lim_{{{_name(index)} \to {_bare(target)}{within}}} {_operand(body)}"
    if name == "integral":
        return _integral(body, [clause.children[0] for clause in clauses])
    loops: list[list[Node]] = []  # each binder, with the filters that follow it
    for clause in clauses:
        if clause.data == "for":
            loops.append([])
        loops[-1].append(clause.children[0])
    if name in _QUANTIFIERS:
        ranges = rf",\, {BREAK}".join(_word("with").join(map(_tex, loop)) for loop in loops)
        return _round(rf"{_QUANTIFIERS[name]}{ranges}{{:}}\ \ {BREAK}{_tex(body)}")
    operators = "".join(_operator(name, *loop) for loop in loops)
    return f"{operators} {_operand(body)}"


def _operand(body: Node) -> str:
    return _round(_tex(body)) if body.data == "sum" else _summand(body, "+")


def _expectation(name: str, body: Node, clauses: Sequence[Node]) -> str:
    draws = [rf"{_name(each.children[0])} \sim {_bare(each.children[1])}" for each in clauses if each.data == "draw"]
    given = [clause.children[0] for clause in clauses if clause.data != "draw"]
    inside = _tex(body) + (rf" \mid {BREAK}{_commas(given)}" if given else "")
    return f"{_DRAWING.get(name) or _name(name)}_{{{', '.join(draws)}}}{_fence('[', inside, ']')}"


def _integral(body: Node, binders: Sequence[Node]) -> str:
    """Limits would give a reversed interval a sign, so they are used only where the ends are plainly in order."""
    signs, differentials = "", ""
    for index, domain in (binder.children for binder in binders):
        ends = operands(domain) if domain.data in ("list", "open", "left_open", "right_open") else []
        texts = [text_of(end) for end in ends]
        is_plain = len(ends) == 2 and (
            texts[0] == "-inf" or texts[1] == "inf" or texts[0] == "0" and texts[1].isdigit()
        )
        signs += rf"\int_{{{_bare(ends[0])}}}^{{{_bare(ends[1])}}}" if is_plain else rf"\int_{{{_bare(domain)}}}"
        differentials = rf"\,\mathrm{{d}}{_name(index)}{differentials}"
    return f"{signs} {_operand(body)}{differentials}"


def _operator(name: str, binder: Node, *filters: Node) -> str:
    symbol, (index, domain) = _OPERATORS.get(name) or _name(name), binder.children
    if domain.data == "range" and not filters and name in ("sum", "prod"):
        return f"{symbol}_{{{_name(index)}={_bare(domain.children[0])}}}^{{{_bare(domain.children[1])}}}"
    return f"{symbol}_{{{_whole(_commas([binder, *filters]))}}}"


def _number(token: object) -> str:
    digits, _, exponent = str(token).lower().partition("e")
    if len(digits) > LONGEST:
        digits = rf"{digits[:10]}\ldots {digits[-5:]}\ (\text{{{len(digits.replace('.', ''))} digits}})"
    if not exponent:
        return digits
    return ("" if digits == "1" else rf"{digits} \times ") + f"10^{{{exponent.lstrip('+')}}}"


def _name(token: object) -> str:
    """One letter is italic, a letter with digits or with _letters has a subscript, and a word is upright."""
    name = str(token)
    if name in _NAMES:
        return _NAMES[name]
    if (letter := _GREEK.get(name, name)) in LETTERS or len(name) == 1:
        return LETTERS.get(letter, name)
    split = re.fullmatch(r"([^\d_]+)(?:(\d+)|_([A-Za-z]+))", name)
    if split and (len(split[1]) == 1 or split[1] in _GREEK):
        head = split[1] if split[1] == "e" else _name(split[1])
        tail = split[2] or (_name(split[3]) if split[3] in _GREEK else rf"\mathrm{{{split[3]}}}")
        return f"{head}_{{{tail}}}"
    return r"\mathrm{" + "".join(LETTERS.get(letter, letter) for letter in name.replace("_", r"\_")) + "}"
