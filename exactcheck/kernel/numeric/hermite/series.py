"""Taylor series, with a bound on the tail, of the solutions of Hermite's equation y'' = x·y' - m·y."""

from ...errors import require
from ..numbers import arb, arb_poly

_PLUS_MINUS_FOUR = arb(0, 4)


class Equation:
    """Hermite's equation for one m, at the precision in force when it is made."""

    def __init__(self, m: int) -> None:
        self.m = m
        self.root_m = arb(m).sqrt()
        self.edge = 2 * self.root_m  # every root of He_m is smaller
        self._unit_reach = 1 / (8 * self.root_m)
        self._inverse_factorials = [arb(1)]

    def series(self, centre: arb, value: arb, slope: arb, degree: int, reach: arb) -> arb_poly:
        """For the solution y with this value and slope at the centre c, a polynomial p of degree n >= 1 such that
        p(t) holds y(c + t) and p'(t) holds y'(c + t) whenever |t| <= r, the reach.

        Differentiating the equation k times gives y^(k+2) = x·y^(k+1) + (k - m)·y^(k), so the coefficients obey
            a[k+2] = c/(k+2)·a[k+1] + (k - m)/((k+1)(k+2))·a[k].
        For k >= n the requirements below give |c|·r/(k+2) <= 1/4 and |k - m|·r²/((k+1)(k+2)) <= 1/8. By induction,
        |a[n+j]|·r^j <= M/2^j with M = |a[n]| + |a[n+1]|. So the tail of y is at most 2M·|t|^n, that of y' at most
        (2n + 2)·M·|t|^(n-1), and the ball ±4M as the coefficient of t^n covers both.
        """
        require(abs(centre) < self.edge, "a Hermite series is centred past the last root")
        require(2 * reach <= 1 and reach < degree * self._unit_reach, "a Hermite series is asked to reach too far")
        inverses = self._inverse_factorials
        while len(inverses) < degree + 2:
            inverses.append(inverses[-1] / len(inverses))
        terms = [value, slope]
        for k_minus_m, inverse in enumerate(inverses[2 : degree + 2], -self.m):
            value, slope = slope, centre * slope + value * k_minus_m
            terms.append(slope * inverse)
        terms.append((abs(terms.pop()) + abs(terms.pop())) * _PLUS_MINUS_FOUR)
        return arb_poly(terms)
