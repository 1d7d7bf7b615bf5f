"""Definitions that call themselves, each time with one parameter less by a positive constant."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from .. import limits
from ..algebra.ring import multiplied_out
from ..limits import READING_WORK
from ..terms import domains
from ..terms.binders import at, bind, dimensions, nested, rewrite, substitute, tabulated
from ..terms.domains import clipped, integers, unclipped
from ..terms.formulas import choose, compare, conjoin
from ..terms.graph import INFINITE, ONE, TRUE, ZERO, Sort, Term, bundle, floor, fresh, subterms, variable
from ..terms.members import member
from ..terms.recursion import Recursion
from .comprehensions import Reader
from .functions import NUMBERS
from .matrices import is_rectangular, reads_an_entry
from .names import Definition
from .syntax import Node, fail, free_names
from .values import Value, kind_of


def recursive_call(definition: Definition, args: Sequence[Term], new_reader: Callable[[], Reader]) -> Value:
    ranks = tuple(arg.rank for arg in args)
    function = definition.caller or recursion_of(definition, ranks, new_reader)
    if function.ranks != ranks:
        fail(definition.tree, "a recursion must call itself with arguments of the same kinds")
    tables = [tabulated(arg, dimensions(arg)) for arg in args]
    if function.at(function.fits, tables) is not TRUE:
        fail(definition.tree, "every value of a recursion must plainly have the size of its base case")
    given = [n for arg in args for n in dimensions(arg)]
    sizes = [function.at(size, tables) for size in function.sizes]
    sizes = [unclipped(size) if unclipped(size) in given else size for size in sizes]
    value = nested("build", sizes, lambda *indices: function.value([*tables, *indices]))
    return Value(value, conjoin(*map(is_rectangular, args), function.ends(tables)))


@limits.remembered
def recursion_of(definition: Definition, ranks: tuple[int, ...], new_reader: Callable[[], Reader]) -> Recursion:
    """The function for arguments of these ranks. Each is read once, and each check that uses it pays for that."""
    if ranks not in definition.recursions:
        definition.recursions[ranks] = limits.measured(lambda: _read(definition, ranks, new_reader()), READING_WORK)
    function, cost = definition.recursions[ranks]
    limits.spend(cost)
    return function


def _read(definition: Definition, ranks: tuple[int, ...], reader: Reader) -> Recursion:
    name, tree = str(definition.tree.children[0]), definition.tree
    sizes_of = ([clipped(variable(f"_r{i}_{j}", Sort.INT)) for j in range(rank)] for i, rank in enumerate(ranks))
    parameters = [variable(f"_r{i}", Sort.REAL, each) for i, each in enumerate(sizes_of)]
    scope = {**definition.scope, **dict(zip(definition.parameters, parameters, strict=True))}
    if "defined" in free_names(tree) - definition.scope.keys():
        fail(tree, "a recursion cannot ask what is `defined`")
    first = _base_case(definition.body, name) or fail(tree, "a recursion needs a base case, as in `A if n == 0 else B`")
    base = reader.value(first, scope, NUMBERS).term
    if any(map(reads_an_entry, dimensions(base))):  # the base case need not be evaluated
        fail(tree, "the size of a recursion's values cannot be an entry or a call; make it a parameter")
    indices = [variable(f"_r{len(ranks) + j}", Sort.REAL) for j in range(base.rank)]
    function = Recursion(name, ranks, [*parameters, *indices], dimensions(base))
    body, defined = reader.value(definition.body, {**scope, name: replace(definition, caller=function)}, kind_of(base))
    sizes = zip(dimensions(body), function.sizes, strict=True)
    function.fits = conjoin(is_rectangular(body), *(compare("==", *pair) for pair in sizes))
    defined = conjoin(defined, function.fits)
    inside = map(member, map(floor, indices), (integers(ONE, unclipped(size)) for size in function.sizes))
    body = choose(conjoin(*inside), reduce(at, indices, body), ZERO)  # elsewhere it could read calls that need not end
    both = bundle(body, defined)
    calls = [part for part in subterms(both) if part.data is function]
    if not both.free <= bundle(*function.parameters).free:
        fail(tree, "a size depends on a variable outside the place where that is bound")
    if any(part.op in INFINITE and set(calls) & set(subterms(part)) for part in subterms(both)):
        fail(tree, "a recursion cannot call itself inside a series, an integral, a limit, E or Pr")
    shrinks = [not x.rank and all(_is_negative(each.args[i] - x) for each in calls) for i, x in enumerate(parameters)]
    if not any(shrinks):
        fail(tree, "a recursion must call itself with one parameter less by a positive constant, or it may never end")
    function.depth = shrinks.index(True)
    function.meaning = bundle(_reachable(function, calls, defined), defined, body)
    return function


def _base_case(node: Node, name: str) -> Node | None:
    """The first branch that does not call the function."""
    if name not in free_names(node):
        return node
    branches = node.children[::2] if node.data in ("conditional", "group") else []
    return next(filter(None, (_base_case(branch, name) for branch in branches)), None)


def _is_negative(term: Term) -> bool:
    return (step := multiplied_out(term)).op == "number" and step.data < 0


def _reachable(function: Recursion, calls: Sequence[Term], defined: Term) -> Term:
    """An evaluation that ends holds a call that makes no other. That is no deeper, and shares what never changes."""
    formula = rewrite(defined, lambda x: ZERO if x.data is function else x)
    for i, x in enumerate(function.parameters[: len(function.ranks)]):
        if any(each.args[i] is not tabulated(x, x.args) for each in calls):
            domain = domains.reals(hi=x, hi_open=False) if i == function.depth else domains.reals()
            other = fresh(Sort.REAL, x.args)
            formula = bind("any", other, domains.vectors(domain, *x.args), substitute(formula, {x.name: other}))
            for size in x.args:
                formula = bind("any", unclipped(size), domains.all_of(Sort.INT), formula)
    return formula
