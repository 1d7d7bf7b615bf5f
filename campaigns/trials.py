"""A campaign is a function `trial(rng)`, which returns one outcome or a list of them, or raises at a fault."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from random import Random

from exactcheck.kernel import Certificate, Claim, verify
from exactcheck.search import Unknown, decide

Trial = Callable[[Random], str | list[str]]


class Fault(AssertionError):
    """exactcheck did something wrong."""


def run(trial: Trial, seeds: Iterable[int]) -> Counter[str]:
    """How often each outcome arose. An exception is noted with the seed that repeats it."""
    outcomes: Counter[str] = Counter()
    for seed in seeds:
        try:
            outcome = trial(Random(seed))
            outcomes.update([outcome] if isinstance(outcome, str) else outcome)
        except Exception as error:
            error.add_note(f"in {trial.__module__}, seed {seed}")
            raise
    return outcomes


def judged(statement: str, definitions: Sequence[str] = ()) -> Certificate | None:
    """The claim's certificate, replayed from its text, or None if it is unknown."""
    result = decide(Claim(statement, definitions))
    return None if isinstance(result, Unknown) else verify(result.text())
