"""The witnesses that a certificate's proof takes for the quantifiers of its statement.

The rules `fix` and `exhibit` each use up the quantifier that stands last in the goal. So a run of them from the top of a
proof meets the statement's quantifiers in order, and what follows shows that just these witnesses serve.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...kernel import Certificate, Json, Node, parse

QUANTIFIERS = ("forall", "forall_where", "exists", "exists_where", "eventually")


class Witness(NamedTuple):
    name: str
    kind: Literal["value", "root", "threshold"]  # it is the term; lies in that interval; is any integer from it on
    term: str
    large: str | None = None  # a variable of the term, which is only known to be large enough

    def fields(self) -> dict[str, str]:
        key = {"value": "value", "root": "in", "threshold": "from"}[self.kind]
        return {"name": self.name, key: self.term, **({"large": self.large} if self.large else {})}


def witnesses(certificate: Certificate) -> list[Witness]:
    """Of a proof, for its `exists` and `eventually`. Of a refutation, for each `forall` that its point leaves open."""
    tree, step = parse(certificate.statement, "statement"), certificate.evidence.get("proof")
    if not isinstance(step, dict) or certificate.fails_at:
        return []
    chain, is_proved = list(_chain(tree)), certificate.verdict == "proved"
    if tree.data == "eventually":
        del chain[:2]
    elif tree.data.startswith("forall"):
        del chain[: len(tree.children[0].children) if is_proved else len(certificate.counterexample or ())]
    found, helpers = [], dict[str, Json]()
    for name, word in chain:
        while step["rule"] in ("root", "large") and "fact" not in step:
            helpers[step.get("from", step["name"])], step = step, _continued(step)
        is_chosen = (word != "forall") == is_proved
        if step["rule"] != ("exhibit" if is_chosen else "fix") or "fact" in step:
            break
        if not is_chosen and word != "threshold" and step["name"] != name:  # later terms would speak of another
            break
        if is_chosen:
            found.append(_witness(name, word, step["value"], helpers))
        if "let" in step or any("let" in helper for helper in helpers.values()):
            return []
        step = _continued(step)
    return found


def _witness(name: str, word: str, text: str, helpers: dict[str, Json]) -> Witness:
    if word != "threshold" and text in helpers and helpers[text]["rule"] == "root":
        return Witness(name, "root", helpers[text]["in"])
    used = {str(node.children[0]) for node in parse(text, "term").find_data("name")}
    large = next((each for each, step in helpers.items() if each in used and step["rule"] == "large"), None)
    return Witness(name, "threshold" if word == "threshold" else "value", text, large)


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
