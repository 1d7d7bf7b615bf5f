"""What the user says of a formula's symbols, in the claim language; and the `forall` that a formula needs of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from ...derived import text_of
from ...doubts import refuse_doubtful
from ...kernel import InputError, Node, free_names, new_name, operands, parse


@dataclass(frozen=True)
class Variable:
    name: str
    domain: str  # or its law
    is_random: bool = False

    @property
    def binder(self) -> str:
        return f"{self.name} {'~' if self.is_random else 'in'} {self.domain}"

    @property
    def tree(self) -> Node:
        return parse(f"forall x in {self.domain}: 0 < 1", "statement").children[0].children[0].children[1]

    @property
    def sizes(self) -> list[str]:
        """One for each index."""
        return _sizes(self.tree)

    @property
    def is_integer(self) -> bool:
        return self.tree.data == "range" or bool(re.fullmatch(r"\{[-0-9, ]*\}", self.domain))

    @property
    def is_finite(self) -> bool:
        return "reals" not in self.domain and (not self.ends or ".." in self.domain and "inf" not in self.domain)

    @property
    def ends(self) -> tuple[str, str] | None:
        """Of the interval or range in which it, or each of its entries, lies."""
        tree = self.tree
        while tree.data in ("power", "group"):
            tree = tree.children[0]
        parts = [text_of(part) for part in operands(tree)]
        is_interval = tree.data in ("range", "list", "open", "left_open", "right_open") and len(parts) == 2
        return (parts[0], parts[1]) if is_interval else None


def _sizes(domain: Node) -> list[str]:
    if domain.data == "call" and domain.children[0] == "hyperedges":
        return [text_of(operands(domain)[-1])]
    if domain.data != "power":
        return _sizes(domain.children[0]) if domain.data == "group" else []
    base, shape = domain.children
    return [*map(text_of, operands(shape) if shape.data in ("open", "group") else [shape]), *_sizes(base)]


def names_in(text: str) -> set[str]:
    return free_names(parse(text, "term"))


@dataclass
class Declarations:
    variables: dict[str, Variable] = field(default_factory=dict)
    conditions: list[str] = field(default_factory=list)

    def __or__(self, own: "Declarations") -> "Declarations":
        """The later hide the earlier, and with them the earlier conditions on those variables."""
        kept = [condition for condition in self.conditions if not names_in(condition) & own.variables.keys()]
        return Declarations(self.variables | own.variables, kept + own.conditions)

    def needed_by(self, names: Iterable[str], conditions: Iterable[str] = ()) -> "Declarations":
        """These variables and conditions, what they depend on, and every condition on any of that; in order."""
        uses = {name: free_names(variable.tree) for name, variable in self.variables.items()}
        speaks_of = {condition: names_in(condition) & uses.keys() for condition in self.conditions}
        needed, kept = set[str](), set(conditions)
        more = set(names).union(*(speaks_of[condition] for condition in kept)) & uses.keys()
        while more:
            needed |= more
            kept |= {condition for condition, spoken in speaks_of.items() if spoken & more}
            more = set[str]().union(*map(uses.__getitem__, more), *map(speaks_of.__getitem__, kept))
            more = more & uses.keys() - needed
        order = [name for name in self.variables if name in needed]
        try:
            TopologicalSorter({name: uses[name] & needed for name in order}).prepare()
        except CycleError as cycle:
            raise InputError(f"the domain of `{cycle.args[1][0]}` depends on itself") from None
        variables: dict[str, Variable] = {}
        while order:
            name = next(name for name in order if uses[name] & needed <= variables.keys())
            variables[name] = self.variables[order.pop(order.index(name))]
        return Declarations(variables, [condition for condition in speaks_of if condition in kept])

    def __str__(self) -> str:
        """As the user would write them."""
        conditions = [f"({c})" if self.conditions[1:] and _LOOSE.search(c) else c for c in self.conditions]
        where = f" where {' and '.join(conditions)}" if conditions else ""
        return (", ".join(variable.binder for variable in self.variables.values()) + where).strip()

    def over(self, body: str, quantifier: str = "forall") -> str:
        if self.variables:
            return f"{quantifier} {self}: {body}"
        return " implies ".join(f"({part})" for part in (*self.conditions, body)) if self.conditions else body


_LOOSE = re.compile(r"\b(or|implies|if|forall|exists|eventually)\b")


def read_declarations(texts: Sequence[str]) -> Declarations:
    """Each text is `BINDERS [where FORMULA]`. A binder may be `x ~ LAW`, and `x, y in D` declares both."""
    found = Declarations()
    for text in texts:
        if "\\" in text:
            raise InputError(f"declarations are in the claim language, as in `n in 1..inf, ε in (0, 1]`; not `{text}`")
        refuse_doubtful(text, guard=True)
        binders, *where = re.split(r"\bwhere\b", re.sub(r"^\s*(forall\b|∀)|:\s*$", "", text), maxsplit=1)
        for variable in _variables(binders):
            if found.variables.setdefault(variable.name, variable) != variable:
                raise InputError(f"`{variable.name}` is declared twice")
        for tree in (parse(condition, "term") for condition in where):
            found.conditions += map(text_of, tree.children if tree.data == "conjunction" else [tree])
    return found


def _variables(binders: str) -> Iterator[Variable]:
    waiting: list[str] = []
    for piece in _pieces(binders):
        name, tilde, law = piece.partition("~")
        if re.fullmatch(r"\w+", piece):
            waiting.append(piece)
            continue
        if not re.match(r"\w+\s*(\bin\b|[~∈<>≤≥])", piece):
            raise InputError(f"cannot read the declaration `{piece}`: write it as in `x in [0, 1]`, or after `where`")
        for each in (*waiting, None):
            text = f"{name} in {law}" if tilde else piece
            tree = parse(f"forall {re.sub(r'^[^ ∈<>≤≥]+', each, text) if each else text}: 0 < 1", "statement")
            own, domain = tree.children[0].children[0].children
            yield Variable(new_name(own), text_of(domain), bool(tilde))
        waiting = []
    if waiting:
        raise InputError(f"`{waiting[-1]}` needs a domain, as in `{waiting[-1]} in reals`")


def _pieces(binders: str) -> Iterator[str]:
    """What commas outside brackets part."""
    piece, depth = "", 0
    for character in binders:
        depth += (character in "([{") - (character in ")]}")
        if character == "," and depth == 0:
            yield piece.strip()
            piece = ""
        else:
            piece += character
    if piece.strip():
        yield piece.strip()
