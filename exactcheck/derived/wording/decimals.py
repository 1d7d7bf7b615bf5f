"""Writing balls as digits."""

from ...kernel import arb, fmpz


def write_decimal(ball: arb, digits: int) -> str | None:
    """The ball to so many significant digits, as in "1.25e-7", or None if it is too wide for that.

    Every number in the ball is within one unit of the last digit written.
    """
    if ball.is_zero():
        return "0"
    if not ball.is_finite():
        return None
    middle, radius, exponent = ball.mid_rad_10exp(digits + 2)  # the ball is within (middle ± radius)·10^exponent
    dropped = len(str(abs(middle))) - digits
    if dropped < 1 or 2 * radius >= (unit := fmpz(10) ** dropped):
        return None
    text = str((abs(middle) + unit // 2) // unit)  # within half a unit of the middle; a carry adds a 0, cut off below
    return ("-" if middle < 0 else "") + _place_point(text[:digits], exponent + dropped + len(text) - 1)


def write_bounds(ball: arb, digits: int) -> tuple[str, str]:
    """Decimals of at least so many digits, below and above a finite ball."""
    middle, radius, exponent = ball.mid_rad_10exp(digits)

    def write(scaled: fmpz) -> str:
        text = str(abs(scaled))
        return ("-" if scaled < 0 else "") + _place_point(text, exponent + len(text) - 1)

    return write(middle - radius), write(middle + radius)


def _place_point(digits: str, exponent: fmpz) -> str:
    """d.ddd·10^exponent, written plainly where that adds few zeros and none after the last digit."""
    if -5 < exponent < 0:
        return "0." + "0" * (-int(exponent) - 1) + digits
    point, suffix = (int(exponent) + 1, "") if 0 <= exponent < len(digits) else (1, f"e{exponent}")
    return f"{digits[:point]}.{digits[point:]}".rstrip(".") + suffix
