"""Each rule of certificates in words. A new rule needs one entry in `WORDS`.

A proof supposes that something fails, and its last step finds that absurd. The fields of a step come in the writer's
notation. Where `of` is a comprehension, `domain` is its domain, and `body` its body at the step's variable or point;
`known` says whether it is one of the goal's facts, and `sums` are the calls in which its two sides are summed.
"""

import re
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
    means: str = ""  # as in "this holds, by ..."
    routine: bool = False  # a part that has only such steps is the first to be folded away
    leads: bool = False  # its `branches` come first, and the side conditions after them
    silent: bool = False  # it is bookkeeping, and gets no line in an outline

    @property
    def is_direct(self) -> bool:
        """Whether it leaves nothing to show, and its means say all that there is to say."""
        return bool(self.means) and isinstance(self.sentence, str)

    @property
    def plural(self) -> str:
        return re.sub(r"(?= (of|into|by|to) )|$", "s", self.noun, count=1)

    def say(self, step: Json) -> Inline:
        return _filled(self.sentence, step) if isinstance(self.sentence, str) else self.sentence(step)


def _filled(pattern: str, step: Json) -> Inline:
    return [[text, _field(step.get(key, "")) if key else ""] for text, key, _, _ in Formatter().parse(pattern)]


def _field(content: str | int | list[str]) -> Inline:
    return listed(map(term, content), 6) if isinstance(content, list) else term(str(content))


def _enumerate(step: Json) -> Inline:
    is_last = "then" not in step and "each" not in step
    ending = ", and none is a counterexample." if is_last else ": take each in turn."
    return _filled("The conditions leave finitely many values of {over}" + ending, step)


def _cases(step: Json) -> Inline:
    if "value" in step:
        return _filled("Go through the values that {value} can take.", step)
    if len(step.get("first", ())) > 1:
        return f"Split on which of {len(step['first'])} conditions is the first to hold."
    return ["Split on whether ", _field(step.get("on") or step["first"]), "."]


def case_names(step: Json) -> list[Inline]:
    """How each branch of a split opens, if the step says."""
    if "on" in step or len(step.get("first", ())) == 1:
        return [["If ", _field(step.get("on") or step["first"])], "Otherwise"]
    if "first" in step:
        conditions = [
            ["Failing that, if " if place else "If ", _condition(text)] for place, text in enumerate(step["first"])
        ]
        return [*conditions, "Otherwise"]
    return []


def _condition(text: str) -> Inline:
    return term(f"({text})" if " if " in text else text)


def lemma_named(name: str) -> Inline:
    """Another entry's id stands in brackets, as a citation."""
    return ["" if name.startswith(("[", "lemma ")) else "the lemma ", Span("strong", name)]


def _lemma(step: Json) -> Inline:
    points = [{name: text for name, text in at.items() if name != text} for at in step["instances"]]
    at = joined(map(point, points), "; and at ") if len(points) <= 2 else f"{len(points):,} points"
    return ["Apply ", lemma_named(step["name"]), at and [" at ", at], "."]


def _law(step: Json) -> Inline:
    return ["Apply the law ", Span("strong", step["name"]), " at ", point(step["at"]), "."]


def _keep(step: Json) -> Inline:
    return f"Only {len(step['facts']):,} of the facts are needed." if step["facts"] else "No fact is needed."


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
    slack = "To show {shows}: the greater side less the smaller"
    return _filled(f"{slack} {strictly}{moves} with {{in}} on {{on}}, so it is least at the {end} end.", step)


def _scale(step: Json) -> Inline:
    pattern = (
        "To show {shows}, take logarithms of both sides."
        if step.get("logs")
        else "To show {shows}, multiply it by {by}, which is positive."
    )
    return _filled(pattern, step)


def _substitute(step: Json) -> Inline:
    written = "" if step.get("term") == step.get("is") else ", and write {term} as {as}"
    return _filled("Let {new} be {is}, which lies in {in}" + written + ".", step)


