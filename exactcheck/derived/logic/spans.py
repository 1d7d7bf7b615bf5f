"""What the derived rules ask of an interval, to choose their way."""

from ...kernel import End, Interval, fmpq


def is_tame(span: Interval) -> bool:
    """Bounded, and bounded away from 0."""
    return (span.lo.at > 0 or span.hi.at < 0) and span.bounded


def as_range(span: Interval) -> range | None:
    """A range that holds every integer in the interval, if both ends are rational."""
    if isinstance(span.lo.at, fmpq) and isinstance(span.hi.at, fmpq):
        return range(int(span.lo.at.ceil()), int(span.hi.at.floor()) + 1)
    return None


def closure(span: Interval) -> Interval:
    return Interval(End(span.lo.at, not span.lo.finite), End(span.hi.at, not span.hi.finite))
