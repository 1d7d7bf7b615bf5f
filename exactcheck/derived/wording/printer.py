"""Terms as text in the claim language. Read back, the text gives a term with the same canonical form."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from ...kernel import (
    BINDERS,
    COMPARISONS,
    HALF,
    INFINITE,
    INFINITY,
    MINUS_INFINITY,
    ONE,
    TRUE,
    ZERO,
    E,
    Term,
    dimensions,
    domains,
    floor,
    limits,
    mul,
    number,
    over,
    subterms,
    tabulated,
)

CONDITIONAL, OR, AND, COMPARISON, SUM, PRODUCT, POWER, ATOM = range(8)  # how tightly each binds
Text = tuple[str, int]

_FLIPPED = {"<": ">", "<=": ">=", "==": "==", "!=": "!="}
_WORDS = {"pi": "pi", "inf": "inf", "-inf": "-inf", "true": "(0 == 0)", "false": "(0 == 1)"}
_CALLS = {"least": "min", "greatest": "max"}
_SPELLINGS = {
    "normal": "normal({0}, var={1})",
    "uniform_on": "uniform({0})",
    "rule_moment": "moment(gauss_hermite({0}), {1})",
    "rule_correlation": "correlation(smooth(gauss_hermite({0}), {1}), {2})",
}


def show(term: Term, names: Mapping[str, Term] | None = None) -> str:
    """The term's text. A subterm that has one of these names is written as that name."""
    return _Printer({term: name for name, term in (names or {}).items()}, term.free | set(names or ()))(term)


def _is_negative(term: Term) -> bool:
    lead = term.args[0] if term.op == "mul" else term
    return lead.op == "number" and lead.data < 0


