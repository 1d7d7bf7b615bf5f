"""What the symbols of a formula stand for, while it is read."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

from ...kernel import Definition, InputError, new_name
from ..tex import commands as tex
from ..tex.tokens import Unread
from .declarations import Variable
from .syntax import Node
from .values import RANKS, Kind, Mistyped, Value

_SPELT = str.maketrans({letter: name for name, letter in tex.GREEK.items()})
_PLAIN = str.maketrans(tex.VARIANTS)
_KEYWORDS = frozenset("in if or and not for else where forall exists implies eventually to".split())  # noqa: SIM905
_IN_NAMES = {"+": "_plus_", "-": "_minus_", ",": "_"}


@dataclass(frozen=True)
class Conventions:
    """What a formula cannot tell by itself."""

    constant: str = ""  # the hidden constant and what it may depend on, as in "C(d)"
    log_base: str = ""  # of a bare \log; "ask" if that is not settled
    matrix_norm: str = ""  # what ‖A‖ is: "op" or "F"
    is_drafted: bool = False  # nobody has looked at it, so no symbol is taken in its textbook meaning


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Under this, `η_1`, `eta_1` and `eta1` are one name."""
    spelt = re.sub(r"^(eps|varepsilon)(?![a-z])", "epsilon", name.translate(_PLAIN).translate(_SPELT))
    return re.sub(r"_(?=[0-9])", "", re.sub(r"^ell(?![a-z])", "l", spelt))


def is_built_in(name: str) -> bool:
    try:
        return not new_name(name)
    except InputError:
        return True


def legal(symbol: str) -> str:
    """The name that is proposed for a symbol."""
    name = symbol.replace("ℓ", "ell").translate(_PLAIN).replace("_bold", "").replace("π", "pi").replace("Π", "Pi")
    return f"{name}_var" if is_built_in(name) or name in _KEYWORDS else name


def spelling(script: Node) -> str | None:
    """A subscript as part of a name: `t+1` is t_plus_1."""
    leaves = [node for node in script.walk() if not node.parts]
    words = [_IN_NAMES.get(leaf.text) if leaf.kind == "sign" else leaf.text.translate(_SPELT) for leaf in leaves]
    is_flat = all(node.kind in ("group", "items", "sum", "product") for node in script.walk() if node.parts)
    text = "".join(word or "?" for word in words).replace("∞", "inf").replace("_bold", "").strip("_")
    return text if is_flat and re.fullmatch(r"\w+", text, re.ASCII) else None


@dataclass
class Scope:
    read: Callable[["Scope", Node], Value]
    variables: dict[str, Variable]
    definitions: Mapping[str, Definition]
    conventions: Conventions
    bound: list[str] = field(default_factory=list)  # by the operators around the present place
    missing: dict[str, Node] = field(default_factory=dict)  # the symbols that have no meaning
    unsure: list[Unread] = field(default_factory=list)  # what cannot be told until those have one
    used: list[str] = field(default_factory=list)  # each use so far of a name that no finished operator binds
    finished: list[str] = field(default_factory=list)  # the names that those have bound
    _symbols: dict[str, str] = field(default_factory=dict)  # for each name met, how it was written

    def value(self, node: Node, *kinds: Kind) -> Value:
        try:
            value = self.read(self, node)
            return value.must_be(node, *kinds) if kinds else value
        except Mistyped as fault:
            if not self.missing:
                raise
            self.unsure.append(fault)
            return Value("0", kind=kinds[0] if kinds else "number")

    def number(self, node: Node) -> Value:
        return self.value(node, "number")

    def formula(self, node: Node) -> Value:
        return self.value(node, "formula")

    def find(self, symbol: str) -> str | None:
        """The variable or definition that a symbol stands for. A bold letter is the plain one, unless both exist."""
        for wanted in (symbol, legal(symbol)):
            names = [name for name in {**self.definitions, **self.variables} if key_of(name) == key_of(wanted)]
            if inner := [name for name in self.bound if name in names]:
                return inner[-1]
            if names[1:]:
                raise Unread(f"`{names[0]}` and `{names[1]}` look the same in LaTeX: rename one")
            if names:
                return names[0]
        return None

    def note(self, name: str, symbol: str, place: Node) -> None:
        """Two symbols that look different are not taken for one variable."""
        first = self._symbols.setdefault(name, symbol)
        if first != symbol and key_of(first) == key_of(symbol) and first[0] != symbol[0]:
            raise Unread(f"{first[0]} and {symbol[0]} would both be `{name}`: write one shape, or rename one", place)
        if ("_bold" in first) != ("_bold" in symbol):
            raise Unread(f"`{name}` stands both bold and plain: if those differ, declare `{name}_bold` too", place)

    def kind_of(self, name: str) -> Kind:
        if name in self.variables:
            return RANKS[min(len(self.variables[name].sizes), 2)]
        body, rank = self.definitions[name].body, 0
        while body.data in ("list", "build"):
            body, rank = body.children[0].children[0], rank + 1
        return RANKS[min(rank, 2)]

    def arity(self, name: str) -> int:
        """Of a function or a predicate; otherwise 0."""
        if name in self.variables:
            return int(self.variables[name].domain.startswith("predicates("))
        return len(self.definitions[name].parameters)

    def lacks(self, symbol: str, place: Node) -> Value:
        """Reading goes on, so that one message can name all that is missing."""
        self.missing.setdefault(legal(symbol), place)
        self.used.append(legal(symbol))
        return Value(legal(symbol))

    @contextmanager
    def binding(self, variables: Iterable[Variable]) -> Iterator[None]:
        outer, new = (self.variables, self.bound), {variable.name: variable for variable in variables}
        self.variables, self.bound = self.variables | new, [*self.bound, *new]
        start = len(self.used)
        try:
            yield
        finally:
            self.variables, self.bound = outer
            self.used[start:] = [name for name in self.used[start:] if name not in new]
            self.finished += new

    @contextmanager
    def watching(self) -> Iterator[tuple[set[str], set[str]]]:
        """Gives two sets, which afterwards hold the names that were used freely, and those that were bound."""
        uses, bindings, free, bound = len(self.used), len(self.finished), set[str](), set[str]()
        yield free, bound
        free.update(self.used[uses:])
        bound.update(self.finished[bindings:])
