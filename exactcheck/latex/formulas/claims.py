"""A whole formula, as a claim with the quantifiers that it needs."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...derived import text_of
from ...kernel import InputError, Limit, budget, define, free_names, parse
from ..tex.macros import Expander, Macro
from ..tex.rows import chains
from ..tex.tokens import Token, Unread, pieces, tokenize
from . import asymptotics, logic, syntax, terms
from .binders import Binders
from .declarations import Declarations, names_in
from .products import CallOrProduct
from .scope import Conventions, Scope, is_built_in
from .values import Mistyped, Value, connect

LENGTH = Limit(20_000, "characters in a formula, with its macros expanded")
_DELIMITED = re.compile(r"\s*(?:\$\$(.*)\$\$|\$(.*)\$|\\\[(.*)\\\]|\\\((.*)\\\))[\s.,]*", re.DOTALL)


class Reading(NamedTuple):
    statement: str
    declarations: Declarations  # those given that it uses


def _missing(names: Sequence[str], unsure: Sequence[Unread] = (), *places: syntax.Node) -> Unread:
    """One message for all that is not declared."""
    listed = ", ".join(f"`{name}`" for name in names)
    advice = f"give a domain for {listed}, as in `{names[0]} in reals` or `{names[0]} in reals^d`"
    doubt = next((f"{fault.problem}; otherwise " for fault in unsure if isinstance(fault, CallOrProduct)), "")
    return Unread(doubt + advice, *places[:1])


def read_formula(
    latex: str,
    own: Declarations,
    shared: Declarations | None = None,
    definitions: Sequence[str] = (),
    conventions: Conventions = Conventions(),  # noqa: B008
    macros: Mapping[str, Macro | None] | None = None,
) -> Reading:
    """The claim, with all of its `own` declarations, and those `shared` ones that it needs."""
    source = latex
    try:
        source = _expanded(latex, macros or {})
        with budget():  # for its deep stack
            declared = (shared or Declarations()) | own
            scope = Scope(terms.value, declared.variables, define(definitions), conventions)
            return _claim(scope, source, declared, own)
    except Unread as fault:
        fault.point_into(source)
        raise


def _expanded(latex: str, macros: Mapping[str, Macro | None]) -> str:
    LENGTH.check(len(latex))
    if control := re.search(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|\r(?!\n)|\t(?=(ext|frac|heta|ilde|imes|au|op?)\b)", latex):
        problem = "a backslash has become a control character here: in Python write r'...', and in a shell '...'"
        raise Unread(problem, Token(" ", control.start()))
    if "\n" not in latex.strip() and (comment := re.search(r"(?<!\\)%", latex)):
        raise Unread(r"% starts a comment: write `\bmod` for a remainder, or drop it", Token("%", comment.start()))
    expander = Expander()
    expander.macros |= macros
    text = "".join(pieces(expander.expand(tokenize(latex))))
    LENGTH.check(len(text))
    return inner[inner.lastindex or 0] if (inner := _DELIMITED.fullmatch(text)) else text


def _claim(scope: Scope, source: str, declared: Declarations, own: Declarations) -> Reading:
    trees = [syntax.parse(chain, source).bare for chain in chains(tokenize(source))]
    if not trees:
        raise Unread("there is no formula")
    if not scope.conventions.log_base and trees[0].mentions(["ln"]):
        scope.conventions = replace(scope.conventions, log_base="ask")
    found, constants, body = Declarations(), list[str](), Value("")
    try:
        while len(trees) == 1 and trees[0].kind in ("quantified", "qualified", "items"):
            quantifier, conditions, inner = logic.quantifier_of(scope, trees[0])
            if quantifier != "∀" or found.variables and trees[0].kind == "quantified":
                break
            more, trees = Binders(scope, lambda _: None).read(conditions), [inner]
            found = Declarations(found.variables | more.variables, found.conditions + more.conditions)
        if len(trees) == 1 and asymptotics.is_asymptotic(scope, trees[0]):
            constants, body = asymptotics.with_constants(scope, trees[0])
        else:
            body = connect("and", [_assertion(scope, tree) for tree in trees])
    except Mistyped:
        if not scope.missing:
            raise
    if scope.missing:
        raise _missing(list(scope.missing), scope.unsure, *scope.missing.values())
    everything = Declarations(declared.variables | found.variables, declared.conditions + found.conditions)
    names = names_in(body.text) | {name for name, variable in own.variables.items() if not variable.is_random}
    names -= set(scope.finished) - names_in(body.text)  # those that the formula binds itself
    needed = everything.needed_by(names | found.variables.keys(), own.conditions + found.conditions)
    for variable in needed.variables.values():
        if variable.is_random:
            raise InputError(f"`{variable.name}` is random, so no domain or condition can speak of it")
    text = asymptotics.quantified(scope, needed, constants, body.text) if constants else needed.over(body.text)
    tree = parse(text, "statement")
    free = free_names(tree) & {str(node.children[0]) for node in tree.find_data("name")}
    if lacking := sorted(name for name in free if name not in scope.definitions and not is_built_in(name)):
        raise _missing(lacking)
    draws = [name for name in scope.finished if name in declared.variables and declared.variables[name].is_random]
    return Reading(text_of(tree), declared.needed_by([*needed.variables, *draws]))


def _assertion(scope: Scope, tree: syntax.Node) -> Value:
    value = scope.value(tree)
    if value.kind != "formula":
        raise Unread(r"this states nothing: it needs a relation, such as = or \le", tree)
    return value
