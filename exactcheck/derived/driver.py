"""The driver. It applies rules, and pairs the subgoals that they leave with the evidence for them, exactly.

A step is {"rule": NAME, ...its own fields...}, with "then": one step for each subgoal, or "each": one step for all.
With "let": ["name = term", ...] it first names terms, for itself and the steps below it.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ..kernel import (
    Definition,
    Elaborator,
    InputError,
    Json,
    Rejected,
    Scope,
    Statement,
    Term,
    Theorem,
    are_texts,
    limits,
    new_name,
    parse,
    require,
)
from . import library
from .goal import Goal, definedness_goals, main_goal
from .rules import rule_named
from .step import Step


@dataclass
class Plan:
    """A step that its rule has accepted, with the plans for its subgoals."""

    rule: str
    step: Step
    below: list["Plan"] = field(default_factory=list)


class Driver:
    def __init__(self, definitions: Scope | None = None) -> None:
        """Of the definitions, a step may name only the recursive ones, which cannot be written out."""
        self.recursions = {
            name: x for name, x in (definitions or {}).items() if isinstance(x, Definition) and x.is_recursive
        }
        self.lemmas: dict[str, Statement] = {}
        self.plans: dict[Statement, list[Plan]] = {}  # for the goals of each lemma that `add_lemma` has checked
        self.theorems: dict[Statement, list[Theorem]] = {}  # that close the goals of each lemma, once it is justified
        self.assumed: set[Term] = set()  # what the hypotheses say
        self.cited: set[str] = set()  # from the library
        self.rules: set[str] = set()  # that have been applied
        self.cases = 0
        self.shown: dict[Term, Term] = {}  # by the steps of the proofs that it has closed
        self._results: dict[tuple[Goal, str], tuple[list[Goal], Step]] = {}

    def apply(self, goal: Goal, step: Json) -> list[Goal]:
        """The subgoals that one step leaves, whatever stands below it."""
        return list(self._applied(goal, step)[0])

    def _applied(self, goal: Goal, step: Json) -> tuple[list[Goal], Step]:
        require(isinstance(step, dict) and isinstance(step.get("rule"), str), "a step must name its rule")
        fields = {key: value for key, value in step.items() if key not in ("then", "each")}
        self.rules.add(step["rule"])
        key = goal, json.dumps(fields)
        limits.spend(20 + len(key[1]) + len(goal.facts) // 32 + len(goal.names) // 8)
        if key not in self._results or step["rule"] == "lemma":  # only this rule depends on more than its step
            try:
                self._results[key] = self._run(goal, fields)
            except (Rejected, InputError) as error:
                raise Rejected(f"rule {step['rule']}: {error}") from None
        self.cases += self._results[key][1].cases
        return self._results[key]

    def _run(self, goal: Goal, fields: Json) -> tuple[list[Goal], Step]:
        rule, lets = rule_named(fields.pop("rule")), fields.pop("let", [])
        require(are_texts(lets, list), "`let` is a list of texts")
        goal = _naming(goal, lets, self.recursions)
        step = Step(fields, goal, self._lemma, self.recursions)
        subgoals = rule(goal, step)
        require(not step.unread, f"unknown fields {list(step.unread)}")
        return subgoals, step

    def _lemma(self, name: str) -> Statement:
        if name not in self.lemmas:
            self.cited.add(name)
        return self.lemmas.get(name) or library.statement(name)

    def citable_lemma(self, name: str) -> Statement | None:
        with suppress(Rejected):
            return self._lemma(name)
        return None

    def close(self, goal: Goal, proof: Any) -> Plan:
        """Return only if every rule accepts its step, and no subgoal is left."""
        top: list[Plan] = []
        pending = [(goal, proof, top)]
        while pending:
            goal, step, siblings = pending.pop()
            subgoals, accepted = self._applied(goal, step)
            require(not ("then" in step and "each" in step), "a step has `then` or `each`, not both")
            require(subgoals or not {"then", "each"} & step.keys(), f"rule {step['rule']} leaves nothing to show")
            children = [step["each"]] * len(subgoals) if "each" in step else step.get("then", [])
            self.shown |= accepted.shown
            siblings.append(plan := Plan(step["rule"], accepted))
            pairs = paired(subgoals, children, f"rule {step['rule']}")
            pending.extend((subgoal, child, plan.below) for subgoal, child in reversed(pairs))
        return top[0]

    def establish(self, statement: Statement, defined: Any, proof: Any) -> list[Plan]:
        """Return only if the evidence closes the goals of a closed or `forall` statement."""
        pairs = paired(definedness_goals(statement), defined, "definedness of the domains and the where")
        return [self.close(*pair) for pair in (*pairs, (main_goal(statement), proof))]

    def add_lemma(self, entry: Any, definitions: Scope) -> None:
        """Check a lemma, and let later steps use it."""
        statement = self.read_lemma(entry, definitions)
        self.plans[statement] = self.establish(statement, entry.get("defined", []), entry["proof"])
        self.lemmas[entry["name"]] = statement

    def read_lemma(self, entry: Any, definitions: Scope) -> Statement:
        require(
            isinstance(entry, dict) and entry.keys() - {"defined"} == {"name", "statement", "proof"},
            "a lemma has a name, a statement and a proof",
        )
        name, text = entry["name"], entry["statement"]
        require(isinstance(name, str) and isinstance(text, str), "a lemma's name and statement are texts")
        require(name not in self.lemmas and name not in self.cited, f"the name {name!r} is taken")
        statement = Statement(text, definitions)
        require(statement.kind != "eventually", "a lemma is a closed formula or a forall")
        return statement


def paired(goals: list[Goal], steps: Any, what: str) -> list[tuple[Goal, Any]]:
    require(isinstance(steps, list) and len(steps) == len(goals), f"{what} needs a list of {len(goals)} proofs")
    return list(zip(goals, steps, strict=True))


def _naming(goal: Goal, texts: list[str], recursions: Scope) -> Goal:
    names, scope = list(goal.names), {**recursions, **goal.scope}
    for text in texts:
        tree = parse(text, "definition")
        require(tree.data == "definition", "`let` names a term, and takes no parameters")
        name = new_name(tree.children[0], scope)
        scope[name] = term = Elaborator().value(tree.children[1], scope).term
        names.append((name, term))
    return replace(goal, names=tuple(names)) if texts else goal
