"""A check frees what it made, and leaves Python's collector as it was."""

import gc

import pytest

import exactcheck
from exactcheck.kernel import Rejected, Theorem, verify


@pytest.fixture(scope="module")
def text():
    return exactcheck.prove("forall x in [1, inf): log(x) <= x - 1").certificate.text()


def test_no_cycle_keeps_a_theorem(text):
    def alive():
        return sum(type(each) is Theorem for each in gc.get_objects())

    verify(text)
    gc.disable()
    try:
        before = alive()
        verify(text)
        assert alive() == before
    finally:
        gc.enable()


def test_the_collectors_thresholds_come_back(text):
    usual = gc.get_threshold()
    gc.set_threshold(1234)
    try:
        verify(text)
        assert gc.get_threshold()[0] == 1234
        with pytest.raises(Rejected):
            verify(text.replace("log(x) <= x - 1", "log(x) <= x - 2", 1))
        assert gc.get_threshold()[0] == 1234
    finally:
        gc.set_threshold(*usual)
