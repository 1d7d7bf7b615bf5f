"""Each rule of the kernel in words. A proof supposes that something fails, and its last step finds that absurd."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import Formatter

from ...kernel import Json
from ..document import Inline, Span, joined, listed
from .facts import point, term, value

_LONGEST_SUM = 300  # characters of a combination that is written out


@dataclass(frozen=True)
class Words:
    noun: str  # for counting such steps
    sentence: str | Callable[[Json], Inline]  # in a text, {field} stands for that field of the step
    branches: Sequence[str] = ()  # what the last subgoals show; any before them are side conditions
    goes_on: bool = False  # after those, one more subgoal continues the argument
    means: str = ""  # for a step that leaves nothing, in place of the sentence: "this holds, by ..."

    def say(self, step: Json) -> Inline:
        return _filled(self.sentence, step) if isinstance(self.sentence, str) else self.sentence(step)


def _filled(pattern: str, step: Json) -> Inline:
    return [[text, _field(step.get(key, "")) if key else ""] for text, key, _, _ in Formatter().parse(pattern)]


def _field(content: str | int | list[str]) -> Inline:
    return listed(map(term, content), 6) if isinstance(content, list) else term(str(content))


def _enumerate(step: Json) -> Inline:
    is_last = "then" not in step and "each" not in step
    return _filled("Go through every value of {over}" + (": none is a counterexample." if is_last else "."), step)


def _cases(step: Json) -> Inline:
    if "value" in step:
        return _filled("Go through the values that {value} can take.", step)
    if len(step.get("first", ())) > 1:
        return f"Split on which of {len(step['first'])} conditions is the first to hold."
    return ["Split on whether ", _field(step.get("on") or step["first"]), "."]


def case_names(step: Json, count: int) -> list[Inline]:
    """How each branch of a split opens."""
    if "on" in step or len(step.get("first", ())) == 1:
        return ["If so", "If not"]
    if "first" in step:
        conditions = [["Else if " if place else "If ", term(text)] for place, text in enumerate(step["first"])]
        return [*conditions, "Otherwise"]
    return [f"Case {place + 1}" for place in range(count)]


def _lemma(step: Json) -> Inline:
    points = [values for values in step.get("instances", [step.get("at")]) if values]
    at = [" at ", point(points[0])] if len(points) == 1 else f" at {len(points):,} points" if points else ""
    return ["Apply ", Span("code", step["name"]), at, "."]


def _rewrite(step: Json) -> Inline:
    return ["Replace ", listed(([term(old), " by ", term(new)] for old, new in step["terms"].items()), 4), "."]


def _generalize(step: Json) -> Inline:
    names = listed(([term(name), " for ", term(text)] for name, text in step["terms"].items()), 6)
    return ["Write ", names, "."] if step["terms"] else "Only numbers are left."


def _combine(step: Json) -> Inline:
    summands = step.get("sum", {})
    if not summands:
        return _filled("That contradicts what is known" + (" of {about}." if step.get("about") else "."), step)
    if sum(map(len, [*summands, *summands.values()])) > _LONGEST_SUM:
        return f"A weighted sum of {len(summands):,} products of known comparisons is a contradiction."
    return ["Adding up ", listed(map(_summand, summands.items())), " gives a contradiction."]


def _summand(summand: tuple[str, str]) -> Inline:
    product, multiplier = summand
    factors = [["(", term(factor.strip()), ")"] for factor in product.split(";")]
    return joined(
        ["" if multiplier == "1" else term(f"({multiplier})") if " " in multiplier else value(multiplier), *factors],
        " × ",
    )


def _monotone(step: Json) -> Inline:
    rising, strictly = step.get("slack") == "increasing", "strictly " if step.get("strictly") else ""
    moves, end = ("increases", "left") if rising else ("decreases", "right")
    slack = "In {shows}, the greater side less the smaller"
    return _filled(f"{slack} {strictly}{moves} in {{in}} on {{on}}, so the {end} end decides.", step)


def _scale(step: Json) -> Inline:
    pattern = (
        "Take logarithms of both sides of {shows}."
        if step.get("logs")
        else "Multiply {shows} by {by}, which is positive."
    )
    return _filled(pattern, step)


def _taylor(step: Json) -> Inline:
    pattern = "Expand {term} about {about} by Taylor's theorem: the coefficient {new} of order {order} lies in {in}."
    return _filled(("In {shows}: " if "shows" in step else "") + pattern, step)


def _termwise(step: Json) -> Inline:
    return _filled("Add up {of}" + (", leaving out the terms at {except}." if step.get("except") else "."), step)


def _exhibit(step: Json) -> Inline:
    if "fact" in step:
        return _filled("Use {fact} at {value}.", step)
    return _filled("Take this {name}." if step["name"] == step["value"] else "Take {value} for {name}.", step)


def _large(step: Json) -> Inline:
    where = "for every {name} from some integer {from} on" if "from" in step else "at some large integer {name}"
    return _filled(f"By the laws of limits, we have {{holds}} {where}.", step)


def _reindex(step: Json) -> Inline:
    return _filled(
        "Reflect the index of {of} in {by}." if step.get("reversed") else "Shift the index of {of} by {by}.", step
    )


WORDS = {
    "evaluate": Words("evaluation", "Certified evaluation does the rest.", means="certified evaluation"),
    "enumerate": Words("enumeration", _enumerate),
    "cases": Words("case split", _cases),
    "lemma": Words("lemma application", _lemma, ["Its hypotheses hold"], goes_on=True),
    "combine": Words("algebraic combination", _combine),
    "enclose": Words("interval enclosure", "Interval arithmetic does the rest.", means="interval arithmetic"),
    "monotone": Words(
        "monotonicity argument",
        _monotone,
        ["Its derivative has that sign", "The inequality holds at that end, or in the limit"],
    ),
    "rewrite": Words("rewriting", _rewrite, ["They are equal"], goes_on=True),
    "scale": Words("rescaling", _scale, goes_on=True),
    "substitute": Words(
        "substitution", "Let {new} be {is}, which lies in {in}, and write {term} as {as}.", goes_on=True
    ),
    "taylor": Words("Taylor expansion", _taylor),
    "contract": Words("expansion of products", "Multiply out the sums over entries."),
    "generalize": Words("generalisation", _generalize),
    "angles": Words(
        "trigonometric identity", "The addition formulas of sine and cosine do the rest.", means="trigonometry"
    ),
    "define": Words("definition", "Let {name} be {as}."),
    "extremum": Words("extremal argument", "The extremum {of} bounds each of its members, and equals one of them."),
    "induction": Words(
        "induction",
        "Show {of} by induction on {name}.",
        ["The base case holds", "The induction step holds"],
        goes_on=True,
    ),
    "fix": Words("choice of a failing point", "Let {name} be a place where it fails.", goes_on=True),
    "exhibit": Words("choice of a witness", _exhibit, goes_on=True),
    "root": Words(
        "intermediate value argument",
        "By the intermediate value theorem, {of} is zero at some {name} in {in}.",
        goes_on=True,
    ),
    "large": Words("limit argument", _large, goes_on=True),
    "instance": Words("instantiation", "Use {of} at {at}."),
    "witness": Words("witness step", "Let {name} be a witness of {of}."),
    "linear": Words("linear expansion", "Expand {of} by linearity."),
    "reindex": Words("index change", _reindex),
    "split": Words("range split", "Split {of} after the index {after}."),
    "swap": Words("sum exchange", "Exchange the order of summation in {of}."),
    "termwise": Words("termwise comparison", _termwise, ["It holds term by term"], goes_on=True),
    "recurse": Words("unfolding", "Put the body of its definition in the place of {of}."),
    "unfold": Words("unfolding", "Unfold {of} by one step of its recursion."),
}
