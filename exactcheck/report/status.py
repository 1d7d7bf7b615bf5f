"""Earned statuses: from the kernel's verdicts, and for a lemma or theorem from all that it rests on."""

from collections.abc import Iterable
from enum import Enum
from functools import cache

from ..ledger.model import RESULTS, Entry, Run
from .scope import reach


class Status(Enum):
    """From the strongest to the weakest. Each has a sign, a tone, its words, and its words for what rests on it."""

    DEFINITION = "≡", "plain", "definition", ""
    SHARP = "∎", "plain", "refuted on purpose", ""
    SHARP_UNDEFINED = "∅", "plain", "undefined on purpose", ""
    ALL = "●", "good", "proved for all sizes", ""
    PROVED = "✓", "good", "proved", ""
    LISTED = "◐", "good", "proved for the listed sizes", "rests on a step proved for listed sizes"
    STEPS = "◇", "partial", "listed steps checked; their assembly is not", ""
    CONDITIONAL = "⊢", "partial", "conditional on hypotheses", "rests on a conditional step"
    MENDED = "▽", "mended", "likely extraction damage; repaired", "rests on repaired extraction damage"
    GUARDED = "◆", "mended", "undefined as printed; repaired", "rests on a repaired step"
    REPAIRED = "▲", "mended", "false as printed; repaired", "rests on a repaired step"
    CITED = "§", "plain", "cited", "rests on a cited result"
    ASSUMED = "□", "plain", "assumed", "rests on an assumption"
    PROSE = "¶", "plain", "prose, unchecked", "rests on unchecked prose"
    DAMAGED = "▼", "mended", "likely extraction damage", "rests on a damaged line"
    UNDEFINED = "⊘", "bad", "undefined as printed", "rests on an undefined step"
    PATCHED = "△", "bad", "false as printed; repair not proved", "rests on a false step whose repair is not proved"
    UNKNOWN = "?", "loud", "unknown", "rests on an undecided step"
    FALSE = "✕", "bad", "false as printed", "rests on a false step"
    UNEXPECTED = "!", "loud", "not as expected", "rests on an unexpected result"

    def __init__(self, sign: str, tone: str, label: str, inherited: str) -> None:
        self.sign, self.tone, self.label, self.inherited = sign, tone, label, inherited or label

    def __lt__(self, other: "Status") -> bool:
        return _RANKS[self] < _RANKS[other]


_RANKS = {status: rank for rank, status in enumerate(Status)}
HOLDING = (Status.ALL, Status.PROVED, Status.LISTED)
UNCHECKED = (Status.ASSUMED, Status.CITED, Status.PROSE)
ON_PURPOSE = (Status.SHARP, Status.SHARP_UNDEFINED)
WITH_REPAIR = (Status.REPAIRED, Status.GUARDED)
_OF_KIND = {"definition": Status.DEFINITION, "assumed": Status.ASSUMED, "cited": Status.CITED, "prose": Status.PROSE}
_OF_REACH = {"all": Status.ALL, "listed": Status.LISTED, "sizeless": Status.PROVED}


class Standing:
    """Where each entry of a run stands."""

    def __init__(self, run: Run) -> None:
        self.run, self.entries = run, run.file.entries
        self.position = {id: position for position, id in enumerate(self.entries)}
        self.repairs: dict[str, list[str]] = {id: [] for id in self.entries}
        for entry in self.entries.values():
            for id in entry.repairs:
                self.repairs[id].append(entry.id)
        self.own, self.rests_on = cache(self._own), cache(self._rests_on)

    @property
    def results(self) -> list[Entry]:
        """Theorems first, and lemmas last."""
        return [entry for kind in RESULTS for entry in self.entries.values() if entry.kind == kind]

    def status(self, id: str) -> Status:
        """A step stands on its own certificate. A lemma or theorem is never stronger than its weakest step."""
        own = self.own(id)
        if self.entries[id].kind not in RESULTS or own not in (*HOLDING, Status.STEPS):
            return own
        weakest = max(map(self.own, self.rests_on(id)), default=own)
        return own if weakest is Status.PROVED else max(own, weakest)  # a step without a size limits no size

    def label(self, id: str) -> str:
        status = self.status(id)
        return status.label if status is self.own(id) else status.inherited

    def having(self, *statuses: Status, among: Iterable[str] | None = None) -> list[str]:
        return [id for id in (self.entries if among is None else among) if self.own(id) in statuses]

    def is_refuted(self, id: str) -> bool:
        return any(outcome.verdict == "refuted" for outcome in self.run.outcomes[id])

    def is_undefined(self, id: str) -> bool:
        """Whether it is refuted by undefined terms alone, and so is not shown false."""
        headings = {outcome.heading for outcome in self.run.outcomes[id]}
        return "undefined" in headings and "refuted" not in headings

    def own_steps(self, id: str) -> list[str]:
        """What a result rests on, short of what lies under other results."""
        return self._rests_on(id, stops=RESULTS)

    def _rests_on(self, id: str, stops: tuple[str, ...] = ()) -> list[str]:
        """All that the entry uses, directly or not, and the repairs of those; in the file's order."""
        found, pending = set(), list(self.entries[id].uses)
        while pending:
            if (used := pending.pop()) not in found and self.entries[used].kind not in stops:
                found.add(used)
                pending += [*self.entries[used].uses, *self.repairs[used]]
        return sorted(found - {id}, key=self.position.__getitem__)

    def _own(self, id: str) -> Status:
        """By the entry's own certificates, or else by its kind."""
        entry, outcomes = self.entries[id], self.run.outcomes[id]
        if not outcomes:
            has_steps = any(self.entries[used].tasks for used in self.rests_on(id))
            return _OF_KIND.get(entry.kind, Status.STEPS if has_steps else Status.PROSE)
        if any(outcome.surprise and outcome.certificate for outcome in outcomes):
            return Status.UNEXPECTED
        if not all(outcome.certificate for outcome in outcomes):
            return _OF_KIND.get(entry.kind, Status.UNKNOWN)
        if any(outcome.hypotheses for outcome in outcomes):
            return Status.CONDITIONAL
        return self._of_refuted(entry) if entry.finding else _OF_REACH[reach(entry.tasks[0])]

    def _of_refuted(self, entry: Entry) -> Status:
        repairs = self.repairs[entry.id]
        repaired = repairs and all(map(self._is_proved, repairs))
        if entry.finding == "sharpness":
            return Status.SHARP_UNDEFINED if self.is_undefined(entry.id) else Status.SHARP
        if entry.finding == "damage":
            return Status.MENDED if repaired else Status.DAMAGED
        if self.is_undefined(entry.id):
            return Status.GUARDED if repaired else Status.UNDEFINED
        return Status.REPAIRED if repaired else Status.PATCHED if repairs else Status.FALSE

    def _is_proved(self, id: str) -> bool:
        return {outcome.verdict for outcome in self.run.outcomes[id]} == {"proved"}
