"""The evidence of a certificate as an outline. What does not fit is counted, and never dropped in silence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...kernel import EXPANDED_FORMAT, Certificate, Json
from ..document import Inline, Item, Span, counted, listed
from .facts import point, term
from .rules import WORDS, Words, case_names


class Part(NamedTuple):
    opening: Inline  # what the proof shows, without a full stop; or the case that it treats
    proof: Json
    is_case: bool = False


def outline(certificate: Certificate, room: int) -> list[Item]:
    """In about `room` steps."""
    is_expanded = certificate.format == EXPANDED_FORMAT
    items = [_primitive(certificate)] if is_expanded else _branches(list(_parts(certificate)), room)
    if len(items) == 1 and len(items[0].below) > 1:
        items = [Item(items[0].text), *items[0].below]
    if certificate.example:
        items.append(Item(["The claim is not vacuous: it applies at ", point(certificate.example), "."]))
    return items


def method(certificates: Sequence[Certificate]) -> str:
    """The size and kind of the evidence, in one sentence."""
    steps = _tally([part.proof for certificate in certificates for part in _parts(certificate)])
    cases = sum(int(certificate.cases or 0) for certificate in certificates)
    return f"Checked by {steps}" + (f", over {counted(cases, 'case')}." if cases else ".")


def _primitive(certificate: Certificate) -> Item:
    """An expanded proof is for a checker to read, so its steps are only counted."""
    rules = Counter(name for name, *_ in certificate.evidence["steps"])
    tally = ", ".join(f"{number:,} {name.replace('_', ' ')}" for name, number in rules.most_common())
    size = counted(rules.total(), "primitive step")
    return Item([f"This is an expanded proof of {size}: {tally}. Its short certificate tells the argument."])


def _parts(certificate: Certificate) -> Iterator[Part]:
    evidence = certificate.evidence
    for lemma in evidence.get("lemmas", ()):
        name = Span("code", lemma["name"])
        for proof in lemma.get("defined", ()):
            yield Part(["The conditions of lemma ", name, " are defined"], proof)
        yield Part(["Lemma ", name, " holds: ", term(lemma["statement"])], lemma["proof"])
    for proof in evidence.get("defined", ()):
        yield Part("The claim's conditions are defined", proof)
    yield Part(_assertion(certificate), evidence["proof"])
    if "before" in evidence:
        yield Part("The claim fails just before the threshold", evidence["before"])


def _assertion(certificate: Certificate) -> str:
    if certificate.fails_at:
        return "Each of those terms is an integer no smaller than its index, at which the claim fails"
    if certificate.verdict == "refuted":
        return "The claim fails" + (" at that point" if certificate.counterexample else "")
    return "The claim holds" + (" from the threshold on" if certificate.threshold else "")


def _words(step: Json) -> Words:
    rule = step["rule"]
    return WORDS.get(rule) or Words(f"{rule} step", f"Apply the rule {rule}.")


def _below(step: Json) -> list[Json]:
    return [step["each"]] if "each" in step else step.get("then", [])


def _all_steps(proofs: Sequence[Json]) -> Iterator[Json]:
    pending = list(reversed(proofs))
    while pending:
        yield (step := pending.pop())
        pending += reversed(_below(step))


def _tally(proofs: Sequence[Json]) -> str:
    nouns = Counter(_words(step).noun for step in _all_steps(proofs))
    return "".join(map(str, listed(counted(count, noun) for noun, count in nouns.most_common())))


def _size(proofs: Sequence[Json]) -> int:
    return sum(1 for _ in _all_steps(proofs))


def _chain(step: Json, room: int) -> list[Item]:
    """A step and those that continue its argument, each with its side branches below it."""
    items: list[Item] = []
    while room > 0 or not _below(step):
        sides, following = _forked(step)
        proofs = [side.proof for side in sides]
        share = min(_size(proofs), max(room // 2, room - 1 - _size(following))) if following else room - 1
        names = listed((term(text, "definition") for text in step.get("let", ())), most=20)
        each = " The same argument serves whatever this leaves." if "each" in step else ""
        items.append(Item([names and ["Write ", names, ". "], _words(step).say(step), each], _branches(sides, share)))
        if not following:
            return items
        step, room = following[0], room - 1 - share
    return [*items, Item(f"The rest takes {_tally([step])}.")]


def _forked(step: Json) -> tuple[list[Part], list[Json]]:
    """The side branches of a step, and the step that continues its argument, if there is one."""
    words, below = _words(step), _below(step)
    if len(below) <= 1:
        return [], below
    sides, following = (below[:-1], below[-1:]) if words.goes_on else (below, [])
    if words.branches or words.goes_on:
        shown = [*["A side condition holds"] * (len(sides) - len(words.branches)), *words.branches]
        return list(map(Part, shown, sides)), following
    cases = zip(case_names(step, len(sides)), sides, strict=True)
    return [Part(case, proof, is_case=True) for case, proof in cases], following


def _branches(parts: Sequence[Part], room: int) -> list[Item]:
    """The room is shared out from the smallest part to the largest, so that small ones are told in full."""
    told = list(parts) if len(parts) <= max(room, 3) else list(parts[: max(room - 1, 1)])
    sizes = [_size([part.proof]) for part in told]
    shares = [0] * len(told)
    for done, position in enumerate(sorted(range(len(told)), key=sizes.__getitem__)):
        shares[position] = min(sizes[position], max(room, 0) // (len(told) - done))
        room -= shares[position]
    items = [*map(_told, told, shares)]
    if rest := [part.proof for part in parts[len(told) :]]:
        items.append(Item(f"The other {counted(len(rest), 'part')}: {_tally(rest)}."))
    return items


def _told(part: Part, room: int) -> Item:
    if not part.is_case and (means := _words(part.proof).means):
        return Item([part.opening, f", by {means}."])
    opening = [part.opening, ":" if part.is_case else "." if "shows" in part.proof else ". Suppose not."]
    items = _chain(part.proof, room)
    return Item([opening, " ", items[0].text], items[0].below) if len(items) == 1 else Item(opening, items)
