"""Random texts, each with a plain Python function that gives its value as a total term."""

import operator
from fractions import Fraction
from itertools import permutations, product
from math import floor, prod

_RELATIONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne, ">": operator.gt}
_OF_ONE = {
    "(-{})": operator.neg,
    "abs({})": abs,
    "floor({})": floor,
    "relu({})": lambda a: max(a, 0),
    "({}^2)": lambda a: a * a,
    "({}^-3)": lambda a: Fraction(a) ** -3 if a else 0,
}
_OF_TWO = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({}*{})": operator.mul,
    "({}/{})": lambda a, b: Fraction(a) / b if b else 0,
    "({} % {})": lambda a, b: a % b if b else a,
    "min({}, {})": min,
    "max({}, {})": max,
}
_FOLDS = {"sum": sum, "prod": prod, "min": lambda xs: min(xs, default=0), "max": lambda xs: max(xs, default=0)}


def entry(entries, index):
    return entries[floor(index) - 1] if 1 <= floor(index) <= len(entries) else 0


def _joined(pattern, function, *parts):
    texts, values = zip(*parts, strict=True)
    return pattern.format(*texts), lambda point: function(*(value(point) for value in values))


class Texts:
    """Each method returns a text and a function of a point. A name that starts with v is a vector's."""

    def __init__(self, rng, constants=(0, 1, 2, 3, -1, -2, Fraction(1, 2), Fraction(-2, 3)), binders=True):
        self.rng, self.constants, self.binders = rng, constants, binders

    def number(self, names, depth):
        rng = self.rng
        if not depth:
            if rng.random() < 0.3:
                constant = rng.choice(self.constants)
                return f"({constant})", lambda _: constant
            name = rng.choice(names)
            leaf = name, operator.itemgetter(name)
            return _joined("{}[{}]", entry, leaf, self.number(names, 0)) if name[0] == "v" else leaf
        a, b, c = (self.number(names, rng.randrange(depth)) for _ in range(3))
        match rng.randrange(9 if self.binders else 6):
            case 0:
                return _joined(*rng.choice(list(_OF_ONE.items())), a)
            case 1:
                condition = self.formula(names, depth - 1)
                return _joined("({} if {} else {})", lambda a, c, b: a if c else b, a, condition, b)
            case 2:
                return _joined("[{}, 5, {}][{}]", lambda a, b, c: entry([a, 5, b], c), a, b, c)
            case 3 | 4 | 5:
                return _joined(*rng.choice(list(_OF_TWO.items())), a, b)
        return self._binder(*rng.choice(list(_FOLDS.items())), self.number, names, depth)

    def formula(self, names, depth):
        rng = self.rng
        match rng.randrange(6 if self.binders else 4) if depth else 0:
            case 0 | 1:
                relation, holds = rng.choice(list(_RELATIONS.items()))
                return _joined(f"({{}} {relation} {{}})", holds, *(self.number(names, depth // k) for k in (1, 2)))
            case 2 | 3:
                pattern, connect = rng.choice([("({} and {})", operator.and_), ("(not {} or {})", operator.le)])
                return _joined(pattern, connect, *(self.formula(names, depth - 1) for _ in range(2)))
        return self._binder(*rng.choice([("all", all), ("any", any)]), self.formula, names, depth)

    def _binder(self, word, fold, kind, names, depth):
        letter, (domain, members) = self._domain(names)
        name = letter + self.rng.choice("12")  # so that it often hides another
        inner = [*names, name, name]
        (body, value), (condition, passes) = kind(inner, depth - 1), self.formula(inner, 0)
        filters = self.rng.random() < 0.5

        def total(point):
            points = ({**point, name: member} for member in members(point))
            return fold([value(each) for each in points if not filters or passes(each)])

        return f"{word}({body} for {name} in {domain}{f' if {condition}' * filters})", total

    def _domain(self, names):
        a, b = self.number(names, 0), self.number(names, 0)
        size = _joined("floor(min({}, 2))", lambda a: floor(min(a, 2)), a)
        lo = _joined("max({}, -1)", lambda b: max(b, -1), b)
        match self.rng.randrange(6):
            case 0:
                return "i", _joined("{{{}, {}, 1}}", lambda a, b: {a, b, 1}, a, b)
            case 1:
                return "v", _joined("{{{}, 1}}^{}", lambda b, n: product({b, 1}, repeat=n) if n >= 0 else [], b, size)
            case 2:
                return "v", _joined("hyperedges(3, {})", lambda k: permutations((1, 2, 3), k) if k >= 0 else [], size)
        return "i", _joined("{}..{}", lambda lo, hi: range(-floor(-lo), hi + 1), lo, size)


# Texts in x, y and n with transcendental functions. `total_values` gives their values.

SHAPES = 3 * ["({} + {})", "({} - {})", "({}*{})", "({}/{})"] + ["({})^({})", "max({}, {})", "min({}, {})"]
SHAPES += [f"({{}})^({k})" for k in ("2", "3", "-1", "-2", "1/2", "1/2", "-1/2", "3/2", "1/3")]
SHAPES += [f"{op}({{}})" for op in ("exp", "log", "exp", "log", "abs", "floor", "sin", "atan", "factorial", "Phi")]


def random_text(rng, depth, shapes=SHAPES):
    """Parts are used again and again, so that much cancels."""
    parts = ["x", "x", "y", "n", "1", "2", "(x + 1)", "(x^2 + 1)", "(x - y)"]
    for _ in range(depth):
        parts += 2 * [rng.choice(shapes).format(rng.choice(parts[-4:]), rng.choice(parts))]
    return parts[-1]
