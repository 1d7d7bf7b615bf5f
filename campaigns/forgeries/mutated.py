"""Mutants of honest certificates."""

import json
from contextlib import suppress
from random import Random

from exactcheck.kernel import Claim, InputError, Json, LimitExceeded

from ..mutations import altered, damage, garbled
from ..trials import Fault, judged
from ..twins import DEFINITIONS, TWINS, Twins
from .originals import accepted, genuine, rejection


def trial(rng: Random) -> str:
    twins = rng.choice(TWINS)
    kind = rng.choices(list(_FORGERS), weights=[8, 2, 3, 3, 2, 1])[0]
    return f"{kind}: {_FORGERS[kind](rng, twins)}"


def _original(twins: Twins, statement: str | None = None) -> Json:
    return json.loads(genuine(statement) if statement else genuine(twins.true, twins.hints))


def _must_fail(rng: Random, forgery: Json, statement: str) -> str:
    """Give the forgery a statement of which its verdict is false, and tamper with the evidence to make it fit."""
    forgery["statement"] = Claim(statement, DEFINITIONS).statement
    for _ in range(rng.choice([0, 1, 1, 1, 2, 3])):
        part = rng.choice(
            [forgery["evidence"]] * 3 + [forgery.get(name, {}) for name in ("counterexample", "fails_at")]
        )
        damage(rng, part or forgery["evidence"], _original(rng.choice(TWINS)))
    if not rejection(forgery):
        raise Fault(f"accepted: {json.dumps(forgery)}")
    return "rejected"


def _false_statement(rng: Random, twins: Twins) -> str:
    forgery = _original(twins)
    if forgery.get("threshold", "1") != "1" and rng.random() < 0.5:
        forgery["threshold"] = str(max(1, int(forgery["threshold"]) - rng.choice([1, 1, 2, 10])))
        forgery["evidence"].pop("before")
        forgery.pop("counterexample")
        return _must_fail(rng, forgery, twins.true)
    if rng.random() < 0.1:
        forgery["evidence"] = _original(rng.choice(TWINS))["evidence"]
    return _must_fail(rng, forgery, rng.choice(twins.false))


def _false_refutation(rng: Random, twins: Twins) -> str:
    return _must_fail(rng, _original(twins, rng.choice(twins.false)), twins.true)


def _changed_evidence(rng: Random, twins: Twins) -> str:
    """The statement is still true, so this only looks for crashes."""
    forgery = _original(twins)
    damage(rng, forgery["evidence"], _original(rng.choice(TWINS)))
    return "accepted, and true" if accepted(forgery) else "rejected"


def _changed_statement(rng: Random, twins: Twins) -> str:
    """Moved into a definition or not. If the kernel accepts it, a fresh search must not find the opposite."""
    forgery = _original(twins, rng.choice([None, *twins.false]))
    prefix, colon, body = altered(rng, forgery["statement"]).rpartition(":")
    try:
        claim = Claim(prefix + colon + body, DEFINITIONS)
    except (InputError, LimitExceeded):
        return "rejected" if not accepted({**forgery, "statement": prefix + colon + body}) else _fault(forgery)
    if claim.parsed.names and rng.random() < 0.3:
        with suppress(InputError):  # the last colon may be that of an inner quantifier
            call = f"body({', '.join(claim.parsed.names)})"
            claim = Claim(f"{prefix}: {call}", [*DEFINITIONS, f"{call} = {body}"])
    forgery |= {"statement": claim.statement, "definitions": claim.definitions}
    if rejection(forgery):
        return "rejected"
    fresh = judged(claim.statement, claim.definitions)
    lower = fresh and fresh.least and "threshold" in forgery and int(forgery["threshold"]) < int(fresh.threshold or 0)
    return _fault(forgery) if lower or (fresh and fresh.verdict != forgery["verdict"]) else "accepted, and true"


def _changed_display(rng: Random, twins: Twins) -> str:
    """The verdict, or a figure shown to the reader. A point may change into another that serves as well."""
    original = _original(twins, rng.choice([None, *twins.false]))
    name = rng.choice([name for name in original if name not in ("statement", "evidence")])
    shown = json.loads(json.dumps({name: original[name]}))
    damage(rng, shown, {"verdict": "proved", "other": "refuted"})
    forgery = {**{key: value for key, value in original.items() if key != name}, **shown}
    if not accepted(forgery):
        return "rejected"
    harmless = forgery == original or name in ("example", "counterexample", "fails_at")
    return "accepted, and true" if harmless else _fault(forgery)


def _damaged_file(rng: Random, twins: Twins) -> str:
    text = genuine(twins.true, twins.hints).rstrip()
    if rng.random() < 0.5:
        return _fault(text) if accepted(text[: rng.randrange(len(text))]) else "rejected"
    found = accepted(garbled(rng, text))
    fresh = found and judged(found.statement, found.definitions)
    return (
        "rejected" if not found else _fault(found) if fresh and fresh.verdict != found.verdict else "accepted, and true"
    )


def _fault(forgery: object) -> str:
    raise Fault(f"accepted: {forgery}")


_FORGERS = {
    "proof of a false statement": _false_statement,
    "refutation of a true statement": _false_refutation,
    "changed evidence": _changed_evidence,
    "changed statement": _changed_statement,
    "changed verdict or figure": _changed_display,
    "damaged file": _damaged_file,
}
