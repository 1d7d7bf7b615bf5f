"""A certificate's short steps, each with the goal that it meets. The certificate has been verified already."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from ...derived import Driver, Goal, by_role, canonical, citations, definedness_goals, domain_goal, main_goal
from ...derived.justifying import Justifier
from ...kernel import (
    BINDERS,
    COMPARISONS,
    Certificate,
    Claim,
    ExactcheckError,
    Json,
    Statement,
    Term,
    bind,
    body_at,
    compare,
    conjuncts,
    extended,
    flattened,
    floor,
    limits,
    member,
    mul,
    negate,
    number,
    obligations,
    read_term,
)
from .notation import Notation

T = TypeVar("T")
_STEP_WORK, _PROOF_WORK = 400_000, 2_000_000
_KINDS = "number or formula or vector or matrix"
_NOT_TERMS = ("rule", "then", "each", "let", "slack", "law")


def _within(work: int, compute: Callable[[], T], otherwise: T) -> T:
    """What would take too long to work out again is told as the certificate writes it."""
    with suppress(ExactcheckError), limits.budget(work):
        return compute()
    return otherwise


def _cleared(formula: Term) -> Term:
    """A comparison without a numerical denominator."""
    if formula.op not in COMPARISONS:
        return formula
    leads = [side.args[0] for side in formula.args if side.op == "mul" and side.args[0].op == "number"]
    factor = number(max((lead.data.q for lead in leads), default=1))
    return compare(formula.op, *(mul(factor, side) for side in formula.args))


def below(step: Json) -> list[Json]:
    return [step["each"]] if "each" in step else step.get("then", [])


def all_steps(*proofs: Json) -> Iterator[Json]:
    pending = list(reversed(proofs))
    while pending:
        yield (step := pending.pop())
        pending += reversed(below(step))


class Setting:
    """What the steps of one statement's proof share."""

    def __init__(self, statement: Statement, driver: Driver) -> None:
        self.statement, self.driver = statement, driver

    @cached_property
    def notation(self) -> Notation | None:
        return _within(_PROOF_WORK, lambda: Notation(self.statement), None)

    @cached_property
    def gaps(self) -> set[Term]:
        """The ways in which the statement could be undefined."""
        whole = negate(self.statement.body.defined)
        return _within(_STEP_WORK, lambda: set(map(canonical, (whole, *flattened("or", whole)))), set())

    def root(self, goal: Goal, step: Json) -> "Move":
        region = {*domain_goal(self.statement).facts} if goal.variables else set()
        names = {term: term.name for term, _ in goal.variables}
        is_outlined = any(each["rule"] == "keep" for each in all_steps(step))  # that rule opens a gap
        return Move(self, step, goal, [fact for fact in goal.facts if fact not in region], names, is_outlined)