def _taylor(step: Json) -> Inline:
    opening = "To show {shows}, expand" if "shows" in step else "Expand"
    rest = "{term} about {about} by Taylor's theorem: the coefficient {new} of order {order} lies in {in}."
    return _filled(f"{opening} {rest}", step)


def _termwise(step: Json) -> Inline:
    but = ", except at {except}" if step.get("except") else ""
    if "body" not in step:
        return _filled(f"Add up {{of}}{but}.", step)
    opening = "Compare {sums} term by term: add up" if step["sums"] else "Add up"
    return _filled(f"{opening} {{body}} over {{name}} in {{domain}}{but}.", step)


def _witness(step: Json) -> Inline:
    if "body" not in step:
        return _filled("Let {name} be a witness of {of}, if there is one.", step)
    take = "Take" if step["of"].startswith("any(") or not step["known"] else "Since {of}, take"
    return _filled(f"{take} {{name}} in {{domain}} with {{body}}{'' if step['known'] else ', if there is one'}.", step)


def _instance(step: Json) -> Inline:
    if "body" not in step:
        return _filled("Use {of} at {at}.", step)
    is_plain = step["known"] and step["of"].startswith("all(")
    return _filled("In particular, {body}." if is_plain else "At {at}, {of} gives {body}.", step)


def _define(step: Json) -> Inline:
    return _filled("Write {name} for {as} throughout." if step.get("replacing") else "Let {name} be {as}.", step)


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


def _transform(step: Json) -> Inline:
    if "as" in step:
        return _filled("In {of}, the body at {name} is {as}.", step)
    if "by" in step:
        moves = "falls" if step.get("falling") else "rises"
        return _filled(f"In {{of}}, substitute {{by}}, which {moves} with {{name}} in {{in}}.", step)
    return _filled("Split {of} at {at}." if "at" in step else "Write {of} by the densities of its law.", step)


def _antiderivative(step: Json) -> Inline:
    one_sign = ", and the body has one sign" if step.get("sign") else ""
    also = " It gives 0 if the interval is empty." if step.get("perhaps_empty") else ""
    return _filled(f"For {{of}}, an antiderivative in {{name}} is {{is}}{one_sign}.{also}", step)


def _convergence(step: Json) -> Inline:
    if "like" not in step:
        return _filled("By continuity on the closed interval, we have {of}.", step)
    return _filled("Comparison with the slope of {like}, as {name} grows, decides whether {of}.", step)


def _expect(step: Json) -> Inline:
    return [_filled("Work out {of} by ", step), step.get("by", "linearity, independence and the known laws"), "."]


def _measure(step: Json) -> Inline:
    where = _filled(", for {name} in {in}" if "in" in step else ", for {name} drawn from {from}", step)
    terms = point({key: text for key, text in step.items() if key in ("u", "v", "a")})
    return ["Apply the law ", Span("strong", step["law"]), where, terms and [", to ", terms], "."]


def _pointwise(step: Json) -> Inline:
    relations = {"below": "at most that of {below}", "above": "at least that of {above}"}
    relation = next((words for key, words in relations.items() if key in step), "that of {equal}")
    return _filled(f"Compare at each {{name}}: {{of}} is {relation}.", step)


def _maclaurin(step: Json) -> Inline:
    rest = "From {from} on, the slope of Maclaurin's remainder in {in} holds {weight}, at most {at most} in size."
    return _filled(f"{rest} So it tends to 0, and {{of}} " + ("is {is}." if "is" in step else "is as at 0."), step)


def _tail(step: Json) -> Inline:
    relation = "equals" if step.get("exactly") else "is at most"
    return _filled("For {name} from {from} on, each further term of {of} " + relation + " the drop in {by}.", step)


