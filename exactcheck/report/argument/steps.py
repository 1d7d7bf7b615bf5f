"""The evidence of a certificate in words: an outline, in which each line holds the steps that it folds away."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from ...derived import citations
from ...kernel import EXPANDED_FORMAT, Certificate, Json, limits
from ..document import Inline, Item, Span, counted, listed
from ..numbers import LONGEST
from .detail import Detail
from .facts import point, term
from .grounds import Sources, contradiction, grounds_of, learnt, steps_behind
from .outline import Branch, Line, Outline, forked, size
from .phrases import MOST_NAMED, aim_of, means_of, sentence, tally
from .replay import Move, Proofs, all_steps, replayed
from .rules import lemma_named, words_for

Entries = Mapping[str, Inline]  # how a page calls each cited entry
_SHORT = 9  # lines. So short a proof may only put entries together, and then the richest of those is told too
_UNMETERED = 10**15  # each part of the work has a budget of its own


def argument(certificate: Certificate, room: int, whole: bool = False, entries: Entries | None = None) -> list[Item]:
    """The outline, with at most about `room` steps in the detail of its lines. The rest are counted.

    The proofs that it holds of other entries are told there, and only with `whole` here too.
    """
    if certificate.format == EXPANDED_FORMAT:
        return [_primitive(certificate)]
    with limits.budget(_UNMETERED):
        return _Teller(room, entries or {}).told(certificate, replayed(certificate, whole), whole)


def method(certificates: Sequence[Certificate]) -> str:
    """The size and kind of the evidence, in one sentence."""
    steps = tally(proof for certificate in certificates for proof in _proofs(certificate.evidence))
    cases = sum(int(certificate.cases or 0) for certificate in certificates)
    return f"Checked by {steps}" + (f", over {counted(cases, 'case')}." if cases else ".")


def _proofs(evidence: Json) -> Iterator[Json]:
    for part in (*evidence.get("lemmas", ()), evidence):
        yield from (*part.get("defined", ()), *(part[key] for key in ("proof", "before") if key in part))


def _primitive(certificate: Certificate) -> Item:
    """An expanded proof is for a checker to read, so its steps are only counted."""
    rules = Counter(name for name, *_ in certificate.evidence["steps"])
    tally = ", ".join(f"{number:,} {name.replace('_', ' ')}" for name, number in rules.most_common())
    total = counted(rules.total(), "primitive step")
    return Item([f"This is an expanded proof of {total}: {tally}. Its short certificate tells the argument."])


def _assertion(certificate: Certificate) -> str:
    if certificate.fails_at:
        return "Each of those terms is an integer no smaller than its index, at which the claim fails"
    if certificate.verdict == "refuted":
        return "The claim fails" + (" at that point" if certificate.counterexample else "")
    holds = "follows from its hypotheses" if certificate.hypotheses else "holds"
    return f"The claim {holds}" + " from the threshold on" * bool(certificate.threshold)


def _is_direct(lines: Sequence[Line]) -> bool:
    """Whether these read forwards, with no supposition to contradict."""
    first = lines[0].move
    return "shows" in first.step or first.is_written and first.rule in ("cases", "lemma", "fix", "exhibit", "induction")


def _ideas(move: Move) -> int:
    return sum(step["rule"] != "lemma" and not words_for(step).routine for step in all_steps(move.step))


class _Teller:
    def __init__(self, room: int, entries: Entries) -> None:
        self._detail, self._entries = Detail(room), entries

    def told(self, certificate: Certificate, proofs: Proofs, whole: bool) -> list[Item]:
        own = [lemma for lemma in proofs.lemmas if not citations.is_citation(lemma[0])]
        outline, items = Outline([move for *_, move in own], proofs.main), list[Item]()
        cited = set(map(citations.citation, citations.cited_entries(certificate)))

        def add(text: Inline, detail: Sequence[Item] = ()) -> None:
            items.append(Item(text, label=str(len(items) + 1), detail=detail))

        recalled = [each for each in proofs.lemmas if each[0] in cited or whole and citations.is_citation(each[0])]
        is_assembly = size(outline.main) + sum(map(size, outline.lemmas)) <= _SHORT and not whole
        heart = max((move for *_, move in recalled), key=_ideas, default=None) if is_assembly else None
        for name, statement, move in recalled:
            recall = Branch(["Recall ", self._entries.get(name) or Span("strong", name), ": ", term(statement)], move)
            if (
                move is heart
                and _ideas(move) > 2 * _ideas(proofs.main) + 2
                and not (lines := Outline([], move).main)[0].is_last
            ):
                items.append(self._branch(recall, lines, {}, str(len(items) + 1), aim=False))
            else:
                add([recall.opening, "."], self._detail.in_full(move) if whole else ())
        for (name, statement, move), lines in zip(own, outline.lemmas, strict=True):
            opening: Inline = ["We need ", lemma_named(name), ": ", term(statement)]
            items.append(self._branch(Branch(opening, move), lines, {}, str(len(items) + 1), aim=False))
        first = outline.main[0]
        if first.is_last and words_for(first.move.step).routine:
            add(
                f"{_assertion(certificate)}, by {means_of(first.move)}.",
                self._detail.passed(first) + self._detail.folded(first.move),
            )
        else:
            if not _is_direct(outline.main) and not first.is_last:
                is_plain = certificate.verdict != "refuted" and not certificate.threshold
                add("Suppose that the claim fails." if is_plain else f"{_assertion(certificate)}. For suppose not.")
            items += self._chain(outline.main, learnt({}, proofs.main, ""), "", len(items))
        if proofs.before:
            at = point(certificate.counterexample or {}) if len(certificate.threshold or "") <= LONGEST else ""
            text: Inline = ["At ", at or "the integer before", f" it fails, by {means_of(proofs.before)}"]
            add([text, ", so the threshold is the least."], self._detail.folded(proofs.before))
        if certificate.example:
            detail = [item for move in proofs.defined for item in self._detail.in_full(move)]
            add(["The claim is defined, and not vacuous: it applies at ", point(certificate.example), "."], detail)
        return items

    def _chain(self, lines: Sequence[Line], sources: Sources, above: str, done: int = 0) -> list[Item]:
        items: list[Item] = []
        for line in lines:
            label = f"{above}{done + len(items) + 1}"
            for step, way_on in pairwise([*line.passed, line.move]):
                others = [move for move in step.moves if move is not way_on and not move.is_undefined_case]
                sources = {**sources, **{x: others for x in way_on.fresh if x not in sources}}
            if line.is_last:
                items.append(self._ending(line, sources, label))
            elif line.is_split:
                aside = self._detail.aside(line)
                first, *rest = self._parts(line, sources, above, done + len(items))
                items += [replace(first, detail=[*aside, *first.detail]), *rest]
            else:
                items.append(self._step(line, sources, label))
                if following := forked(line.move)[1]:
                    sources = learnt(
                        sources, following, label, words_for(line.move.step).routine and not line.move.is_assertion
                    )
        return items

    def _step(self, line: Line, sources: Sources, label: str) -> Item:
        item = Item(sentence(line.move), label=label, detail=self._detail.aside(line))
        if len(line.branches) != 1:
            return replace(item, below=self._parts(line, sources, f"{label}.", 0))
        only = self._branch(*line.branches[0], sources, label, aim=False)
        return Item(
            only.text if line.move.is_assertion else [item.text, " ", only.text],
            only.below,
            label=label,
            detail=[*item.detail, *only.detail],
        )

    def _parts(self, line: Line, sources: Sources, above: str, done: int) -> list[Item]:
        items = [self._branch(*each, sources, f"{above}{place}") for place, each in enumerate(line.branches, done + 1)]
        if cases := [branch for branch in forked(line.move)[0][len(items) :] if branch.is_case]:
            text = f"The other {counted(len(cases), 'case')}: {tally(each.move.step for each in cases)}."
            items.append(Item(text, label=f"{above}{done + len(items) + 1}", detail=self._detail.branches(cases)))
        return items

    def _branch(self, branch: Branch, lines: list[Line], sources: Sources, label: str, aim: bool = True) -> Item:
        move, inner = branch.move, learnt(sources, branch.move, "")
        if branch.is_case:
            if lines:
                return Item([branch.opening, ":"], self._chain(lines, inner, f"{label}."), label=label)
            return Item(
                [branch.opening, ": this", contradiction(move, inner)], label=label, detail=self._detail.folded(move)
            )
        shown = aim_of(move) if aim and not (lines and _is_direct(lines)) else ""
        opening: Inline = [branch.opening, shown and [": ", shown]]
        if lines:
            text = [opening, "." if _is_direct(lines) else ". For suppose not:"]
            return Item(text, self._chain(lines, inner, f"{label}."), label=label)
        grounds = grounds_of(move, sources) if sources and not words_for(move.step).is_direct else []
        text = [opening, f", by {means_of(move)}", grounds and [", from ", listed(grounds, MOST_NAMED)], "."]
        return Item(text, label=label, detail=self._detail.folded(move))

    def _ending(self, line: Line, sources: Sources, label: str) -> Item:
        move, words = line.move, words_for(line.move.step)
        if line.is_conclusion:
            steps = steps_behind(move, sources)
            text: Inline = [
                "What was to be shown follows",
                [" from ", steps] if steps else f", by {means_of(move)}",
                ".",
            ]
        elif words.is_direct and len(move.fresh) == 1 and (aim := aim_of(move)):
            text = ["Then ", aim, f", by {words.means}."]
        elif words.routine and not words.is_direct or move.moves:
            text = ["This", contradiction(move, sources)]
        else:
            return Item(sentence(move), label=label, detail=self._detail.passed(line))
        return Item(text, label=label, detail=[*self._detail.passed(line), *self._detail.folded(move)])
