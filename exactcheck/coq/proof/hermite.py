"""Bounds on the nodes and weights of a Gauss-Hermite rule, which Coq confirms from the signs of He_m."""

from ...kernel import fmpq, precision
from ..statement.code import Declined

_MOST_POINTS = 100


def located(m: int, bits: int) -> tuple[str, str]:
    """The name and the sentences of a lemma that bounds each of them to so many significant bits."""
    from ...quadrature import gauss_hermite

    if m > _MOST_POINTS:
        raise Declined(f"a Gauss-Hermite rule of more than {_MOST_POINTS} points")
    scale = bits + 3 * m + 16  # the least weight is above 2^(-3m), and the recurrence magnifies a node's error
    name, rule, rows = f"_rule{m}", gauss_hermite(m, (scale + 2 * m) // 3 + 10), []
    with precision(2 * scale + 64):
        for i, (node, weight) in enumerate(zip(rule.node_balls, rule.weight_balls, strict=True)):
            x, w = ((each * fmpq(2) ** scale).mid().floor().unique_fmpz() for each in (node, weight))
            rows.append(f"Rule.around {bits} ({0 if 2 * i + 1 == m else x}) {w}")
    table = ";\n  ".join(rows)
    return name, (
        f"Definition {name}'rows := Eval vm_compute in [\n  {table}].\n"
        f"Lemma {name} : Rule.located {scale + 2 * m + 32} {m} {2**scale} {name}'rows.\n"
        "Proof. constructor. vm_cast_no_check (eq_refl true). Qed."
    )
