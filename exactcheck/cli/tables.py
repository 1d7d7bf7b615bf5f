"""The hermite command: print a certified rule, or audit somebody's table."""

from argparse import Namespace

from ..kernel import InputError
from ..ledger.disk import read_text
from ..ledger.fields import located
from ..ledger.options import Options
from ..ledger.store import require_savable, save
from .terminal import Reply, Status, answer, count


def hermite(arguments: Namespace) -> Reply:
    """Print a certified Gauss-Hermite rule, or audit a table of one."""
    if arguments.check:
        if arguments.out or arguments.csv:
            raise InputError("--check audits a table, and takes neither --out nor --csv")
        return answer("Auditing", _audit, (arguments, read_text(arguments.check)), arguments.options)
    if arguments.points is None:
        raise InputError("give the number of points, as in 'exactcheck hermite 10', or --check TABLE")
    if arguments.out:
        require_savable(arguments.out)
    return answer("Certifying", _rule, arguments, arguments.options)


def _rule(_: Options, arguments: Namespace) -> Reply:
    from ..quadrature import CONVENTIONS, certified_table, gauss_hermite

    points, digits, convention = arguments.points, arguments.digits, arguments.convention
    if arguments.out:
        rule, certificate = certified_table(points, digits, convention)
        save(arguments.out, certificate.text())
    else:
        rule = gauss_hermite(points, digits, convention)
    rows = list(zip(rule.node_texts, rule.weight_texts, strict=True))
    if arguments.csv:
        lines = ["node,weight", *map(",".join, rows)]
    else:
        width = max(map(len, rule.node_texts))
        title = f"# The {points}-point rule for {CONVENTIONS[convention]}, to {count(digits, 'digit')}: node, weight"
        lines = [title, *(f"{node:>{width}}  {weight}" for node, weight in rows)]
    return Reply(Status.YES, lines, {"convention": convention, "nodes": rule.node_texts, "weights": rule.weight_texts})


def _audit(_: Options, job: tuple[Namespace, str]) -> Reply:
    from ..quadrature import CONVENTIONS, audit

    arguments, text = job
    convention, points = arguments.convention, arguments.points
    with located(str(arguments.check)):
        found = audit(text, convention)
        if points not in (None, found.m):
            raise InputError(f"this is a table of {found.m} points, not {points}")
    rule = f"the {found.m}-point rule for {CONVENTIONS[convention]}"
    digits = " to ".join(map(str, sorted(set(found.digits))))
    lines = [f"right: {rule}; every node and weight is within one unit of its last digit ({digits} digits)"]
    if found.mistakes:
        lines = [f"wrong: {count(len(found.mistakes), 'value')} of {rule}", *(f"  {m}" for m in found.mistakes)]
    mistakes = [{key: str(value) for key, value in vars(mistake).items()} for mistake in found.mistakes]
    fields = {"convention": convention, "points": str(found.m), "right": bool(found), "mistakes": mistakes}
    lines += [f"note: {note}" for note in found.notes]
    return Reply(Status.YES if found else Status.NO, lines, {**fields, "notes": found.notes})
