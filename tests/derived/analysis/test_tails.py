"""A few seeds of the campaign on tails and poles, and that the kernel rejects a wrong bound on a product."""

import pytest
from support import replay
from total_values import span

from campaigns.trials import run
from campaigns.verdicts import tails
from exactcheck.derived.analysis.products import Products
from exactcheck.kernel import TRUE, Rejected, assume


def test_verdicts_on_tails_and_poles_agree_with_the_samples():
    outcomes = run(tails.trial, range(4, 14))
    assert outcomes["forall: proved"] and outcomes["forall: refuted"] and outcomes["eventually: proved"]


def test_zero_times_infinity_taken_for_zero_proves_nothing(monkeypatch):
    false, proof = "forall x in [3, inf): log(x)/x <= 1/3", {"rule": "enclose"}  # it is 0.366 at 3
    monkeypatch.setattr(Products, "bounds", lambda *_: (span("(0, 1/9]"), lambda: assume(TRUE)))
    with pytest.raises(Rejected, match="the kernel rejects its expansion"):
        replay(false, proof, example={"x": "3"})
