"""Nested quantifiers: over small domains against brute force, and in linear arithmetic against z3.

Both also test the witnesses that are shown. Brute force follows the manual's three values: true, false and undefined.
"""

from collections.abc import Callable
from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne
from random import Random
from typing import Any

import z3

from exactcheck.api import read_constant
from exactcheck.derived import Witnesses
from exactcheck.kernel import Certificate, InputError

from ..trials import Fault, judged

_RELATIONS = {"<": lt, "<=": le, "==": eq, "!=": ne, ">=": ge, ">": gt}
_NAMES = "xyz"
Values = dict[str, Any]
Meaning = tuple[str, Callable[[Values], Any]]  # a text, and its value as a function of the variables


def trial(rng: Random) -> str:
    return _finite(rng) if rng.random() < 0.5 else _linear(rng)


def _sum(rng: Random, names: str) -> Meaning:
    factors, constant = {name: rng.choice([-2, -1, 0, 1, 1, 2]) for name in names}, rng.randint(-2, 2)
    text = " + ".join([*(f"({c})*{name}" for name, c in factors.items() if c), f"({constant})"])
    return text, lambda at: sum(c * at[name] for name, c in factors.items()) + constant


def _constant_witness(found: Certificate, name: str) -> int | Fraction | None:
    """The value that is shown for the first variable."""
    shown = {each.name: each.term for each in Witnesses(found).found if each.kind == "value"}
    text = (found.counterexample or shown).get(name)
    return value if text and isinstance(value := read_constant(text), int | Fraction) else None


# Brute force. None is undefined.


def _finite_formula(rng: Random, names: str, depth: int) -> Meaning:
    if len(names) < depth and (not names or rng.random() < 0.75):
        return _finite_quantifier(rng, names, depth)
    if rng.random() < 0.35:
        (s, a), (t, b) = _finite_formula(rng, names, len(names)), _finite_formula(rng, names, depth)
        word, decisive, result = rng.choice([("and", False, False), ("or", True, True), ("implies", False, True)])
        return f"({s}) {word} ({t})", lambda at: None if (x := a(at)) is None else result if x is decisive else b(at)
    if rng.random() < 0.15:
        s, a = _finite_formula(rng, names, depth)
        return f"not ({s})", lambda at: None if (x := a(at)) is None else not x
    (s, a), (t, b), relation = _sum(rng, names), _sum(rng, names), rng.choice(list(_RELATIONS))
    if rng.random() < 0.3:
        return f"2/({t}) {relation} {s}", lambda at: _RELATIONS[relation](Fraction(2, b(at)), a(at)) if b(at) else None
    return f"{s} {relation} 0", lambda at: _RELATIONS[relation](a(at), 0)


def _finite_quantifier(rng: Random, names: str, depth: int) -> Meaning:
    name, word, lo = _NAMES[len(names)], rng.choice(["forall", "exists"]), rng.randint(-2, 1)
    end, hi = _sum(rng, names) if names and rng.random() < 0.4 else ("2", lambda _: 2)  # the range may be empty
    has_where = bool(names) and rng.random() < 0.3
    guard, where = _finite_formula(rng, names + name, 0) if has_where else ("", lambda _: True)
    text, body = _finite_formula(rng, names + name, depth)
    decisive = word == "exists"

    def truth(at: Values) -> bool | None:
        members = [at[name]] if name in at else range(lo, hi(at) + 1)  # a value may be given, as a witness
        points = [{**at, name: value} for value in members if value in range(lo, hi(at) + 1)]
        truths = [body(point) if (met := where(point)) else None if met is None else not decisive for point in points]
        return decisive if decisive in truths else None if None in truths else not decisive

    return f"{word} {name} in {lo}..{end}{guard and ' where '}{guard}: {text}", truth


def _finite(rng: Random) -> str:
    statement, truth = _finite_quantifier(rng, "", rng.randint(1, 3))
    if (found := judged(statement)) is None:
        return "finite: unknown"
    witness = _constant_witness(found, "x")
    if any(
        (truth(at) is True) != (found.verdict == "proved") for at in ({}, {} if witness is None else {"x": witness})
    ):
        raise Fault(f"brute force disagrees that this is {found.verdict}: {statement}, at x = {witness}")
    return f"finite: {found.verdict}"


# z3


def _comparison(rng: Random, names: str) -> Meaning:
    (s, a), (t, b), relation = _sum(rng, names), _sum(rng, names), rng.choice([*_RELATIONS, "<", "<=", ">", ">="])
    if rng.random() < 0.3:
        return f"abs({s}) {relation} {t}", lambda at: _RELATIONS[relation](z3.Abs(a(at)), b(at))
    return f"{s} {relation} 0", lambda at: _RELATIONS[relation](a(at), 0)


def _linear(rng: Random) -> str:
    names, is_whole = _NAMES[: rng.randint(2, 3)], rng.random() < 0.3
    at = {name: (z3.Int if is_whole else z3.Real)(name) for name in names}
    (text, first), (other, second) = _comparison(rng, names), _comparison(rng, names)
    word, join = rng.choice([("", None), ("and", z3.And), ("or", z3.Or), ("implies", z3.Implies)])
    text, formula = (f"{text} {word} {other}", join(first(at), second(at))) if join else (text, first(at))
    for name in reversed(names):
        x, word = at[name], rng.choice(["forall", "exists"])
        whole = [("-inf..inf", True), ("1..inf", x >= 1)]
        real = [
            ("reals", True),
            ("(0, inf)", x > 0),
            ("[0, 1]", z3.And(x >= 0, x <= 1)),
            ("(0, 1)", z3.And(x > 0, x < 1)),
        ]
        domain, inside = rng.choice(whole if is_whole else real)
        if is_whole and name != "x" and rng.random() < 0.3:
            start = z3.Int(f"start_{name}")
            text, formula = (
                f"eventually {name}: {text}",
                z3.Exists(start, z3.ForAll(x, z3.Implies(x >= start, formula))),
            )
            continue
        opened = z3.Implies(inside, formula) if word == "forall" else z3.And(inside, formula)
        text, formula = f"{word} {name} in {domain}: {text}", (z3.ForAll if word == "forall" else z3.Exists)(x, opened)
    try:
        found = judged(text)
    except InputError as error:
        raise Fault(f"{error}: {text}") from None
    if found is None:
        return "linear: unknown"
    checks = [formula]
    if (witness := _constant_witness(found, "x")) is not None:
        checks.append(z3.substitute(opened, (at["x"], (z3.IntVal if is_whole else z3.RealVal)(str(witness)))))
    answers = list(map(_truth, checks))
    if (found.verdict != "proved") in answers:
        raise Fault(f"z3 disagrees that this is {found.verdict}: {text}, at x = {witness}")
    return f"linear: {found.verdict}" + ", and z3 has no answer" * (None in answers)


def _truth(closed: Any) -> bool | None:
    solver = z3.Then("qe2", "smt").solver()
    solver.set("rlimit", 2_000_000)
    solver.add(closed)
    answer = solver.check()
    return None if answer == z3.unknown else answer == z3.sat