@dataclass(eq=False)
class Move:
    """A step at its goal."""

    setting: Setting
    step: Json
    goal: Goal
    fresh: list[Term]  # the facts that the step above has added, but for the range of a new index
    names: dict[Term, str]  # what the reader knows each variable and each named term as
    is_written: bool = False  # it comes from the writer's outline, and not from the search of a gap

    @property
    def rule(self) -> str:
        return self.step["rule"]

    @property
    def is_assertion(self) -> bool:
        """Whether it is a line of an outline: a formula is shown, and the argument goes on with it."""
        return self.is_written and len(self.step.get("first", ())) == 1 and len(self.moves) == 2

    @cached_property
    def _abbreviates(self) -> bool:
        """Its `let` is kept only above plain arithmetic. Else a line could use a name that was folded away."""
        if "let" not in self.step or self.is_written:
            return False
        return all(step["rule"] in ("cases", "combine", "enclose", "evaluate") for step in all_steps(self.step))

    @cached_property
    def _subgoals(self) -> list[Goal]:
        return _within(_STEP_WORK, lambda: self.setting.driver.apply(self.goal, self.step), [])

    @cached_property
    def moves(self) -> list["Move"]:
        """For its subgoals. One step that serves many is taken at the first."""
        steps = below(self.step)
        goals = self._subgoals if steps else []
        if "each" in self.step and len(goals) <= 3:
            steps *= len(goals) or 1
        return [self._at(goals[place] if place < len(goals) else self.goal, step) for place, step in enumerate(steps)]

    def _at(self, goal: Goal, step: Json) -> "Move":
        named = goal.names[len(self.goal.names) :] if self._abbreviates else ()
        names, old = {**self.names, **{term: name for name, term in named}}, {*self.goal.facts}
        binder = self._read((step if self.rule == "define" else self.step).get("of"), goal)  # it is defined for its use
        for term, _ in goal.variables[len(self.goal.variables) :]:
            taken, notation = {*names.values()}, self.setting.notation
            domain = binder.args[1] if binder and binder.op in BINDERS and binder.args[0].rank == term.rank else None
            if binder and domain and binder.op in ("integral", "integrable") and domain.op != "interval":
                domain = None  # it is a law
            if domain and self.rule != "define":
                old |= {*conjuncts(member(term, domain))}
            if notation and domain and self.rule != "induction" and not self.is_written:
                names[term] = notation.index_for(domain, taken)
            else:
                names[term] = term.name + "_new" * (term.name in taken)
        return Move(
            self.setting,
            step,
            goal,
            [fact for fact in goal.facts if fact not in old],
            names,
            self.is_written and self.rule != "keep",
        )

    @cached_property
    def is_undefined_case(self) -> bool:
        """Whether this is the case in which the statement has no value."""
        return _within(_STEP_WORK, lambda: any(canonical(fact) in self.setting.gaps for fact in self.fresh), False)

    @cached_property
    def used(self) -> list[Term]:
        """The facts of its goal that its proof needs."""
        driver = self.setting.driver
        if any(step["rule"] in ("lemma", "enumerate") for step in all_steps(self.step)):  # these would be checked anew
            return []
        theorem = _within(_PROOF_WORK, lambda: Justifier(driver).theorem(driver.close(self.goal, self.step)), None)
        return [fact for fact in self.goal.facts if theorem and fact in theorem.hypotheses]

    def text(self, term: Term) -> str:
        """Empty where it cannot be written."""
        notation, body = self.setting.notation, self.setting.statement.body
        if term is negate(body.holds):  # that it is defined is bookkeeping
            term = negate(body.term)
        return _within(_STEP_WORK, lambda: notation.text(term, self.names), "") if notation else ""

    def aim(self) -> str:
        """What closes this goal, given the rest: the opposite of the last fact that it was given."""
        if not self.fresh or not (claim := negate(self.fresh[-1])).args:
            return ""
        forms = (claim, _within(_STEP_WORK, lambda: canonical(claim), claim))
        return min((self.text(form) for form in forms if form.args), key=len)

    def _read(self, text: Any, goal: Goal) -> Term | None:
        scope = extended(self.setting.driver.recursions, goal.scope)
        return _within(_STEP_WORK, lambda: read_term(text, scope, _KINDS).term, None) if isinstance(text, str) else None

    @cached_property
    def fields(self) -> Json:
        """The step in the writer's notation. Where `of` is a comprehension, also its `domain` and its `body` there."""
        inner = next((move for move in self.moves if move.goal.variables != self.goal.variables), None)
        reader = inner or (self.moves[0] if self.moves else self)
        if "let" in self.step and not self.moves:  # a split with no condition only reads the names
            naming = {"rule": "cases", "first": [], "let": self.step["let"]}
            reader = self._at(
                _within(_STEP_WORK, lambda: self.setting.driver.apply(self.goal, naming)[0], self.goal), naming
            )
        fields = {key: reader._respelt(value) for key, value in self.step.items() if key not in _NOT_TERMS}
        if self.rule == "lemma":  # these names are the lemma's own
            points = self.step.get("instances", [self.step.get("at", {})])
            fields = {"instances": [{name: reader._respelt(text) for name, text in at.items()} for at in points]}
        lets = self.step["let"] if self._abbreviates else ()
        fields["let"] = [self._definition(reader, text.partition("=")[0].strip(), text) for text in lets]
        return {**self.step, **fields, **self._opened(reader, inner)}

    def _definition(self, reader: "Move", name: str, text: str) -> str:
        term = reader.goal.scope.get(name)
        others = {each: word for each, word in reader.names.items() if each is not term}
        value = term and Move(self.setting, self.step, reader.goal, [], others).text(term)
        return f"{name} = {value}" if value else reader._renamed(text)

    def _opened(self, reader: "Move", inner: "Move | None") -> Json:
        binder, notation = self._read(self.step.get("of"), reader.goal), self.setting.notation
        if not (binder and binder.op in BINDERS and notation):
            return {}
        points = (
            [inner.goal.variables[-1].term] if inner else [self._read(x, self.goal) for x in self.step.get("at", ())]
        )
        body = binder
        for point in points:
            if point is None or body.op not in BINDERS:
                return {}
            body = body_at(body, point if point.rank or body.args[0].sort else floor(point))
        domain = _within(_STEP_WORK, lambda: notation.domain(binder.args[1], self.names), "")
        text, known = reader.text(_cleared(body)), binder in self.goal.facts
        sums = self.rule == "termwise" and _within(_STEP_WORK, lambda: self._compared(binder, notation), list[str]())
        return {"domain": domain, "body": text, "known": known, "sums": sums} if points and domain and text else {}

    def _compared(self, binder: Term, notation: Notation) -> list[str]:
        """The calls in which the sums of the two sides stand, if each has one."""
        bound, domain, comparison = binder.args
        sides = [mul(*x.args[1:]) if x.op == "mul" and x.args[0].op == "number" else x for x in comparison.args]
        holders = [notation.holder(bind("sum", bound, domain, side), self.goal.facts, self.names) for side in sides]
        return holders if all(holders) and len({*holders}) == 2 else []

    def _respelt(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._respelt, value))
        if isinstance(value, dict):
            return {"; ".join(map(self._respelt, key.split(";"))): self._respelt(each) for key, each in value.items()}
        term = self._read(value, self.goal)
        return term and term.op != "list" and self.text(term) or self._renamed(value)

    def _renamed(self, value: Any) -> Any:
        """A text that is not read again keeps its form. Its own indices are marked where they would be mistaken."""
        if isinstance(value, list):
            return list(map(self._renamed, value))
        if isinstance(value, dict):
            return {self._renamed(key): self._renamed(each) for key, each in value.items()}
        if not isinstance(value, str):
            return value
        names = {term.name: word for term, word in self.names.items() if term.op == "var" and term.name != word}
        names |= {name: f"{name}0" for name in re.findall(r"for (\w+) in", value) if name in names.values()}
        return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), value)


