"""Semidefinite programming in floating point, by a primal-dual interior point method. Its results are only guesses."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]
_ITERATIONS, _GAP = 50, 1e-11


class _Blocks:
    """Block-diagonal symmetric matrices, each stored as one flat vector. Blocks of one size are handled together."""

    def __init__(self, sizes: Sequence[int]) -> None:
        starts = np.cumsum([0, *(size * size for size in sizes)])
        self.groups = [
            np.array(
                [
                    start + np.arange(n * n).reshape(n, n)
                    for start, size in zip(starts, sizes, strict=False)
                    if size == n
                ]
            )
            for n in sorted(set(sizes))
        ]
        self.identity = np.concatenate([np.eye(size).ravel() for size in sizes])

    def apply(self, function: Callable[..., Array], *flats: Array) -> Array:
        result = np.empty(np.broadcast_shapes(*(flat.shape for flat in flats)))
        for places in self.groups:
            result[..., places] = function(*(flat[..., places] for flat in flats))
        return result

    def product(self, a: Array, b: Array, c: Array) -> Array:
        """The symmetric part of a*b*c."""
        return self.apply(lambda a, b, c: ((abc := a @ b @ c) + abc.swapaxes(-1, -2)) / 2, a, b, c)

    def step(self, at: Array, direction: Array) -> float:
        """A step of at most 1 along the direction that stays well inside the cone."""
        root = self.apply(lambda block: np.linalg.inv(np.linalg.cholesky(block)), at)
        turned = self.apply(lambda root, block: root @ block @ root.swapaxes(-1, -2), root, direction)
        least = min(np.linalg.eigvalsh(turned[places]).min() for places in self.groups)
        return 0.95 / max(-least, 0.95)


def most_definite(constraints: Array, sizes: Sequence[int]) -> tuple[float, list[Array]]:
    """The blocks Q of mean eigenvalue 1 with constraints @ Q = 0 whose least eigenvalue is greatest, and that value.

    With Q = X + t*I, where t = 1 - trace(X)/order, this is the least trace of a semidefinite X.
    """
    blocks, order = _Blocks(sizes), sum(sizes)
    identity = blocks.identity
    shift = constraints @ identity
    left, singular, rows = np.linalg.svd(constraints - np.outer(shift, identity) / order, full_matrices=False)
    rank = int((singular > 1e-10 * max(singular[0], 1)).sum())
    wanted = -left[:, :rank].T @ shift
    if np.linalg.norm(left[:, :rank] @ wanted + shift) > 1e-7:
        return -1.0, []
    x = _least_trace(blocks, rows[:rank], wanted / singular[:rank], order) if rank else 0 * identity
    least = 1 - x @ identity / order
    parts = np.split(x + least * identity, np.cumsum([size * size for size in sizes]))
    return float(least), [part.reshape(size, size) for part, size in zip(parts, sizes, strict=False)]


def _least_trace(blocks: _Blocks, a: Array, b: Array, order: int) -> Array:
    """Mehrotra's predictor and corrector, in the direction of Helmberg, Kojima and Monteiro."""
    cost = blocks.identity
    x, y, z = 10 * cost, np.zeros(len(b)), cost.copy()
    try:
        for _ in range(_ITERATIONS):
            gap, primal, dual = x @ z / order, b - a @ x, cost - z - y @ a
            if gap < _GAP or b @ y > 1.01 * order:  # the second shows that the least eigenvalue is negative
                break
            inverse = blocks.apply(np.linalg.inv, z)
            schur = a @ blocks.product(x, a, inverse).T
            target = -x
            for is_final in (False, True):
                dy = np.linalg.solve(schur, primal - a @ (target - blocks.product(x, dual, inverse)))
                dz = dual - dy @ a
                dx = target - blocks.product(x, dz, inverse)
                along_x, along_z = blocks.step(x, dx), blocks.step(z, dz)
                if not is_final:
                    centring = ((x + along_x * dx) @ (z + along_z * dz) / order / gap) ** 2
                    target = max(centring, 1e-3) * gap * inverse - x - blocks.product(dx, dz, inverse)
            x, y, z = x + along_x * dx, y + along_z * dy, z + along_z * dz
    except np.linalg.LinAlgError:
        pass  # as close to the boundary as floating point gets
    return x
