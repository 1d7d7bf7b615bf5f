"""Claims about vectors and matrices at every size, against numpy at small sizes, and sympy at a refutation."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np
import sympy

from exactcheck.api import read_constant

from ..trials import Fault, judged

_VECTORS = ("u", "v", "u + v", "u - v", "a*u", "A @ u", "A @ v", "A @ (u - v)", "relu(u) - relu(v)", "transpose(A) @ v")
_MATRICES = ("A", "B", "A + B", "A @ B", "B @ A", "transpose(A)", "outer(u, v)", "eye(d) + a*outer(u, v)", "a*A")
_OF_VECTOR = ("norm({})", "norm({})", "norm({}, 1)", "norm({}, inf)", "dot(u, {})", "dot({}, v)")
_OF_MATRIX = ("frobenius({})", "opnorm({})", "trace({})", "det({})")
_SHAPES = ("{}", "{}", "{}*{}", "{} + {}", "abs({})", "{}^2", "d*{}")
_TOLERANCE = 1e-7

_NUMPY: dict[str, Callable[..., Any]] = {
    "norm": np.linalg.norm,
    "frobenius": np.linalg.norm,
    "opnorm": lambda a: np.linalg.norm(a, 2),
    "det": np.linalg.det,
    "relu": lambda x: np.maximum(x, 0),
    **{name: getattr(np, name) for name in ("dot", "outer", "eye", "trace", "transpose")},
}
_EXACT: dict[str, Callable[..., Any]] = {
    "norm": lambda x, p=2: x.norm(sympy.oo if p == np.inf else p),
    "frobenius": lambda a: a.norm(),
    "opnorm": lambda a: sympy.sqrt(max((a.T * a).charpoly().real_roots())),
    "det": lambda a: a.det(),
    "relu": lambda x: x.applyfunc(lambda t: max(t, 0)),
    "dot": lambda x, y: x.dot(y),
    "outer": lambda x, y: x * y.T,
    "eye": sympy.eye,
    "trace": sympy.trace,
    "transpose": lambda a: a.T,
}


def trial(rng: Random) -> str:
    """Of many random claims it takes one that holds at size 1, and half of the time at some larger points too."""
    easy = [_point(rng, size) for size in [1] * 30 + [2] * rng.choice((0, 40))]
    claims = ((_side(rng), rng.choice(("<=", "<=", "==")), _side(rng)) for _ in range(10**5))
    claim = next(each for each in claims if each[0] != each[2] and all(_nearly_holds(each, point) for point in easy))
    binders = "d in 1..inf, a in reals, u in reals^d, v in reals^d, A in reals^(d, d), B in reals^(d, d)"
    if (certificate := judged(statement := f"forall {binders}: {' '.join(claim)}")) is None:
        return "unknown"
    if certificate.verdict == "proved":
        right = all(_nearly_holds(claim, _point(rng, size)) for size in (1, 2, 3, 5) for _ in range(50))
    else:
        right = _fails(claim, certificate.counterexample or {})
    if not right:
        raise Fault(f"{certificate.verdict}: {statement}")
    return certificate.verdict


def _side(rng: Random) -> str:
    def number() -> str:
        functions, arrays = rng.choice(((_OF_VECTOR, _VECTORS), (_OF_MATRIX, _MATRICES)))
        return rng.choice(functions).format(rng.choice(arrays))

    return rng.choice(_SHAPES).format(number(), number())


def _point(rng: Random, d: int) -> dict[str, Any]:
    def drawn(*shape: int) -> Any:
        scale = rng.choice((0.1, 1, 10))
        return np.reshape([scale * rng.choice((rng.gauss(0, 1), 0, 1, -1)) for _ in range(d ** len(shape))], shape)

    return {"d": d, "a": float(drawn()), "u": drawn(d), "v": drawn(d), "A": drawn(d, d), "B": drawn(d, d)}


def _sides(claim: tuple[str, str, str], names: dict[str, Any]) -> list[Any]:
    return [eval(side.replace("^", "**"), {**names, "inf": np.inf}) for side in claim[::2]]


def _nearly_holds(claim: tuple[str, str, str], point: dict[str, Any]) -> bool:
    left, right = _sides(claim, _NUMPY | point)
    return bool((left - right if claim[1] == "<=" else abs(left - right)) <= _TOLERANCE * (1 + abs(left)))


def _fails(claim: tuple[str, str, str], texts: dict[str, str]) -> bool:
    def exact(value: Any) -> Any:
        if isinstance(value, list):
            return [exact(each) for each in value]
        return sympy.Rational(value) if isinstance(value, int | Fraction) else sympy.sympify(value)

    values = {name: exact(read_constant(text)) for name, text in texts.items()}
    point = {name: sympy.Matrix(value) if isinstance(value, list) else value for name, value in values.items()}
    left, right = _sides(claim, _EXACT | point)
    gap = sympy.N(left - right, 60, maxn=200, chop=1e-50)
    return bool(gap > 0 if claim[1] == "<=" else gap != 0)