def _is_divisor(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op == "number" and term.args[1].data < 0


def _tabulated_variable(build: Term) -> Term | None:
    """The variable, or its row, if this only lists its entries."""
    entry = build
    while entry.op == "build":
        entry = entry.args[2]
    while entry.op == "at" and entry.rank < build.rank:
        entry = entry.args[0]
    is_array = entry.op in ("var", "at") and entry.rank == build.rank and entry.free <= build.free
    return entry if is_array and tabulated(entry, dimensions(entry)) is build else None


class _Printer:
    def __init__(self, names: Mapping[Term, str], taken: frozenset[str]) -> None:
        self.names, self.taken = names, taken

    def __call__(self, term: Term, least: int = CONDITIONAL) -> str:
        text, binding = (self.names[term], ATOM) if term in self.names else self._text(term)
        limits.spend(1 + len(text) // 100)
        limits.TEXT_LENGTH.check(len(text))
        return text if binding >= least else f"({text})"

    def _joined(self, terms: Sequence[Term], separator: str = ", ", least: int = CONDITIONAL) -> str:
        return separator.join([self(term, least) for term in terms])

    def _text(self, term: Term) -> Text:
        op, args = term.op, term.args
        if op in _WORDS or term is E:
            return _WORDS.get(op, "e"), ATOM
        if op in INFINITE:
            return self._infinite(term)
        if op in ("<", "<=") and ZERO in args and (flag := args[op == "<"]).op == "integrable":
            return (self._over_measure(flag) if op == "<" else f"(not {self._over_measure(flag)})"), ATOM
        if op in BINDERS:
            return self(whole) if op == "build" and (whole := _tabulated_variable(term)) else self._binder(term), ATOM
        if op in ("<", "<=") and ZERO in args and (ends := args[op == "<"]).op == "ends":
            return (f"defined({self._call(ends)})" if op == "<" else f"(not defined({self._call(ends)}))"), ATOM
        if op in COMPARISONS:
            sides, relation = (args[::-1], _FLIPPED[op]) if args[0].op == "number" else (args, op)
            return self._joined(sides, f" {relation} ", SUM), COMPARISON
        match op:
            case "number":
                return str(term.data), SUM if term.data < 0 else ATOM if term.data.q == 1 else PRODUCT
            case "var":
                return term.name, ATOM
            case "add":
                return self._sum(args), SUM
            case "mul":
                return self._product(args)
            case "pow" if _is_divisor(term):
                return self._product([term])
            case "pow":
                if args[1] is HALF:
                    return f"sqrt({self(args[0])})", ATOM
                return f"{self(args[0], ATOM)}^{self(args[1], ATOM)}", POWER
            case "mod":
                return f"({self(args[0], POWER)} % {self(args[1], POWER)})", ATOM
            case "max" if len(args) == 2 and ZERO in args:
                return f"relu({self(args[args[0] is ZERO])})", ATOM
            case "and" | "or":
                return self._joined(args, f" {op} ", COMPARISON), AND if op == "and" else OR
            case "if":
                return f"{self(args[1], OR)} if {self(args[0], OR)} else {self(args[2])}", CONDITIONAL
            case "list":
                return f"[{self._joined(args)}]" if args else f"{'[' * term.rank}0{' for i in 1..0]' * term.rank}", ATOM
            case "at":
                array = self(args[0], ATOM)
                opening = f"{array[:-1]}, " if args[0].op == "at" and args[0] not in self.names else f"{array}["
                return f"{opening}{self(args[1])}]", ATOM
            case "call":
                return self._call(term), ATOM
            case "ends":
                return f"1 if defined({self._call(term)}) else 0", CONDITIONAL
            case "draws":
                return f"{self(args[0], ATOM)}^{self(args[1], ATOM)}", POWER
            case "range" | "interval" | "set" | "power":
                return self._domain(term)
        if op in _SPELLINGS:
            return _SPELLINGS[op].format(*map(self, args)), ATOM
        return f"{op}({self._joined(args)})", ATOM

    def _call(self, term: Term) -> str:
        args, indices = term.args[: len(term.data.ranks)], term.args[len(term.data.ranks) :]
        return f"{term.data.name}({self._joined(args)})" + (f"[{self._joined(indices)}]" if indices else "")

    def _sum(self, terms: Sequence[Term]) -> str:
        rest = list(terms)
        rest.remove(first := min(terms, key=_is_negative))  # start without a sign, if a term has none
        signed = [f" - {self(-x, PRODUCT)}" if _is_negative(x) else f" + {self(x, PRODUCT)}" for x in rest]
        return self(first, SUM) + "".join(signed)

    def _product(self, factors: Sequence[Term]) -> Text:
        if _is_negative(factors[0]):
            return f"-{self(mul(-factors[0], *factors[1:]), PRODUCT)}", SUM
        above, below = [], []
        for factor in factors:
            if factor.op == "number":
                above.append(number(factor.data.p))
                below.append(number(factor.data.q))
            elif _is_divisor(factor) and factor not in self.names:
                below.append(factor.args[0] ** -factor.args[1])
            else:
                above.append(factor)
        numerator = self._joined([term for term in above if term is not ONE], "*", POWER) or "1"
        return "/".join([numerator, *(self(term, POWER) for term in below if term is not ONE)]), PRODUCT

    def _domain(self, domain: Term) -> Text:
        args = domain.args
        if domain is domains.BITS or domain.op == "set":
            return f"{{{self._joined(args)}}}", ATOM
        if domain.op == "range":
            return self._joined(args, "..", SUM), SUM
        if domain.op == "power":
            return f"{self(args[0], ATOM)}^{self(args[1], ATOM)}", POWER
        if args == (MINUS_INFINITY, INFINITY):
            return "reals", ATOM
        return f"{'[('[domain.data[0]]}{self._joined(args)}{'])'[domain.data[1]]}", ATOM

    def _binder(self, term: Term) -> str:
        bound, domain, body, *condition = term.args
        name, inner = self._inside(bound, "ijl")
        where = self._joined(domain.args, "..", SUM) if domain.op == "range" else self(domain)
        filters = "".join(f" if {inner(each, OR)}" for each in condition if each is not TRUE)
        text = f"{inner(body)} for {name} in {where}{filters}"
        return f"[{text}]" if term.op == "build" else f"{_CALLS.get(term.op, term.op)}({text})"

    def _inside(self, bound: Term, letters: str, shown: Term | None = None) -> tuple[str, "_Printer"]:
        """A name for the bound variable, or for the term in it that is `shown`, and the printer that uses it."""
        name = next(name for name in _names(letters) if name not in self.taken)
        outer = {named: text for named, text in self.names.items() if bound.name not in named.free}
        return name, _Printer({**outer, shown or bound: name}, self.taken | {name})

    def _infinite(self, term: Term) -> Text:
        y, _, body = term.args
        if term.op == "integrable":
            return f"1 if {self._over_measure(term)} else 0", CONDITIONAL
        if term.op == "integral":
            return self._over_measure(term), ATOM
        if body.op == "sum" and body.args[1].op == "range":
            lo, hi = body.args[1].args
            series = over(body, MINUS_INFINITY if lo is -floor(y) else lo, INFINITY if hi is floor(y) else hi)
            if y.name not in series.free and (lo is -floor(y)) != (hi is floor(y)):
                return self._binder(series), ATOM
        is_sequence = y not in subterms(body, lambda part: part is not floor(y))
        name, inner = self._inside(y, "nk", floor(y)) if is_sequence else self._inside(y, "yt")
        return f"limit({inner(body)} for {name} in {'1..inf' if is_sequence else 'reals'} to inf)", ATOM

    def _over_measure(self, term: Term) -> str:
        x, measure, body = term.args
        name, inner = self._inside(x, "tsu" if measure.op == "interval" else "xzw")
        if measure.op == "interval":
            return f"{term.op}({inner(body)} for {name} in {self(measure)})"
        is_event = term.op == "integral" and body.op == "if" and body.args[1:] == (ONE, ZERO)
        head = "Pr" if is_event else "E" if term.op == "integral" else term.op
        return f"{head}({inner(body.args[0] if is_event else body)} for {name} ~ {self(measure, SUM)})"


def _names(letters: str) -> Iterator[str]:
    yield from letters
    yield from (f"{letters[0]}{number}" for number in count(1))
