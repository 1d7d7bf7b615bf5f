"""A few seeds of each campaign. A fault raises; the floors show that the trials reach what they are meant to."""

import json
import sys
from dataclasses import replace
from importlib import import_module

import pytest
from support import verdict

from campaigns import fuzz
from campaigns.forgeries import expanded, mutated, sequents, written
from campaigns.forgeries.originals import genuine
from campaigns.trials import Fault, run
from campaigns.twins import DEFINITIONS, TWINS
from campaigns.verdicts import closed, finite, probability, quantifiers
from exactcheck import kernel
from exactcheck.derived.rules import RULES
from exactcheck.kernel import verdict as verdicts
from exactcheck.kernel.numeric import primitives
from exactcheck.kernel.rules import binders

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's forks and resource limits")


@pytest.mark.parametrize("family", [finite, closed])
def test_verdicts_agree_with_the_reference(family):
    outcomes = run(family.trial, range(200))
    assert outcomes["proved"] > 40 and outcomes["refuted"] > 40 and outcomes["unknown"] < 5


def test_nested_claims_agree_with_brute_force_and_z3():
    outcomes = run(quantifiers.trial, range(40))
    assert all(outcomes[f"{kind}: {word}"] > 3 for kind in ("finite", "linear") for word in ("proved", "refuted"))


def test_expectations_agree_with_enumeration():
    outcomes = run(probability.trial, range(12))
    assert outcomes["proved"] > 2 and outcomes["refuted"] > 2


def test_no_forgery_is_accepted():
    outcomes = run(mutated.trial, range(300))
    assert outcomes["proof of a false statement: rejected"] > 100


def test_the_forgeries_start_from_certificates_of_every_rule():
    texts = "".join(json.dumps(json.loads(genuine(twins.true, twins.hints))) for twins in TWINS)
    assert {rule for rule in RULES if f'"rule": "{rule}"' not in texts} == set()


@pytest.mark.parametrize("twins", TWINS, ids=lambda twins: twins.true[:60])
def test_twins_get_opposite_verdicts(twins):
    assert json.loads(genuine(twins.true, twins.hints))["verdict"] == "proved"
    assert {verdict(statement, DEFINITIONS) for statement in twins.false} == {"refuted"}


def test_no_forged_expanded_proof_is_accepted():
    outcomes = run(expanded.trial, range(90))
    assert outcomes["wrong verdict: rejected at its goals"] > 10 and outcomes["wrong verdict: rejected on the way"] > 10


@linux_only
def test_broken_derived_rules_get_nothing_accepted():
    from campaigns import sabotage

    outcomes = run(sabotage.trial, range(40))
    assert sum(count for outcome, count in outcomes.items() if "past the planning" in outcome) > 5


@linux_only
@pytest.mark.parametrize("name", ["sabotage", "forgeries.expanded"])
def test_a_kernel_that_ignores_its_goals_is_exposed(name, monkeypatch):
    monkeypatch.setattr(verdicts, "closing", lambda goals, theorems: frozenset())
    with pytest.raises(Fault, match=r"^accepted"):
        run(import_module(f"campaigns.{name}").trial, range(25))


def test_no_written_split_is_accepted():
    assert run(written.trial, range(60))["rejected, with its first case closed"] > 15


def test_written_splits_expose_a_ball_that_is_no_enclosure(monkeypatch):
    careless = replace(primitives.PRIMITIVES["cos"], ball=lambda x: kernel.arb(x).mid().cos())
    monkeypatch.setitem(primitives.PRIMITIVES, "cos", careless)
    with pytest.raises(Fault, match="accepted"):
        run(written.trial, range(500))


def test_random_theorems_hold_at_their_samples():
    outcomes = run(sequents.trial, range(40))
    tried = {outcome.split(": ")[1] for outcome in outcomes if outcome.startswith("true at the samples")}
    assert tried == kernel.RULES.keys() - sequents.UNSAMPLED


def test_random_theorems_expose_a_rule_without_its_condition(monkeypatch):
    monkeypatch.setattr(binders, "implies", lambda premise, conclusion: conclusion)
    with pytest.raises(Fault, match="which is false at"):
        run(sequents.trial, range(40))


def test_garbled_claims_are_read_or_turned_down():
    outcomes = run(fuzz.trial, range(500))
    assert outcomes["read"] > 50 and outcomes["turned down"] > 50


@linux_only
def test_input_past_a_limit_is_refused():
    from campaigns import limits

    for name in limits.INPUTS.keys() - limits.SLOW:
        assert limits.refusal(name)[1]
