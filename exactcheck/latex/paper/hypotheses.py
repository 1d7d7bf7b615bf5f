"""Declarations and definitions from the formulas that a block's words assume, where they are plain."""

import re
from dataclasses import dataclass, field, replace

from ...kernel import ExactcheckError, budget, define, free_names, parse
from ..formulas import syntax, terms
from ..formulas.binders import Binders, conditions_of
from ..formulas.declarations import Declarations, Variable, names_in
from ..formulas.domains import is_dots
from ..formulas.names import bare_symbol, split
from ..formulas.probability import law
from ..formulas.scope import Conventions, Scope, is_built_in, legal
from ..formulas.syntax import Node
from ..tex.rows import chains
from ..tex.tokens import Unread, tokenize
from .words import Mention

_ADJECTIVES = r"(?:(?:an?|any|all|every|each|two|three|some|fixed|arbitrary|strictly|positive|non-?negative|real|even|odd|unit|symmetric|random) )*"  # noqa: E501
_NOUN = r"(?:integer|natural number|number|real|constant|scalar|vector|matri(?:x|ce)|variable)s?"
_BEFORE = re.compile(rf"\b({_ADJECTIVES}{_NOUN} )$", re.IGNORECASE)
_AFTER = re.compile(rf"^ (?:be |is |are |being )?({_ADJECTIVES}(?:{_NOUN}|positive|non-?negative|even|odd|symmetric))\b(?!-| (semi|defin|func))")  # fmt: skip # noqa: E501
_PROPERTIES = {
    "even": "{} % 2 == 0",
    "odd": "{} % 2 == 1",
    "unit": "norm({}) == 1",
    "symmetric": "transpose({0}) == {0}",
}


@dataclass
class Hypotheses:
    declared: Declarations = field(default_factory=Declarations)
    definitions: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)  # formulas that are assumed, and that we could not take up

    def copy(self) -> "Hypotheses":
        return Hypotheses(self.declared | Declarations(), [*self.definitions], [*self.unread])


class Assuming:
    """Adds what mentions assume to hypotheses. The `setting` is the LaTeX of the whole result with its proof."""

    def __init__(self, setting: str, log_base: str) -> None:
        self._setting, self._conventions = setting, Conventions(log_base=log_base, is_drafted=True)

    def add(self, found: Hypotheses, mentions: list[Mention]) -> None:
        """A condition may come before the domains of its variables, so what fails is tried once more."""
        pending = list(zip(mentions, _kinds(mentions), strict=True))
        for _ in range(2):
            pending = [(mention, words) for mention, words in pending if not self._take(found, mention, words)]
        found.unread += [" ".join(mention.piece.text.split()) for mention, _ in pending if _states(mention)]
        variables = found.declared.variables
        for size in [size for variable in variables.values() for size in variable.sizes]:
            if size.isidentifier() and size not in variables and not is_built_in(size):
                found.declared.variables = {size: Variable(size, "1..inf")} | found.declared.variables

    def _take(self, found: Hypotheses, mention: Mention, words: str) -> bool:
        try:
            with budget():
                scope = Scope(terms.value, found.declared.variables, define(found.definitions), self._conventions)
                more = Hypotheses()
                for chain in chains(tokenize(mention.piece.text)):
                    self._read(scope, syntax.parse(chain, mention.piece.text).bare, mention, words, more)
                is_plain = not more.declared.conditions and all(node.kind == "name" for node in scope.missing.values())
                if scope.missing and not is_plain or more.declared.conditions and not mention.is_stated:
                    return False
        except ExactcheckError:
            return False
        for name, variable in more.declared.variables.items():
            for word, form in _PROPERTIES.items():
                if re.search(rf"\b{word}\b", words) and len(variable.sizes) == {"unit": 1, "symmetric": 2}.get(word, 0):
                    more.declared.conditions.append(form.format(name))
        found.declared.variables = found.declared.variables | more.declared.variables
        found.declared.conditions += more.declared.conditions
        found.definitions += more.definitions
        return True

    def _read(self, scope: Scope, tree: Node, mention: Mention, words: str, found: Hypotheses) -> None:
        items = list(conditions_of(tree))
        signs = [sign.text for sign in items[-1].parts[1::2]] if items[-1].kind == "comparison" else []
        declared = found.declared
        if signs == ["∼"]:
            declared.variables |= self._draws(scope, items)
        elif "random" in words:
            raise Unread("a random variable needs its law")
        elif all(bare_symbol(item) or is_dots(item) for item in items):
            binders = Binders(scope, lambda _: None)
            binders.members([item for item in items if not scope.find(bare_symbol(item) or "")], _domain_of(words))
            declared.variables |= binders.found.variables
        elif signs in (["="], ["≔"]) and len(items) == 1 and mention.is_stated and _define(scope, items[0], found):
            return
        else:
            read = Binders(scope, lambda symbol: self._is_integer(symbol, words)).read(items)
            if not mention.is_stated and any(_speaks_of_others(each) for each in read.variables.values()):
                raise Unread("this may be asserted")
            declared.variables |= {name: _narrowed(each, words) for name, each in read.variables.items()}
            declared.conditions += read.conditions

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


def _states(mention: Mention) -> bool:
    return bool(re.search(r"[<>=]|\\(in|[lg]eq?|sim|succeq|preceq|neq?)(?![a-z])", mention.piece.text))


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


def _speaks_of_others(variable: Variable) -> bool:
    """Whether it is bounded on one side only, by other variables."""
    ends = variable.ends if not variable.sizes else None
    return bool(ends and {"inf", "-inf"} & {*ends} and any(not is_built_in(n) for end in ends for n in names_in(end)))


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
    if name in scope.missing or value.kind == "vector" and len(sizes) != 1:
        raise Unread("this is no plain definition")
    if value.kind == "vector":
        found.declared.conditions.append(f"{name} == {value.text}")
    found.declared.variables[name] = Variable(
        name, f"reals^({sizes.pop()})" if value.kind == "vector" else f"{{{value.text}}}"
    )
    return True
