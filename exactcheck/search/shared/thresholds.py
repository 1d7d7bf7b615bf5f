"""Guesses about a formula in one integer: where it last fails, or along which terms it fails for ever."""

from collections.abc import Iterator
from contextlib import suppress

from ...derived import PLAIN, canonical, decide, show, unroll
from ...kernel import (
    INDEX,
    PI,
    Evaluator,
    LimitExceeded,
    Term,
    arb,
    fmpq,
    fmpz,
    limits,
    negate,
    precision,
    read_term,
    substitute,
    subterms,
)
from .numeric import bits_at, boundary, rational, rounded, sign_at, truth_at
from .polynomials import solve_linear

_FIRST = [*range(1, 17), 20, 25, 32, 45, 64, 99, 150, 301, 1000, 3001, 10**4, 10**5 + 1, 10**7, 10**10 + 1, 10**20]
_FAR = 10**40
_FURTHER = [fmpz(10) ** digits for digits in (100, 300, 1000, 4000, 12_000, 40_000)]
_SCATTERED = [53, 97, 211, 420, *(7**j + j for j in range(12, 30))]
_TRIAL_BITS = 1024
_PERIODS = (2, 3, 4, 5, 6, 7, 8, 10, 12)
_WORK = 300_000  # for one sample


class Sequence:
    def __init__(self, n: Term, formula: Term) -> None:
        self.n, self.formula = n, (formula := unroll(formula))
        self.known: dict[fmpz, bool | None] = {}
        self.far = [_FAR + j for j in range(24 if any(map(self._may_repeat, subterms(formula))) else 2)]
        for at in (*_FIRST, *self.far):
            if self.holds(fmpz(at)) is None and formula.height:
                break
        if not formula.height:
            self.holds(_FURTHER[0])
            self.holds(_FURTHER[2])
        if self.fails_far_out():
            self.look_further()

    def holds(self, at: fmpz) -> bool | None:
        if at not in self.known:
            self.known[at] = None
            with suppress(LimitExceeded), limits.budget(_WORK * (1 + at.bit_length() // 1000)):
                sample = {self.n: fmpq(at)}
                self.known[at] = truth_at(self.formula, sample)
                if self.known[at] is None and at <= self.far[-1]:
                    self.known[at] = decide(self.formula, sample, 4 * bits_at(sample))
        return self.known[at]

    def fails_at(self, at: Term) -> None:
        self.known[at.data.p] = False

    def _last_failure(self) -> fmpz:
        return max((at for at, truth in self.known.items() if truth is False), default=fmpz(0))

    def fails_far_out(self) -> bool:
        """Whether failures go on to the end of the samples, or come back among neighbours far out."""
        last = self._last_failure()
        mixed = len({self.known.get(fmpz(at)) for at in self.far} - {None}) == 2
        return mixed or not any(truth and at > last for at, truth in self.known.items())

    def look_further(self) -> bool:
        """Whether it seems to hold after all, beyond the last failure."""
        last = self._last_failure()
        beyond = [2 * last, *_FURTHER * (not self.formula.height)]
        return any(self.holds(at) for at in beyond if at > last) and not self.fails_far_out()

    def threshold(self) -> fmpz:
        """One more than the last failure that can be found."""
        while True:
            bad = self._last_failure()
            good = min((at for at, truth in self.known.items() if truth and at > bad), default=bad + 1)
            if bad and good - bad > 1:
                self._close_in(bad, good)
            bad = self._last_failure()
            if all(self.holds(bad + step) is not False for step in (1, 2, 3, 4)):
                return bad + 1

    def _close_in(self, bad: fmpz, good: fmpz) -> None:
        def test(at: fmpq) -> bool:
            return self.holds(at.p) is not False

        ends = boundary(test, fmpq(good), fmpq(bad), 70 if good < 1 << 4000 else 24, whole=True)
        if ends[0] - ends[1] > 1 and (root := self._crossing(*ends)) is not None:
            near = root - 2, root + 2
            ends = near[::-1] if test(near[1]) and not test(near[0]) else ends
        boundary(test, *ends, 4000, whole=True)

    def _crossing(self, good: fmpq, bad: fmpq) -> fmpq | None:
        """Where some comparison changes, by the secant method: halving would take a step for each bit."""
        sides = (part.args[0] - part.args[1] for part in subterms(self.formula) if part.op in ("<", "<="))
        gap = next((gap for gap in sides if sign_at(gap, {self.n: good}) * sign_at(gap, {self.n: bad}) < 0), None)
        if gap is None:
            return None
        most, a, b = bits_at({self.n: good}), arb(good), arb(bad)
        for step in range(40):
            with precision(bits := min(2 * most, 256 + int(64 * 1.7**step))):
                a, b = (arb(good).mid(), arb(bad).mid()) if not step else (a, b)
                at_a, at_b = (Evaluator({self.n: x}).bounds(gap).ball() for x in (a, b))
                if not (after := b - at_b * (b - a) / (at_b - at_a)).is_finite():
                    if bits >= most:
                        break
                    continue
                a, b = b, after.mid()
                if abs(a - b) < 1 and bits >= most:
                    break
        return fmpq(rational(b).floor())

    def later_starts(self) -> list[fmpz]:
        start = self._last_failure() + 1
        return [] if self.fails_far_out() else [rounded(fmpq(start * factor), 1, up=True).p for factor in (100, 10**9)]

    def failing_terms(self) -> Iterator[tuple[str, fmpz]]:
        """Terms in m at which the formula seems to fail from some m on, with that m."""
        for text in self._candidates():
            failure = negate(substitute(self.formula, {self.n.name: read_term(text, {"m": INDEX}, "number").term}))
            trials = () if text == "m" else _SCATTERED[:4] if "^m" in text else _SCATTERED[3:]
            if all(decide(failure, {INDEX: fmpq(at)}, _TRIAL_BITS) is not False for at in trials):
                failing = Sequence(INDEX, failure)
                if not failing.fails_far_out():
                    start = rounded(fmpq(failing.threshold()), 1, up=True).p
                    yield from ((text, start), (text, 1000 * start))

    def _candidates(self) -> Iterator[str]:
        yield "m"
        parts = [part for part in subterms(self.formula) if part.free]
        if not any(map(self._may_repeat, parts)):
            return
        yield from self._along_waves(parts)
        yield from (f"{q}*m + {j}".removesuffix(" + 0") for q in _PERIODS for j in range(q))
        yield from ("m^2", "m^2 + 1", "m^2 + m", "m^2 + 2*m", "m^3", "2^m", "2^m + 1", "2^m - 1", "10^m")

    def _along_waves(self, parts: list[Term]) -> Iterator[str]:
        """The integers nearest to the peaks and zeros of a sine whose period is not rational."""
        for wave in (part for part in parts if part.op in ("sin", "cos")):
            if (line := solve_linear(PLAIN.polynomial(wave.args[0]), self.n)) and line[0].op == "number":
                for quarters in range(4):
                    crest = canonical((2 * PI * INDEX + quarters * PI / 2 - line[1]) / abs(line[0].data))
                    yield f"floor({show(crest)} + 1/2)"

    def _may_repeat(self, term: Term) -> bool:
        if term.op == "pow" and term.args[1].free:
            return sign_at(term.args[0], {self.n: fmpq(1000)}) < 0
        return bool(term.free) and term.op in ("floor", "mod", "sin", "cos")