@dataclass(frozen=True)
class Proofs:
    """All the proofs in a certificate."""

    lemmas: list[tuple[str, str, Move]]  # each with its name and its statement
    defined: list[Move]  # that the domains and the `where` are defined, in the claim and in its lemmas
    main: Move
    before: Move | None  # that the claim fails just before its threshold


def replayed(certificate: Certificate, whole: bool = True) -> Proofs:
    """Without `whole`, the definedness of other entries' lemmas is left to those entries."""
    claim, evidence = Claim(certificate.statement, certificate.definitions, certificate.sweep), certificate.evidence
    driver, lemmas, defined = Driver(claim.scope), [], list[Move]()
    driver.lemmas |= {name: Statement(text, claim.scope) for name, text in (certificate.hypotheses or {}).items()}
    for lemma in evidence.get("lemmas", ()):
        statement = driver.lemmas[lemma["name"]] = Statement(lemma["statement"], claim.scope)
        setting = Setting(statement, driver)
        lemmas.append((lemma["name"], lemma["statement"], setting.root(main_goal(statement), lemma["proof"])))
        if whole or not citations.is_citation(lemma["name"]):
            defined += map(setting.root, definedness_goals(statement), lemma.get("defined", ()))
    setting, goals = Setting(claim.parsed, driver), by_role(obligations(claim.parsed, certificate)[0])
    defined += map(setting.root, goals.get("defined", ()), evidence.get("defined", ()))
    before = setting.root(goals["before"][0], evidence["before"]) if "before" in goals else None
    return Proofs(lemmas, defined, setting.root(goals["proof"][0], evidence["proof"]), before)
