"""The changes to source code that can make a checker accept more: a weaker condition, or a slip in a bound."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

_WEAKER_NAMES = {"positive": "nonnegative", "negative": "nonpositive", "lower": "mid", "upper": "mid"}
_PAIRS = [("lo", "hi"), ("below", "above"), ("floor", "ceil"), ("all", "any"), ("min", "max")]
_OTHER_WAY = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_OTHER_SIGN = {ast.Add: ast.Sub, ast.Sub: ast.Add}
_OTHER_STRICTNESS = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
_OTHER_RELATION = {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}


class Mutant(NamedTuple):
    path: Path
    place: int  # of the changed node, in the order of ast.walk
    lines: range
    replacement: ast.AST
    name: str

    def code(self) -> CodeType:
        tree = _parsed(self.path)
        target, replacement = list(ast.walk(tree))[self.place], deepcopy(self.replacement)

        # The original stays as dead code, so that the function keeps its variables and can take the new code.
        never = ast.Constant(False)
        is_expression = isinstance(target, ast.expr)
        replacement = ast.IfExp(never, target, replacement) if is_expression else ast.If(never, [target], [replacement])

        class Swap(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> ast.AST:
                return ast.copy_location(replacement, node) if node is target else self.generic_visit(node)

        return compile(ast.fix_missing_locations(Swap().visit(tree)), str(self.path), "exec")

    def swap_into(self, functions: Iterable[FunctionType]) -> None:
        """Give the changed code to those of these live functions that come from its file."""
        changed = {_identity(code): code for code in _nested(self.code())}
        for function in functions:
            if function.__code__.co_filename == str(self.path):
                function.__code__ = changed.get(_identity(function.__code__), function.__code__)


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)


def _identity(code: CodeType) -> tuple[object, ...]:
    return code.co_qualname, code.co_firstlineno, code.co_varnames[: code.co_argcount], code.co_freevars


def _parsed(path: Path) -> ast.Module:
    return ast.parse(path.read_text(encoding="utf-8"))


def mutants(root: Path, path: Path) -> Iterator[Mutant]:
    tree = _parsed(path)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.Lambda)]
    owners = {node: getattr(function, "name", "lambda") for function in functions[::-1] for node in ast.walk(function)}
    inside = [(place, node) for place, node in enumerate(ast.walk(tree)) if node in owners and hasattr(node, "lineno")]
    seen: Counter[str] = Counter()
    for place, node in sorted(inside, key=lambda pair: (pair[1].lineno, pair[1].col_offset)):
        for replacement in (*_looser(node), *_slips(node)):
            change = " ".join(f"{ast.unparse(node)} -> {ast.unparse(replacement)}".split())
            seen[name := f"{path.relative_to(root).as_posix()} {owners[node]}: {change}"] += 1
            name += f" #{seen[name]}" if seen[name] > 1 else ""  # so that a reason excuses one mutant only
            yield Mutant(path, place, range(node.lineno, node.end_lineno + 1), replacement, name)


def _called(node: ast.AST) -> str | None:
    return getattr(node.func, "id", getattr(node.func, "attr", None)) if isinstance(node, ast.Call) else None


def _each_left_out(node: ast.AST, field: str) -> Iterator[ast.AST]:
    parts = getattr(node, field)
    for place in range(len(parts)) if len(parts) > 1 else ():
        rest = parts[:place] + parts[place + 1 :]
        yield rest[0] if isinstance(node, ast.BoolOp) and len(rest) == 1 else type(node)(**{**vars(node), field: rest})


def _looser(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Expr(call) if _called(call) == "require":
            yield ast.Pass()
        case ast.If(_, [ast.Raise()], []):
            yield ast.Pass()
        case ast.BoolOp(ast.And()):
            yield from _each_left_out(node, "values")
        case ast.Call() if _called(node) == "conjoin":
            yield from _each_left_out(node, "args")
        case ast.Call(args=[_, conclusion]) if _called(node) == "implies":
            yield conclusion
        case ast.Call(args=[ast.Constant(relation), *rest]) if (
            _called(node) == "compare" and relation in _OTHER_RELATION
        ):
            yield ast.Call(node.func, [ast.Constant(_OTHER_RELATION[relation]), *rest], [])
        case ast.Return(ast.List() as subgoals):
            yield from map(ast.Return, _each_left_out(subgoals, "elts"))
        case ast.Attribute(value, name, ast.Load()) if name in _WEAKER_NAMES:
            yield ast.Attribute(value, _WEAKER_NAMES[name], ast.Load())
        case ast.Attribute(_, "nonzero" | "nonnegative" | "nonpositive" | "bounded" | "open" | "is_whole", ast.Load()):
            yield ast.Constant(True)
        case ast.Compare(left, [op], [right]) if type(op) in _OTHER_STRICTNESS and not _is_tuning(node):
            yield ast.Compare(left, [_OTHER_STRICTNESS[type(op)]()], [right])


def _slips(node: ast.AST) -> Iterator[ast.AST]:
    """The wrong end, the wrong rounding, the wrong quantifier or the wrong sign."""
    match node:
        case ast.Attribute(value, name, ast.Load()) if name in _OTHER_WAY:
            yield ast.Attribute(value, _OTHER_WAY[name], ast.Load())
        case ast.Call(ast.Name(name), args, keywords) if name in _OTHER_WAY:
            yield ast.Call(ast.Name(_OTHER_WAY[name], ast.Load()), args, keywords)
        case ast.BinOp(left, op, right) if type(op) in _OTHER_SIGN and not _is_tuning(node):
            yield ast.BinOp(left, _OTHER_SIGN[type(op)](), right)


def _is_tuning(comparison: ast.expr) -> bool:
    """A comparison with a named constant, such as a size limit, decides effort and not truth."""
    names = (getattr(part, "id", getattr(part, "attr", "")) for part in ast.walk(comparison))
    return any(name.isupper() or name in ("room", "size", "exact_bits") for name in names)
