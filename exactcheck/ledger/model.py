"""What a claim file says, and what came of running it. All of it is plain, picklable data."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from ..derived import Given, citations
from ..kernel import Certificate
from .undefined import heading

Kind = Literal["step", "lemma", "proposition", "theorem", "corollary", "definition", "assumed", "cited", "prose"]
Finding = Literal["error", "damage", "sharpness"]
Answer = Literal["proved", "conditional", "refuted", "unknown"]
Sweep = dict[str, str]  # each parameter's value, as a term

RESULTS = ("theorem", "corollary", "proposition", "lemma")  # the kinds of named result, in a report's order
HYPOTHESES = ("assumed", "cited")  # the kinds whose statements are assumed unless they are decided
RECONSTRUCTED = "It rests on a reconstructed definition"  # in a certificate's note
DRAFTED = "It was drafted from LaTeX, and nobody has confirmed the reading"  # likewise
FAILS_AS_READ = "fails as read; a hypothesis may be missing"  # all that the refutation of a drafted claim says


def label(sweep: Sweep) -> str:
    """As in "k=2, base=e"."""
    return ", ".join(f"{name}={value}" for name, value in sweep.items())


@dataclass(frozen=True, kw_only=True)
class Task:
    """One statement to decide, at one value of its sweep. It makes one certificate."""

    statement: str
    definitions: tuple[str, ...] = ()
    sweep: Sweep = field(default_factory=dict)
    lemmas: tuple[str, ...] = ()
    witnesses: tuple[str, ...] = ()
    outline: str = ""
    effort: float = 1
    note: str | None = None
    id: str = ""  # of its entry
    file: str = ""  # the name of its certificate within the set
    expect: Answer = "proved"
    threshold: str | None = None  # the least N expected
    drafted: bool = False  # as its entry is
    latex: str = ""  # from which the statement was read
    is_hypothesis: bool = False  # its entry is cited or assumed, so it may be assumed while it is unknown
    given: tuple[Given, ...] = ()  # by the entries that it uses; see `assembly`
    withheld: tuple[str, ...] = ()  # why each of the others gives nothing

    @property
    def name(self) -> str:
        return f"{self.id} [{label(self.sweep)}]" if self.sweep else self.id


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One [[claim]] table. Only its tasks are checked: the rest is the claim file's own notes."""

    id: str
    kind: Kind
    title: str
    place: str
    note: str
    quote: str  # the paper's own words
    cost: str  # what its fault costs the results
    same_fault_as: str  # the id of the finding of which it is one more instance
    refutes: str  # the id of the named result whose own statement fails, and not just a step of its proof
    corrected: str  # what its statement should say, in words
    key_figure: bool  # it is shown first in the results that use it
    columns: tuple[str, ...]  # the labels of the table that it defines
    covers: tuple[str, ...]
    uses: tuple[str, ...]
    repairs: tuple[str, ...]
    reconstructed: bool
    drafted: bool = False  # read from a paper's source, and not yet confirmed by its owner
    latex: str = ""  # the formula as the paper has it
    unread: str = ""  # why a drafted formula has no statement, and what to supply
    expect: Answer
    finding: Finding | None  # set exactly where a refutation is expected
    tasks: tuple[Task, ...]  # empty for an entry without a statement


@dataclass(frozen=True, kw_only=True)
class Figure:
    """One [[figure]] table: terms in one variable, over an interval or at listed points. It proves nothing."""

    id: str
    title: str
    note: str
    about: tuple[str, ...]  # ids of entries
    definitions: tuple[str, ...]
    variable: str
    interval: tuple[str, ...]  # its two ends, as terms; empty where there are points
    points: tuple[str, ...]
    curves: dict[str, str]  # label to term
    shade: dict[str, str]  # label to formula
    x_label: str
    y_label: str
    log_x: bool
    log_y: bool


@dataclass(frozen=True, kw_only=True)
class ClaimFile:
    name: str  # the file's name, without folder or suffix
    title: str
    source: str
    note: str
    definitions: tuple[str, ...]
    entries: dict[str, Entry]  # by id, in the file's order
    figures: tuple[Figure, ...]
    path: Path = field(default=Path(), compare=False)  # absolute, with no link in it

    @property
    def tasks(self) -> list[Task]:
        return [task for entry in self.entries.values() for task in entry.tasks]


@dataclass(frozen=True)
class Outcome:
    """What became of a task: a certificate that the kernel has accepted, or the reason why there is none."""

    task: Task
    statement: str  # as parsed
    certificate: Certificate | None = None
    reason: str | None = None
    diagnosis: dict[str, Any] | None = None  # of an unknown: see `search.Unknown`
    searched: str | None = None  # of an unknown: a digest of all that the search depended on
    reused: bool = field(default=False, compare=False)  # the evidence was stored, and has been checked again
    cut_short: bool = False  # by a timeout or a crash, so that another run may do better

    @property
    def verdict(self) -> Answer:
        return self.certificate.verdict if self.certificate else "unknown"

    @property
    def heading(self) -> str:
        """The verdict in a reader's word."""
        return heading(self.certificate)

    @property
    def hypotheses(self) -> dict[str, str]:
        """Of a conditional verdict: the statements that it assumes, by the ids of their entries."""
        listed = self.certificate and self.certificate.hypotheses or {}
        return {name[1:-1]: text for name, text in listed.items()}

    @property
    def surprise(self) -> str | None:
        """How this differs from what the task expects, if it does."""
        if self.task.is_hypothesis and self.task.expect == "unknown":
            failure = FAILS_AS_READ if self.task.drafted else f"it is a hypothesis, but it is {self.heading}"
            return failure if self.verdict == "refuted" else None
        if self.verdict != self.task.expect:
            if self.task.drafted and self.verdict == "refuted":
                return FAILS_AS_READ
            return f"expected {self.task.expect}, but it is {self.heading}"
        if self.certificate and self.task.threshold:
            if not self.certificate.least:
                return f"expected the threshold {self.task.threshold}, but none was shown least"
            if self.certificate.threshold != self.task.threshold:
                return f"expected the threshold {self.task.threshold}, but it is {self.certificate.threshold}"
        return None


@dataclass(frozen=True, repr=False)
class Run:
    """A claim file with every task settled. It is true when all came out as expected."""

    file: ClaimFile
    outcomes: dict[str, list[Outcome]]  # for each entry's id, in the order of its tasks

    @property
    def all_outcomes(self) -> list[Outcome]:
        return [outcome for outcomes in self.outcomes.values() for outcome in outcomes]

    @property
    def surprises(self) -> list[Outcome]:
        return [outcome for outcome in self.all_outcomes if outcome.surprise]

    def checked_uses(self, id: str) -> list[str]:
        """Those of the entry's `uses` that its proof cites, at every value of its sweep. The kernel checked these."""
        cited = [citations.cited_entries(each.certificate) if each.certificate else () for each in self.outcomes[id]]
        return [used for used in self.file.entries[id].uses if cited and all(used in ids for ids in cited)]

    def __bool__(self) -> bool:
        return not self.surprises

    def __repr__(self) -> str:
        return f"<Run {self.file.title!r}: {len(self.all_outcomes)} checked, {len(self.surprises)} not as expected>"
