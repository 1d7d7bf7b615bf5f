"""Claims about random series, long sums and limits, against mpmath's values and the textbook tests of convergence."""

from fractions import Fraction
from random import Random

import mpmath

from exactcheck import derived

from ..trials import Fault, judged

_DIGITS = 40


def _number(value: Fraction) -> mpmath.mpf:
    return mpmath.mpf(value.numerator) / value.denominator


def _series(rng: Random) -> tuple[str, mpmath.mpf | None]:
    """The text and the sum, if there is one, of r^i/(i + a)^s: Lerch's transcendent."""
    r = rng.choice([Fraction(k, 4) for k in (-5, -4, -4, -3, -1, 2, 3, 4, 4, 4, 5)])
    s, a, lo = Fraction(rng.randint(-2, 6), 2), Fraction(rng.choice([0, 0, 1, 5]), 2), rng.randint(1, 3)
    text = f"sum(({r})^i/(i + {a})^({s}) for i in {lo}..inf)"
    if not (abs(r) < 1 or (r == 1 and s > 1) or (r == -1 and s > 0)):
        return text, None
    x, power, shift = _number(r), _number(s), _number(a + lo)
    if r == 1:
        return text, mpmath.zeta(power, shift)
    return text, x**lo * mpmath.nsum(lambda k: x ** int(k) / (k + shift) ** power, [0, mpmath.inf])


def _long_sum(rng: Random) -> tuple[str, mpmath.mpf | None]:
    s, a, hi = Fraction(rng.choice([1, 3, 4, 5, 6]), 2), Fraction(rng.randint(0, 3), 2), 10 ** rng.randint(6, 12)
    first, beyond = (mpmath.zeta(_number(s), _number(a) + each) for each in (1, hi + 1))
    return f"sum(1/(i + {a})^({s}) for i in 1..{hi})", first - beyond


def _factorial_series(rng: Random) -> tuple[str, mpmath.mpf | None]:
    x, k = Fraction(rng.randint(-9, 9) or 1, 2), rng.randint(0, 2)
    terms = (i**k * _number(x) ** i / mpmath.factorial(i) for i in range(1, 150))
    return f"sum(i^{k}*({x})^i/factorial(i) for i in 1..inf)", mpmath.fsum(terms)


_AT_ZERO = {  # each is c·t^k·(1 + o(1)), with its k and c
    "sin({a}*t)": lambda a: (1, a),
    "(1 - cos({a}*t))": lambda a: (2, a * a / 2),
    "(exp({a}*t) - 1 - {a}*t)": lambda a: (2, a * a / 2),
    "log(1 + {a}*t)": lambda a: (1, a),
    "(sqrt(1 + {a}*t^2) - 1)": lambda a: (2, a / 2),
    "({a}*t - atan({a}*t))": lambda a: (3, a**3 / 3),
    "t*({a} + t*sin(1/t))": lambda a: (1, a),
}


def _limit(rng: Random) -> tuple[str, mpmath.mpf | None]:
    texts, leading = [], []
    for text, lead in rng.choices(list(_AT_ZERO.items()), k=2):
        texts.append(text.format(a=f"({(a := Fraction(rng.choice([-3, -1, 1, 2, 5]), 2))})"))
        leading.append(lead(a))
    (k, c), (j, d), is_signed = *leading, rng.random() < 0.3
    domain = rng.choice(["reals", "(0, 1)", "(-1, 0)"])
    text = f"limit({'abs(t)/t*' * is_signed}{texts[0]}/({texts[1]}) for t in {domain} to 0)"
    if k != j:
        return text, mpmath.mpf(0) if k > j else None
    sign = {"reals": None, "(0, 1)": 1, "(-1, 0)": -1}[domain] if is_signed else 1
    return text, sign and sign * _number(c / d)


def trial(rng: Random) -> str:
    family = rng.choice([_series, _series, _long_sum, _factorial_series, _limit, _limit])
    with mpmath.workdps(_DIGITS + 20):
        text, value = family(rng)
        scale = abs(value or 1)
        bound = mpmath.nstr((value or 0) + rng.choice([-1, 1]) * scale * mpmath.mpf(10) ** -rng.randint(1, 20), _DIGITS)
        relation = rng.choice("<>")
        holds = value is not None and (value < mpmath.mpf(bound)) == (relation == "<")
        certificate = judged(f"{text} {relation} {Fraction(bound)}")
        if certificate and (certificate.verdict == "proved") != holds:
            raise Fault(f"{text} {relation} {bound} is wrongly {certificate.verdict}")
        if certificate and bool(certificate.undefined) != (value is None):
            raise Fault(f"{text} is wrongly called {'un' * (value is not None)}defined")
        if certificate and value and rng.random() < 0.3:
            digits = derived.value(text)
            if digits and abs(_number(Fraction(digits.text)) - value) > scale * mpmath.mpf(10) ** -29:
                raise Fault(f"{text} is not {digits.text}")
    return f"{family.__name__.strip('_').replace('_', ' ')}: {certificate.verdict if certificate else 'unknown'}"
