"""Declarations and definitions from the formulas that a block's words assume, where they are plain."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ...kernel import ExactcheckError, budget, define, free_names, parse
from ..formulas import syntax, terms
from ..formulas.binders import Binders, Uncertain, conditions_of
from ..formulas.declarations import Declarations, Variable, names_in
from ..formulas.domains import is_dots
from ..formulas.names import bare_symbol, split
from ..formulas.probability import law
from ..formulas.scope import Conventions, Scope, is_built_in, legal
from ..formulas.syntax import Node
from ..tex.rows import chains
from ..tex.tokens import Unread, tokenize
from .words import Mention, is_equation, is_relation

_ADJECTIVES = r"(?:(?:an?|any|all|every|each|two|three|some|fixed|arbitrary|strictly|positive|non-?negative|real|even|odd|unit|symmetric|random) )*"  # noqa: E501
_NOUN = r"(?:integer|natural number|number|real|constant|scalar|vector|matri(?:x|ce)|variable)s?"
_BEFORE = re.compile(rf"\b({_ADJECTIVES}{_NOUN} )$")
_AFTER = re.compile(rf"^ (?:be |is |are |being )?({_ADJECTIVES}(?:{_NOUN}|positive|non-?negative|even|odd|symmetric))\b(?!-| (semi|defin|func))")  # fmt: skip # noqa: E501
_PROPERTIES = {  # with the rank of what has them
    "even": (0, "{} % 2 == 0"),
    "odd": (0, "{} % 2 == 1"),
    "unit": (1, "norm({}) == 1"),
    "symmetric": (2, "transpose({0}) == {0}"),
}


@dataclass
class Hypotheses:
    declared: Declarations = field(default_factory=Declarations)
    definitions: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # formulas that are assumed, and that we could not take up

    def copy(self) -> "Hypotheses":
        return Hypotheses(self.declared | Declarations(), [*self.definitions], [*self.unread])

    def forget(self, names: set[str]) -> None:
        """These are introduced anew, so all that rests on their old meaning goes."""
        variables = self.declared.variables
        while gone := names & variables.keys():
            variables = {name: variable for name, variable in variables.items() if name not in gone}
            names = names | {name for name, variable in variables.items() if free_names(variable.tree) & gone}
        self.declared = Declarations(
            variables, [text for text in self.declared.conditions if not names_in(text) & names]
        )
        if any(text.partition("(")[0] in names for text in self.definitions):
            self.definitions = []


def subjects(mention: Mention) -> set[str]:
    """The symbols that a formula such as `x, y > 0`, `0 < x < 1` or `f(x) = x` introduces."""
    try:
        with budget():
            trees = [syntax.parse(chain, mention.piece.text) for chain in chains(tokenize(mention.piece.text))]
    except ExactcheckError:
        return set()
    found = set()
    for item in (_first_equation(item) for tree in trees for item in conditions_of(tree)):
        side = item.parts[2 if item.parts[0].kind == "number" else 0] if item.kind == "comparison" else item
        is_function = side.kind == "product" and side.parts[1].fences == "()" and item.parts[1].text == "="
        found.add(bare_symbol(side.parts[0] if is_function else side))
    return {legal(symbol) for symbol in found if symbol}


class Assuming:
    """Adds what mentions assume to hypotheses. The `setting` is the LaTeX of the whole result with its proof.

    What the claim file already says of all formulas is `shared`. It tells the kinds that the words leave open.
    """

    def __init__(self, setting: str, shared: Hypotheses, conventions: Conventions) -> None:
        self._setting, self._shared, self._conventions = setting, shared, conventions

    def add(self, found: Hypotheses, mentions: list[Mention], only_new: bool = False) -> None:
        """With `only_new`, no condition is taken but one that defines a symbol."""
        taken = [(mention, self._reading(found, mention, words)) for mention, words in self._in_order(mentions)]
        for mention, more in taken:
            if not more and is_relation(mention.piece.text) and not only_new:
                found.unread.append(" ".join(mention.piece.text.split()))
            elif more and (more.declared.variables or is_equation(mention.piece.text) or not only_new):
                found.declared.conditions += more.declared.conditions

    @staticmethod
    def _in_order(mentions: list[Mention]) -> list[tuple[Mention, str]]:
        """Bounds by numbers first, then memberships: a condition may come before the domains of its variables."""

        def rank(each: tuple[Mention, str]) -> tuple[bool, bool]:
            text = each[0].piece.text
            return not re.fullmatch(r"\s*\w\s*(\\geq?|>)\s*[0-9]+\s*", text), r"\in" not in text

        return sorted(zip(mentions, _kinds(mentions), strict=True), key=rank)

    def _reading(self, found: Hypotheses, mention: Mention, words: str) -> Hypotheses | None:
        """What one formula assumes. Its variables and definitions are added at once, for the next to use."""
        declared = found.declared
        for variables in (declared.variables, self._shared.declared.variables | declared.variables):
            more, is_complete = self._attempt(variables, self._shared.definitions + found.definitions, mention, words)
            if is_complete:
                break
        if not more or more.declared.conditions and not (mention.is_stated or more.declared.variables):
            return None
        for name, variable in more.declared.variables.items():
            for word, (rank, form) in _PROPERTIES.items():
                if word in words.split() and len(variable.sizes) == rank:
                    more.declared.conditions.append(form.format(name))
            for size in variable.sizes:
                if size.isidentifier() and not is_built_in(size):
                    declared.variables = {size: Variable(size, "1..inf")} | declared.variables
        declared.variables = declared.variables | more.declared.variables
        found.definitions += more.definitions
        return more

    def _attempt(
        self, variables: dict[str, Variable], definitions: list[str], mention: Mention, words: str
    ) -> tuple[Hypotheses | None, bool]:
        """With whether all its symbols are declared."""
        more = Hypotheses()
        try:
            with budget():
                scope = Scope(terms.value, variables, define(definitions), self._conventions)
                for chain in chains(tokenize(mention.piece.text)):
                    self._read(scope, syntax.parse(chain, mention.piece.text).bare, mention, words, more)
        except ExactcheckError:
            return None, False
        return (None, False) if scope.unsure else (more, bool(more.declared.variables) or not scope.missing)

    def _read(self, scope: Scope, tree: Node, mention: Mention, words: str, found: Hypotheses) -> None:
        items = list(map(_first_equation, conditions_of(tree)))
        signs = [sign.text for sign in items[-1].parts[1::2]] if items[-1].kind == "comparison" else []
        may_define = signs == ["="] and len(items) == 1 and (mention.is_stated or mention.role != "if")
        if signs == ["∼"]:
            found.declared.variables |= self._draws(scope, items)
        elif "random" in words or re.match(r"[^,]*\b(random|almost surely)\b", mention.after.partition(" and ")[0]):
            raise Unread("a random variable needs its law")
        elif all(bare_symbol(item) or is_dots(item) for item in items):
            binders = Binders(scope, lambda _: None)
            binders.members([item for item in items if not scope.find(bare_symbol(item) or "")], _domain_of(words))
            found.declared.variables |= binders.found.variables
        elif not (may_define and _define(scope, items[0], found)):
            read = self._bounds(scope, items, mention, words)
            found.declared.variables |= {name: _narrowed(each, words) for name, each in read.variables.items()}
            found.declared.conditions += read.conditions

    def _bounds(self, scope: Scope, items: list[Node], mention: Mention, words: str) -> Declarations:
        """A bound that is not plainly a whole domain is a condition, and its variable is still to be declared."""
        trial = replace(scope, missing={})
        with suppress(Uncertain):
            read = Binders(trial, lambda symbol: self._is_integer(symbol, words)).read(items)
            is_universal = bool(re.search(r"\bfor (all |any |every |each )?$", mention.before) or words.strip())
            if all(_is_whole(each, trial, is_universal, mention.is_stated) for each in read.variables.values()):
                return read
        return Declarations({}, [scope.formula(item).text for item in items])

    def _draws(self, scope: Scope, items: list[Node]) -> dict[str, Variable]:
        """Draws of the claim language are independent, so several are taken only if the words say that they are."""
        symbols = [bare_symbol(node) for node in (*items[:-1], items[-1].parts[0])]
        has_several = symbols[1:] or any(variable.is_random for variable in scope.variables.values())
        if not all(symbols) or has_several and not re.search(r"\bindependent|i\.i\.d|\biid", self._setting):
            raise Unread("these draws may depend on each other")
        names = [legal(symbol) for symbol in symbols if symbol]
        return {name: Variable(name, law(scope, items[-1].parts[2]), True) for name in names}

    def _is_integer(self, symbol: str, words: str) -> bool | None:
        """The words say so, or it counts terms or entries."""
        if re.search("integer|natural|even|odd", words) or re.search("real", words):
            return "real" not in words
        counting = r"(?:\\(?:sum|prod)\s*(?:\\limits)?_\s*\{[^{}]*\}|\{R\})\s*\^\s*\{?\s*|\\in\s*\[|\\binom\s*\{"
        is_counting = re.search(
            rf"(?:{counting}){re.escape(symbol)}(?![_^(,])|(?<![a-zA-Z\\]){re.escape(symbol)}!", self._setting
        )
        return bool(is_counting) or None


def _first_equation(node: Node) -> Node:
    """In `a = b ≤ c` the equation is assumed, and the rest is asserted."""
    is_chain = node.kind == "comparison" and node.parts[1].text in ("=", "≔")
    return (
        syntax.joined("comparison", [node.parts[0], replace(node.parts[1], text="="), node.parts[2]])
        if is_chain
        else node
    )


def _kinds(mentions: list[Mention]) -> list[str]:
    """For each formula, the words that say what kind of thing it speaks of. A plural covers a list."""
    before = [found[1].lower() if (found := _BEFORE.search(each.before)) else "" for each in mentions]
    after = [found[1].lower() if (found := _AFTER.match(each.after)) else "" for each in mentions]
    joins = [bool(re.fullmatch(r"[ ,]*(and )?", each.before)) for each in mentions]
    for i in range(1, len(mentions)):
        if joins[i] and before[i - 1].endswith("s ") and _is_like(mentions[i - 1], mentions[i]):
            before[i] = before[i - 1]
    for i in range(len(mentions) - 1, 0, -1):
        if joins[i] and after[i].endswith("s") and _is_like(mentions[i - 1], mentions[i]):
            after[i - 1] = after[i]
    return [f"{one} {other}" for one, other in zip(before, after, strict=True)]


def _is_like(one: Mention, other: Mention) -> bool:
    """In "integers n, m and η > 0" the last is no integer: a list keeps to Latin letters, or to Greek ones."""
    return one.piece.text.lstrip().startswith("\\") == other.piece.text.lstrip().startswith("\\")


def _domain_of(words: str) -> str:
    sign = "positive" if re.search("positive|natural", words) else "nonnegative" if "negative" in words else ""
    if re.search("integer|natural", words):
        return {"positive": "1..inf", "nonnegative": "0..inf", "": "-inf..inf"}[sign]
    if re.search("vector|matri", words) or not (sign or "real" in words):
        raise Unread("the words give no domain")
    return {"positive": "(0, inf)", "nonnegative": "[0, inf)", "": "reals"}[sign]


def _narrowed(variable: Variable, words: str) -> Variable:
    """ "An integer k in [1, n]", or "a positive x in ℝ"."""
    if variable.domain == "reals" and re.search("positive|negative", words):
        return replace(variable, domain=_domain_of(words))
    if "integer" in words and not variable.is_integer and variable.ends and not variable.sizes:
        lower, upper = variable.ends
        if (variable.domain[0], variable.domain[-1]) != ("[", "]") and upper != "inf" or variable.domain[0] != "[":
            raise Unread("write these integers as a range")
        return replace(variable, domain=f"{lower}..{upper}")
    return variable


def _is_whole(variable: Variable, scope: Scope, is_universal: bool, is_stated: bool) -> bool:
    """Whether this can be all that is known of a variable. `ε ≤ 1/8` leaves ε > 0 unsaid, but not after "for all"."""
    if variable.sizes or not variable.ends or not {"inf", "-inf"} & {*variable.ends}:
        return True
    names = {name for end in variable.ends for name in names_in(end) if not is_built_in(name)}
    if names and (scope.missing or not is_stated):
        return False
    return variable.ends[0] != "-inf" or variable.ends[1] in ("0", "inf") or is_universal and not names


def _define(scope: Scope, equation: Node, found: Hypotheses) -> bool:
    """A new number, a new vector of the one size that there is, or a function of numbers alone."""
    left, _, right = equation.parts
    head, *tail = left.parts if left.kind == "product" else [left]
    if not (symbol := bare_symbol(head)) or scope.find(symbol) or symbol in ("e", "π") or is_built_in(symbol):
        return False
    name = legal(symbol)
    if tail:
        symbols = (
            [bare_symbol(item) for item in tail[0].parts[1].items]
            if split(tail[0]) == (tail[0], ()) and tail[0].fences == "()"
            else [None]
        )
        if tail[1:] or not all(symbols):
            return False
        parameters = [Variable(scope.find(each) or legal(each), "reals") for each in symbols if each]
        with scope.binding(parameters):
            text = f"{name}({', '.join(each.name for each in parameters)}) = {scope.number(right).text}"
        if scope.missing or free_names(parse(text, "definition")) & {name, *scope.variables}:
            raise Unread("a definition sees only its parameters")
        found.definitions.append(text)
        return True
    value = scope.value(right, "number", "vector")
    sizes = {size for used in scope.used if used in scope.variables for size in scope.variables[used].sizes}
    if scope.missing:
        return False  # its kind is not known, so it stays an equation
    if value.kind == "vector" and len(sizes) != 1:
        raise Unread("this is no plain definition")
    if value.kind == "vector":
        found.declared.conditions.append(f"{name} == {value.text}")
    found.declared.variables[name] = Variable(
        name,
        f"reals^{size if (size := sizes.pop()).isalnum() else f'({size})'}"
        if value.kind == "vector"
        else f"{{{value.text}}}",
    )
    return True
