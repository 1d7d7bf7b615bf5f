"""Where to look for the roots of He_m. No verdict depends on this file: a bad guess can only make `roots` fail."""

from math import cos, pi, sin, sqrt

_AIRY_ZEROS = (2.338107410459767, 4.087949444130971, 5.520559828095551)  # of Ai(-z)


def positive_roots(m: int) -> list[float]:
    """In ascending order. From 100 points on, most are right to ten digits, and the largest to five.

    With n = 2m + 1 and x = sqrt(2n)·cos(angle), the k-th largest root is where the Liouville-Green phase is kπ - π/4.
    """
    n = 2 * m + 1
    angle = pi / 2
    roots = []
    for k in range(m // 2, 0, -1):
        target, change = _phase_of_root(k), 1.0
        while abs(change) > 1e-11:
            t, s = cos(angle), sin(angle)
            u, small = t * t, 1 / (n * s**3)
            third = t * (3420 + u * (1860 + u * (441 + u * (56 * u - 252)))) / 5760
            phase = n * (angle - t * s) / 2 + t * (u - 6) / 24 * small + third * small**3
            change = (phase - target) / (n * s * s + (2 + 3 * u) / 8 * small / s)
            angle -= change
        roots.append(sqrt(2 * n) * cos(angle))
    return roots


def _phase_of_root(k: int) -> float:
    """The series of the phase is poor at the last roots, where it errs as it does for the Airy function."""
    if k > len(_AIRY_ZEROS):
        return k * pi - pi / 4
    z = 2 / 3 * _AIRY_ZEROS[k - 1] ** 1.5
    return z - 5 / (72 * z) + 1105 / (31104 * z**3)
