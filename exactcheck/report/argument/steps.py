"""The evidence of a certificate in words: an outline, in which each line holds the steps that it folds away."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from ...derived import citations
from ...kernel import EXPANDED_FORMAT, Certificate, Json, Term, limits
from ..document import Inline, Item, Span, counted, joined, listed
from ..numbers import LONGEST
from .facts import point, term
from .outline import Branch, Line, Outline, forked
from .replay import Move, Proofs, all_steps, below, replayed
from .rules import WORDS, words_for

Sources = Mapping[Term, Sequence[Term | str | Move]]  # for each fact: itself, a line's number, or proofs that gave it
_LONGEST_QUOTED, _LONGEST_SHOWN = 56, 72  # characters of a formula
_MOST_SOURCES, _MOST_NESTED = 5, 24
_UNMETERED = 10**15  # each part of the work has a budget of its own


def argument(certificate: Certificate, room: int, whole: bool = False) -> list[Item]:
    """The outline, with at most about `room` steps in the detail of its lines. The rest are counted.

    The proofs that it holds of other entries are told there, and only with `whole` here too.
    """
    if certificate.format == EXPANDED_FORMAT:
        return [_primitive(certificate)]
    with limits.budget(_UNMETERED):
        return _Teller(room).told(certificate, replayed(certificate, whole), whole)


def method(certificates: Sequence[Certificate]) -> str:
    """The size and kind of the evidence, in one sentence."""
    steps = _tally(proof for certificate in certificates for proof in _proofs(certificate.evidence))
    cases = sum(int(certificate.cases or 0) for certificate in certificates)
    return f"Checked by {steps}" + (f", over {counted(cases, 'case')}." if cases else ".")


def _proofs(evidence: Json) -> Iterator[Json]:
    for part in (*evidence.get("lemmas", ()), evidence):
        yield from (*part.get("defined", ()), *(part[key] for key in ("proof", "before") if key in part))


def _tally(proofs: Iterable[Json]) -> str:
    nouns = Counter(words_for(step).noun for step in all_steps(*proofs))
    return "".join(map(str, listed(counted(count, noun) for noun, count in nouns.most_common())))


def _primitive(certificate: Certificate) -> Item:
    """An expanded proof is for a checker to read, so its steps are only counted."""
    rules = Counter(name for name, *_ in certificate.evidence["steps"])
    tally = ", ".join(f"{number:,} {name.replace('_', ' ')}" for name, number in rules.most_common())
    size = counted(rules.total(), "primitive step")
    return Item([f"This is an expanded proof of {size}: {tally}. Its short certificate tells the argument."])


def _assertion(certificate: Certificate) -> str:
    if certificate.fails_at:
        return "Each of those terms is an integer no smaller than its index, at which the claim fails"
    if certificate.verdict == "refuted":
        return "The claim fails" + (" at that point" if certificate.counterexample else "")
    return ("The claim follows from its hypotheses" if certificate.hypotheses else "The claim holds") + (
        " from the threshold on" if certificate.threshold else ""
    )


def _means(move: Move) -> str:
    """How a folded proof goes, in a few words."""
    kinds = [words_for(step) for step in all_steps(move.step)]
    names = dict.fromkeys(step["name"] for step in all_steps(move.step) if step["rule"] == "lemma")
    notable = Counter(words.noun for words in kinds if not words.routine and words is not WORDS["lemma"])
    if parts := [*names, *(counted(count, noun) for noun, count in notable.most_common())]:
        return "".join(map(str, listed(parts, _MOST_SOURCES)))
    means = "".join(map(str, listed(dict.fromkeys(words.means for words in kinds if words.means)))) or "arithmetic"
    cases = sum(not below(step) for step in all_steps(move.step))
    return means + f" in {cases:,} cases" * (cases > 1)


def _sentence(move: Move) -> Inline:
    names = listed((term(text, "definition") for text in move.fields.get("let", ())), most=20)
    each = " The same argument serves whatever this leaves." if "each" in move.step and len(move.moves) == 1 else ""
    return [names and ["Write ", names, ". "], words_for(move.step).say(move.fields), each]


def _aim(move: Move) -> Inline:
    return term(text) if 0 < len(text := move.aim()) <= _LONGEST_SHOWN else ""


def _is_direct(lines: Sequence[Line]) -> bool:
    """Whether these read forwards, with no supposition to contradict."""
    first = lines[0].move
    return "shows" in first.step or first.is_written and first.rule in ("cases", "lemma", "fix", "exhibit", "induction")


def _learnt(sources: Sources, move: Move, label: str, quoted: bool = True) -> Sources:
    """A short fact is quoted, and a long one is called by the number of its line."""
    return {**sources, **{x: [x if quoted and 0 < len(move.text(x)) <= _LONGEST_QUOTED else label] for x in move.fresh}}


def _grounds(move: Move, sources: Sources) -> list[Term | str]:
    """What a proof uses. A fact that is left when other cases are set aside comes from whatever ruled those out."""
    found: list[Term | str | Move] = [move]
    for each in found:
        if isinstance(each, Move):
            found += dict.fromkeys(x for fact in each.used for x in sources.get(fact, ()) if x not in found)
    return [each for each in found if not isinstance(each, Move)]


def _named(move: Move, sources: Sources) -> list[Inline]:
    """Its grounds. A standing supposition that is too long to quote has no number, and goes without saying."""
    grounds = _grounds(move, sources)
    texts = dict.fromkeys(move.text(each) for each in grounds if isinstance(each, Term))
    quoted = [term(f"({text})" if re.search(" (and|or) ", text) else text) for text in texts]
    labels = sorted(
        (each for each in grounds if each and isinstance(each, str)), key=lambda x: [*map(int, x.split("."))]
    )
    numbers = listed(labels, _MOST_SOURCES)
    return [*quoted, *([["steps\xa0" if labels[1:] else "step\xa0", numbers]] if labels else [])]


def _contradiction(move: Move, sources: Sources) -> Inline:
    """As it goes on from "this"."""
    grounds, means = _named(move, sources), f", by {_means(move)}."
    if len(grounds) > 1:
        return [" gives a contradiction between ", listed(grounds, _MOST_SOURCES), means]
    is_own = any(each in move.fresh for each in _grounds(move, sources))
    return [[" contradicts ", grounds] if grounds and not is_own else " is impossible", means]


class _Teller:
    def __init__(self, room: int) -> None:
        self._room = room

    def told(self, certificate: Certificate, proofs: Proofs, whole: bool) -> list[Item]:
        own = [lemma for lemma in proofs.lemmas if not citations.is_citation(lemma[0])]
        outline, items = Outline([move for *_, move in own], proofs.main), list[Item]()
        cited = set(map(citations.citation, citations.cited_entries(certificate)))

        def add(text: Inline, detail: Sequence[Item] = ()) -> None:
            items.append(Item(text, label=str(len(items) + 1), detail=detail))

        for name, statement, move in proofs.lemmas:
            if name in cited or whole and citations.is_citation(name):
                add(["Recall ", Span("strong", name), ": ", term(statement), "."], self._in_full(move) if whole else ())
        for (name, statement, move), lines in zip(own, outline.lemmas, strict=True):
            opening: Inline = ["First, ", Span("strong", name), ": ", term(statement)]
            items.append(self._branch(Branch(opening, move), lines, {}, str(len(items) + 1), aim=False))
        first = outline.main[0]
        if first.is_last and words_for(first.move.step).routine:
            add(f"{_assertion(certificate)}, by {_means(first.move)}.", self._passed(first) + self._folded(first.move))
        else:
            if not _is_direct(outline.main) and not first.is_last:
                is_plain = certificate.verdict != "refuted" and not certificate.threshold
                add("Suppose that the claim fails." if is_plain else f"{_assertion(certificate)}. For suppose not.")
            items += self._chain(outline.main, _learnt({}, proofs.main, ""), "", len(items))
        if proofs.before:
            at = point(certificate.counterexample or {}) if len(certificate.threshold or "") <= LONGEST else ""
            text: Inline = ["At ", at or "the integer before", f" it fails, by {_means(proofs.before)}"]
            add([text, ", so the threshold is the least."], self._folded(proofs.before))
        if certificate.example:
            detail = [item for move in proofs.defined for item in self._in_full(move)]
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
                aside = self._aside(line)
                first, *rest = self._parts(line, sources, above, done + len(items))
                items += [replace(first, detail=[*aside, *first.detail]), *rest]
            else:
                items.append(self._step(line, sources, label))
                if following := forked(line.move)[1]:
                    sources = _learnt(
                        sources, following, label, words_for(line.move.step).routine and not line.move.is_assertion
                    )
        return items

    def _step(self, line: Line, sources: Sources, label: str) -> Item:
        item = Item(_sentence(line.move), label=label, detail=self._aside(line))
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
            text = f"The other {counted(len(cases), 'case')}: {_tally(each.move.step for each in cases)}."
            items.append(Item(text, label=f"{above}{done + len(items) + 1}", detail=self._branches(cases)))
        return items

    def _branch(self, branch: Branch, lines: list[Line], sources: Sources, label: str, aim: bool = True) -> Item:
        move, inner = branch.move, _learnt(sources, branch.move, "")
        if branch.is_case:
            if lines:
                return Item([branch.opening, ":"], self._chain(lines, inner, f"{label}."), label=label)
            return Item([branch.opening, ": this", _contradiction(move, inner)], label=label, detail=self._folded(move))
        shown = _aim(move) if aim and not (lines and _is_direct(lines)) else ""
        opening: Inline = [branch.opening, shown and [": ", shown]]
        if lines:
            text = [opening, "." if _is_direct(lines) else ". For suppose not:"]
            return Item(text, self._chain(lines, inner, f"{label}."), label=label)
        grounds = _named(move, sources) if sources and not words_for(move.step).is_direct else []
        text = [opening, f", by {_means(move)}", grounds and [", from ", listed(grounds, _MOST_SOURCES)], "."]
        return Item(text, label=label, detail=self._folded(move))

    def _ending(self, line: Line, sources: Sources, label: str) -> Item:
        move, words = line.move, words_for(line.move.step)
        if line.is_conclusion:
            grounds = _named(move, sources)
            text: Inline = [
                f"What was to be shown follows, by {_means(move)}",
                grounds and [", from ", listed(grounds, _MOST_SOURCES)],
                ".",
            ]
        elif words.is_direct and len(move.fresh) == 1 and (aim := _aim(move)):
            text = ["Then ", aim, f", by {words.means}."]
        elif words.routine and not words.is_direct or move.moves:
            text = ["This", _contradiction(move, sources)]
        else:
            return Item(_sentence(move), label=label, detail=self._passed(line))
        return Item(text, label=label, detail=[*self._passed(line), *self._folded(move)])

    # The detail: every step, as it comes.

    def _aside(self, line: Line) -> list[Item]:
        """The bookkeeping before a step, and its side conditions."""
        return [*self._passed(line), *self._branches([each for each in forked(line.move)[0] if not each.opening])]

    def _passed(self, line: Line) -> list[Item]:
        items = []
        for step, way_on in pairwise([*line.passed, line.move]):
            others = [branch for branch in forked(step)[0] if branch.move is not way_on]
            if self._room > 0:
                self._room -= 1
                items.append(Item(_sentence(step), self._branches(others)))
            else:
                items.append(Item(f"Here come {_tally([{'rule': step.rule}, *(each.move.step for each in others)])}."))
        return items

    def _folded(self, move: Move) -> list[Item]:
        return [] if words_for(move.step).is_direct else self._in_full(move)

    def _branches(self, branches: Sequence[Branch], depth: int = 0) -> list[Item]:
        items: list[Item] = []
        for place, branch in enumerate(branches):
            if self._room <= 0:
                return [*items, Item(f"The rest takes {_tally(each.move.step for each in branches[place:])}.")]
            steps = self._in_full(branch.move, depth + 1)
            opening = joined(
                [
                    branch.opening or "A side condition holds",
                    _aim(branch.move) if isinstance(branch.opening, str) and not branch.is_case else "",
                ],
                ": ",
            )
            head: Inline = [opening, ":" if branch.is_case else "."]
            items.append(Item([head, " ", steps[0].text], steps[0].below) if len(steps) == 1 else Item(head, steps))
        return items

    def _in_full(self, move: Move | None, depth: int = 0) -> list[Item]:
        items = []
        while move and self._room > 0 and depth < _MOST_NESTED:
            self._room -= 1
            branches, following = forked(move)
            is_bare = move.rule == "combine" and not move.step.get("sum") and any(used := [*map(move.text, move.used)])
            text = (
                ["These cannot all hold: ", joined(map(term, filter(None, used)), "; "), "."]
                if is_bare
                else _sentence(move)
            )
            told = self._branches(branches, depth)
            items += told if move.is_assertion else [Item(text, told)]
            move = following
        return [*items, Item(f"The rest takes {_tally([move.step])}.")] if move else items
