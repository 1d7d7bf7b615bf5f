"""A few seeds of the campaign on tails and poles, and that it notices a wrong bound on a product."""

import pytest

from campaigns.trials import Fault, run
from campaigns.verdicts import tails
from exactcheck.derived.analysis.products import Products
from exactcheck.kernel.numeric.intervals import ZERO, interval


def test_verdicts_on_tails_and_poles_agree_with_the_samples():
    outcomes = run(tails.trial, range(4, 14))
    assert outcomes["forall: proved"] and outcomes["forall: refuted"] and outcomes["eventually: proved"]


def test_the_campaign_exposes_zero_times_infinity_taken_for_zero(monkeypatch):
    monkeypatch.setattr(Products, "bounds", lambda *_: interval(ZERO))
    with pytest.raises(Fault):
        run(tails.trial, range(4, 50))
