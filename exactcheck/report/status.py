"""Earned statuses: an entry's own, from the kernel's verdicts, and apart from it what the entry rests on."""

from collections.abc import Iterable
from enum import Enum
from functools import cache

from ..ledger.model import FAILS_AS_READ, RESULTS, Entry, Run
from .scope import reach


class Status(Enum):
    """From the strongest to the weakest. Each has a sign, a tone, its words, and a noun for what has it."""

    DEFINITION = "≡", "plain", "definition", ""
    SHARP = "∎", "plain", "refuted on purpose", ""
    SHARP_UNDEFINED = "∅", "plain", "undefined on purpose", ""
    ALL = "●", "good", "proved for all sizes", ""
    LARGE = "◕", "good", "proved for all large sizes", ""
    PROVED = "✓", "good", "proved", ""
    LISTED = "◐", "good", "proved for the listed sizes", "step{} for listed sizes only"
    STEPS = "◇", "plain", "not checked as a whole", "result{} not checked as a whole"
    CONDITIONAL = "◑", "partial", "conditional on hypotheses", "conditional result{}"
    MENDED = "▽", "mended", "likely extraction damage; repaired", "repaired fault{} of extraction"
    GUARDED = "◆", "mended", "undefined as printed; repaired", "repaired undefined term{}"
    REPAIRED = "▲", "mended", "false as printed; repaired", "repaired error{}"
    CORRECTED = "◭", "mended", "false as printed; proved as corrected", "corrected result{}"
    CITED = "§", "plain", "cited", "cited result{}"
    ASSUMED = "□", "plain", "assumed", "assumption{}"
    PROSE = "¶", "plain", "prose, unchecked", "argument{} in prose"
    UNREAD = "…", "plain", "not read", "unread formula{}"
    DAMAGED = "▼", "mended", "likely extraction damage", "damaged line{}"
    UNDEFINED = "⊘", "bad", "undefined as printed", "undefined step{}"
    PATCHED = "△", "bad", "false as printed; repair not proved", "error{} with no proved repair"
    UNKNOWN = "?", "open", "unknown", "open step{}"
    AS_READ = "≠", "open", FAILS_AS_READ, "drafted step{} failing as read"
    REFUTED = "✗", "bad", "refuted as stated", "refuted statement{}"
    FALSE = "✕", "bad", "false as printed", "false statement{}"
    UNEXPECTED = "!", "loud", "not as expected", "unexpected result{}"

    def __init__(self, sign: str, tone: str, label: str, noun: str) -> None:
        self.sign, self.tone, self.label, self._noun = sign, tone, label, noun

    def __lt__(self, other: "Status") -> bool:
        return _RANKS[self] < _RANKS[other]

    def counted(self, count: int) -> str:
        return f"{count:,} {self._noun.format('s' * (count != 1))}"


_RANKS = {status: rank for rank, status in enumerate(Status)}
HOLDING = (Status.ALL, Status.LARGE, Status.PROVED, Status.LISTED)
UNCHECKED = (Status.STEPS, Status.ASSUMED, Status.CITED, Status.PROSE, Status.UNREAD)
ON_PURPOSE = (Status.SHARP, Status.SHARP_UNDEFINED)
WITH_REPAIR = (Status.REPAIRED, Status.GUARDED)
_OF_KIND = {"definition": Status.DEFINITION, "assumed": Status.ASSUMED, "cited": Status.CITED, "prose": Status.PROSE}
_OF_REACH = {"all": Status.ALL, "large": Status.LARGE, "listed": Status.LISTED, "sizeless": Status.PROVED}


class Standing:
    """Where each entry of a run stands."""

    def __init__(self, run: Run) -> None:
        self.run, self.entries = run, run.file.entries
        self.position = {id: position for position, id in enumerate(self.entries)}
        self.repairs: dict[str, list[str]] = {id: [] for id in self.entries}
        self.refutations: dict[str, list[str]] = {id: [] for id in self.entries}  # of a result's printed statement
        for entry in self.entries.values():
            for id in entry.repairs:
                self.repairs[id].append(entry.id)
            if entry.refutes and self.is_refuted(entry.id):
                self.refutations[entry.refutes].append(entry.id)
        self.own, self.rests_on = cache(self._own), cache(self._rests_on)

    @property
    def results(self) -> list[Entry]:
        """Theorems first, and lemmas last."""
        return [entry for kind in RESULTS for entry in self.entries.values() if entry.kind == kind]

    def inherited(self, id: str) -> dict[Status, list[str]]:
        """What a result rests on that falls short of a proof, the weakest first. Its own status says nothing of it."""
        heads = dict.fromkeys(map(self._head, self.rests_on(id)))  # a fault counts once
        under = [step for step in heads if self.entries[step].refutes not in (id, *heads)]
        least = Status.LISTED if self.own(id) in (Status.ALL, Status.LARGE) else Status.STEPS
        return {each: ids for each in reversed(Status) if not each < least and (ids := self.having(each, among=under))}

    def _head(self, id: str) -> str:
        head = self.entries[id].same_fault_as
        return head if head and self.own(head) is self.own(id) else id

    def is_plainly_proved(self, id: str) -> bool:
        """Proved, and resting on nothing that is unchecked or stays false."""
        harmless = (Status.LISTED, Status.MENDED, *WITH_REPAIR)
        return self.own(id) in HOLDING and all(status in harmless for status in self.inherited(id))

    def hypotheses(self, id: str) -> list[str]:
        return list(dict.fromkeys(name for outcome in self.run.outcomes[id] for name in outcome.hypotheses))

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
        if self.is_refuted(id) and not entry.finding:
            found = Status.UNDEFINED if self.is_undefined(id) else Status.REFUTED
            return Status.AS_READ if entry.drafted else found
        if any(outcome.surprise and outcome.certificate for outcome in outcomes):
            return Status.UNEXPECTED
        if refutations := self.refutations[id]:
            if all(map(self.is_undefined, refutations)):
                return Status.GUARDED if self._is_proved(id) else Status.UNDEFINED
            return Status.CORRECTED if self._is_proved(id) else Status.FALSE
        if not outcomes:
            has_steps = any(self.entries[used].tasks for used in self.rests_on(id))
            return (
                Status.UNREAD if entry.unread else _OF_KIND.get(entry.kind, Status.STEPS if has_steps else Status.PROSE)
            )
        if not all(outcome.certificate for outcome in outcomes):
            return _OF_KIND.get(entry.kind, Status.UNKNOWN)
        if self.hypotheses(id):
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
