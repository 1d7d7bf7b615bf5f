"""The witnesses that a certificate's proof takes for the quantifiers of its statement.

The rules `fix` and `exhibit` each use up the quantifier that stands last in the goal. So a run of them from the top of
a proof meets the statement's quantifiers in order, and what follows shows that just these witnesses serve.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...kernel import Certificate, Json, Node, free_names, parse

QUANTIFIERS = ("forall", "forall_where", "exists", "exists_where", "eventually")


class Witness(NamedTuple):
    name: str
    kind: Literal["value", "in", "from"]  # it is the term; it lies in that interval; it is any integer from it on
    term: str


class Formula(NamedTuple):
    """Mathematics within a sentence."""

    text: str
    kind: Literal["statement", "definition"] = "statement"


@dataclass
class Witnesses:
    """Of a proof, for its `exists` and `eventually`. Of a refutation, for each `forall` that its point leaves open."""

    certificate: Certificate
    found: list[Witness] = field(default_factory=list)
    large: list[str] = field(default_factory=list)  # integers of which it is only known that they are large enough
    thresholds: list[str] = field(default_factory=list)  # those that a refutation beats, which have no name in the text

    def __post_init__(self) -> None:
        step, is_proved = self.certificate.evidence.get("proof", {}), self.certificate.verdict != "refuted"
        roots: dict[str, str] = {}
        for name, word in self._open_variables() if step else ():  # an expanded proof has no such steps
            while _is_plain(step, "root", "large"):
                if step["rule"] == "root":
                    roots[step["name"]] = step["in"]
                else:
                    self.large.append(step.get("from", step["name"]))
                step = _continued(step)
            is_chosen = (word != "forall") == is_proved
            if not _is_plain(step, "exhibit" if is_chosen else "fix") or (word != "threshold" and step["name"] != name):
                break
            if word == "threshold":
                self.found += [Witness(name, "from", step["value"])] if is_chosen else []
                self.thresholds += [] if is_chosen else [step["name"]]
            elif is_chosen:
                value = step["value"]
                self.found.append(
                    Witness(name, "in", roots[value]) if value in roots else Witness(name, "value", value)
                )
            step = _continued(step)
        used = {name for each in self.found for name in free_names(parse(each.term, "term"))}
        self.large, self.thresholds = ([x for x in names if x in used] for names in (self.large, self.thresholds))

    def _open_variables(self) -> list[tuple[str, str]]:
        """Those that are not variables of the goal, or of the point, from the start."""
        certificate = self.certificate
        chain = list(_chain(tree := parse(certificate.statement, "statement")))
        if tree.data == "eventually":
            return [] if certificate.fails_at else chain[2:]
        if certificate.verdict == "refuted":
            return chain[len(certificate.counterexample or ()) :]
        return chain[len(certificate.example or ()) :]

    def fields(self) -> list[Json]:
        """As the JSON of `prove` has them."""
        roles = dict.fromkeys(self.large, "large") | dict.fromkeys(self.thresholds, "threshold")
        return [
            {"name": name, kind: term} | {role: x for x, role in roles.items() if x in free_names(parse(term, "term"))}
            for name, kind, term in self.found
        ]

    def sentence(self) -> list[str | Formula]:
        """From its verb on, and without a full stop. It is empty if there is no witness to show."""
        is_proved, large = self.certificate.verdict != "refuted", list(self.large)
        parts: list[str | Formula] = ["holds" if is_proved else "fails"]
        for place, (name, kind, term) in enumerate(self.found):
            is_listed = place > 0 and self.found[place - 1].kind != "from"
            parts.append(
                (", " if place else " ") + ("" if is_listed or kind == "from" else "with " if is_proved else "at ")
            )
            if kind == "from" and term in large:
                parts += ["for all large ", Formula(name)]
                large.remove(term)
            elif kind == "in":
                parts += ["some ", Formula(name), " in ", Formula(term)]
            else:
                equation = Formula(f"{name} = {term}", "definition")
                parts += ["from ", equation, " on"] if kind == "from" else [equation]
        parts += [x for name in self.thresholds for x in (", whatever the threshold ", Formula(name))]
        parts += [x for name in large for x in (", where ", Formula(name), " is large enough")]
        return [*parts, ", by the laws of limits" * bool(self.large)] if self.found else []


def _is_plain(step: Json, *rules: str) -> bool:
    return step["rule"] in rules and step.keys().isdisjoint(("fact", "let"))


def _continued(step: Json) -> Json:
    return step["each"] if "each" in step else step["then"][-1]


def _chain(node: Node) -> Iterator[tuple[str, str]]:
    """The variables of the quantifiers in which a formula ends, each with its word. `eventually` has two."""
    if node.data == "eventually":
        yield from ((str(node.children[0]), word) for word in ("threshold", "forall"))
    elif node.data in QUANTIFIERS:
        yield from ((str(binder.children[0]), node.data[:6]) for binder in node.children[0].children)
    if node.data in (*QUANTIFIERS, "group", "implies", "conjunction", "disjunction"):
        yield from _chain(node.children[-1])
