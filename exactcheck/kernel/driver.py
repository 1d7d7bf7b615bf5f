"""The driver. It applies rules, and pairs the subgoals that they leave with the evidence for them, exactly.

A step is {"rule": NAME, ...its own fields...}, with "then": one step for each subgoal, or "each": one step for all.
With "let": ["name = term", ...] it first names terms, for itself and the steps below it.
"""

import json
from dataclasses import replace
from typing import Any

from . import limits
from .certificate import Json, are_texts
from .errors import InputError, Rejected, require
from .goals.facts import FACTS, classical_fact
from .goals.goal import Goal
from .goals.statement import Statement
from .goals.step import Step
from .language.elaborate import Elaborator
from .language.names import Scope, new_name
from .language.syntax import parse
from .rules import rule_named

Results = dict[tuple[Goal, str], tuple[list[Goal], int]]


class Driver:
    def __init__(self, earlier: "Driver | None" = None) -> None:
        """Rules are pure, so what they gave in an `earlier` driver need not be worked out again."""
        self._results: Results = earlier._results if earlier else {}
        self.lemmas: dict[str, Statement] = {}
        self.facts_used: set[str] = set()
        self.cases = 0

    def apply(self, goal: Goal, step: Json) -> list[Goal]:
        """The subgoals that one step leaves, whatever stands below it."""
        require(isinstance(step, dict) and isinstance(step.get("rule"), str), "a step must name its rule")
        fields = {key: value for key, value in step.items() if key not in ("then", "each")}
        key = goal, json.dumps(fields)
        limits.spend(20 + len(key[1]) + len(goal.facts) // 32 + len(goal.names) // 8)
        if key not in self._results or step["rule"] == "lemma":  # only this rule depends on more than its step
            try:
                self._results[key] = self._run(goal, fields)
            except (Rejected, InputError) as error:
                raise Rejected(f"rule {step['rule']}: {error}") from None
        subgoals, cases = self._results[key]
        self.cases += cases
        return list(subgoals)

    def _run(self, goal: Goal, fields: Json) -> tuple[list[Goal], int]:
        rule, lets = rule_named(fields.pop("rule")), fields.pop("let", [])
        require(are_texts(lets, list), "`let` is a list of texts")
        goal = _naming(goal, lets)
        step = Step(fields, goal, self._lemma)
        subgoals = rule(goal, step)
        require(not step.unread, f"unknown fields {list(step.unread)}")
        return subgoals, step.cases

    def _lemma(self, name: str) -> Statement:
        if name in self.lemmas:
            return self.lemmas[name]
        require(name in FACTS, f"{name!r} is neither an earlier lemma nor a classical fact")
        self.facts_used.add(name)
        return classical_fact(name)

    def close(self, goal: Goal, proof: Any) -> None:
        """Return only if the proof closes the goal."""
        pending = [(goal, proof)]
        while pending:
            goal, step = pending.pop()
            subgoals = self.apply(goal, step)
            require(not ("then" in step and "each" in step), "a step has `then` or `each`, not both")
            require(subgoals or not {"then", "each"} & step.keys(), f"rule {step['rule']} leaves nothing to show")
            children = [step["each"]] * len(subgoals) if "each" in step else step.get("then", [])
            pending.extend(reversed(_paired(subgoals, children, f"rule {step['rule']}")))

    def establish(self, statement: Statement, defined: Any, proof: Any) -> None:
        """Return only if the evidence shows that a closed or `forall` statement holds."""
        for goal, step in _paired(statement.definedness_goals(), defined, "definedness of the domains and the where"):
            self.close(goal, step)
        self.close(statement.goal(), proof)

    def add_lemma(self, entry: Any, definitions: Scope) -> None:
        """Check a lemma, and let later steps use it."""
        require(
            isinstance(entry, dict) and entry.keys() - {"defined"} == {"name", "statement", "proof"},
            "a lemma has a name, a statement and a proof",
        )
        name, text = entry["name"], entry["statement"]
        require(isinstance(name, str) and isinstance(text, str), "a lemma's name and statement are texts")
        require(name not in self.lemmas and name not in FACTS, f"the name {name!r} is taken")
        statement = Statement(text, definitions)
        require(statement.kind != "eventually", "a lemma is a closed formula or a forall")
        self.establish(statement, entry.get("defined", []), entry["proof"])
        self.lemmas[name] = statement


def _paired(goals: list[Goal], steps: Any, what: str) -> list[tuple[Goal, Any]]:
    require(isinstance(steps, list) and len(steps) == len(goals), f"{what} needs a list of {len(goals)} proofs")
    return list(zip(goals, steps, strict=True))


def _naming(goal: Goal, texts: list[str]) -> Goal:
    names, scope = list(goal.names), goal.scope
    for text in texts:
        tree = parse(text, "definition")
        require(tree.data == "definition", "`let` names a term, and takes no parameters")
        name = new_name(tree.children[0], scope)
        scope[name] = Elaborator().value(tree.children[1], scope).term
        names.append((name, scope[name]))
    return replace(goal, names=tuple(names))