WORDS = {
    "evaluate": Words("evaluation", "Certified evaluation does the rest.", means="certified evaluation", routine=True),
    "enumerate": Words("enumeration", _enumerate),
    "cases": Words("case split", _cases, routine=True),
    "lemma": Words("lemma application", _lemma, ["Its hypotheses hold"], goes_on=True),
    "branch": Words("split into alternatives", "Take each alternative in turn.", routine=True),
    "law": Words("law", _law, ["Its premises hold"], goes_on=True),
    "keep": Words("choice of facts", _keep, routine=True, silent=True),
    "combine": Words("algebraic combination", _combine, means="arithmetic", routine=True),
    "enclose": Words(
        "interval enclosure", "Interval arithmetic does the rest.", means="interval arithmetic", routine=True
    ),
    "monotone": Words(
        "monotonicity argument",
        _monotone,
        ["The derivative has that sign", "It holds at that end, or in the limit"],
    ),
    "rewrite": Words("rewriting", _rewrite, ["They are equal"], goes_on=True),
    "scale": Words("rescaling", _scale, goes_on=True),
    "substitute": Words("substitution", _substitute, goes_on=True),
    "taylor": Words("Taylor expansion", _taylor),
    "contract": Words("expansion of products", "Multiply out the sums over entries."),
    "generalize": Words("generalisation", _generalize),
    "angles": Words(
        "trigonometric identity", "The addition formulas of sine and cosine do the rest.", means="trigonometry"
    ),
    "define": Words("definition", _define),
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
    "late": Words("check of definedness", "Each term is defined, from its start or eventually.", routine=True),
    "limit": Words("limit", "The laws of limits give the value of {of}, or show that it has none."),
    "squeeze": Words(
        "squeeze",
        "For {name} from {from} on, compare the body of {of} with {between}, which settles it.",
        ["That comparison holds"],
        goes_on=True,
    ),
    "converges": Words("convergence test", "By comparison with a known series, {of} converges. Call it {name}."),
    "tail": Words("telescoping bound", _tail, ["That holds for each term"], goes_on=True),
    "maclaurin": Words(
        "Maclaurin series",
        _maclaurin,
        ["The other factor of the slope is bounded"],
        goes_on=True,
    ),
    "estimate": Words("estimate of a sum", "A bound on its tail encloses {of}, called {name}, to {bits} bits."),
    "instance": Words("instantiation", _instance, routine=True),
    "witness": Words("witness step", _witness, routine=True),
    "transform": Words("change of an integral", _transform, goes_on=True),
    "antiderivative": Words("antiderivative", _antiderivative, goes_on=True),
    "convergence": Words("test of convergence", _convergence, goes_on=True),
    "dominate": Words(
        "bound on an integral", "In {of}, the body is within {times} times the slope of {like} in {name}.", goes_on=True
    ),
    "discharge": Words("side condition", "Note that {that}.", ["That holds"], goes_on=True, routine=True),
    "linear": Words("linear expansion", "Expand {of} by linearity.", routine=True, silent=True),
    "reindex": Words("index change", _reindex),
    "split": Words("range split", "Split {of} after the index {after}."),
    "swap": Words("sum exchange", "Exchange the order of summation in {of}."),
    "termwise": Words("termwise comparison", _termwise, ["That holds for each term"], goes_on=True),
    "recurse": Words("unfolding", "Put the body of its definition in the place of {of}."),
    "expect": Words("computed expectation", _expect, goes_on=True),
    "integrable": Words("check of integrability", "The terms are integrable, by their form.", routine=True),
    "measure": Words("law of measures", _measure, goes_on=True),
    "pointwise": Words("pointwise comparison", _pointwise, ["That holds at each point"], goes_on=True, leads=True),
    "unfold": Words("unfolding", "Unfold {of} by one step of its recursion."),
}


def words_for(step: Json) -> Words:
    rule = step["rule"]
    return WORDS.get(rule) or Words(f"{rule} step", f"Apply the rule {rule}.")
