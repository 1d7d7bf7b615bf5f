"""A few seeds of each campaign. A fault raises; the floors show that the trials reach what they are meant to."""

import json
import sys

import pytest
from support import verdict

from campaigns import forgeries, fuzz
from campaigns.trials import Fault, run
from campaigns.twins import TWINS
from campaigns.verdicts import closed, finite
from exactcheck.kernel.rules import RULES
from exactcheck.kernel.rules.arithmetic import evaluate


@pytest.mark.parametrize("family", [finite, closed])
def test_verdicts_agree_with_the_reference(family):
    outcomes = run(family.trial, range(200))
    assert outcomes["proved"] > 40 and outcomes["refuted"] > 40 and outcomes["unknown"] < 5


def test_no_forgery_is_accepted():
    outcomes = run(forgeries.trial, range(600))
    assert outcomes["proof of a false statement: rejected"] > 200


def test_the_forgeries_start_from_certificates_of_every_rule():
    texts = "".join(json.dumps(json.loads(forgeries.genuine(twins.true, twins.lemmas))) for twins in TWINS)
    assert {rule for rule in RULES if f'"rule": "{rule}"' not in texts} == set()


@pytest.mark.parametrize("twins", TWINS, ids=lambda twins: twins.true[:60])
def test_twins_get_opposite_verdicts(twins):
    assert json.loads(forgeries.genuine(twins.true, twins.lemmas))["verdict"] == "proved"
    assert {verdict(statement) for statement in twins.false} == {"refuted"}


def test_the_forgeries_expose_a_rule_that_checks_nothing(monkeypatch):
    for twins in TWINS:
        for statement, lemmas in [(twins.true, twins.lemmas), *((false, ()) for false in twins.false)]:
            forgeries.genuine(statement, lemmas)
    monkeypatch.setattr(evaluate, "check", lambda goal, step: [])
    with pytest.raises(Fault, match="accepted"):
        run(forgeries.trial, range(100))


def test_garbled_claims_are_read_or_turned_down():
    outcomes = run(fuzz.trial, range(500))
    assert outcomes["read"] > 50 and outcomes["turned down"] > 50


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
def test_input_past_a_limit_is_refused():
    from campaigns import limits

    for name in limits.INPUTS.keys() - limits.SLOW:
        assert limits.refusal(name)[1]
