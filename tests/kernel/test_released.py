"""Certificates that a release wrote open in every later one. The files in released/ are never regenerated."""

import json
from pathlib import Path

import pytest

from exactcheck.kernel import verify

FILES = sorted(Path(__file__).with_name("released").glob("*.jsonl"))
STORED = [line for path in FILES for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("text", STORED, ids=range(len(STORED)))
def test_a_released_certificate_replays_whole(text):
    assert json.loads(verify(text).text()) == json.loads(text)


def test_both_verdicts_are_stored():
    assert {json.loads(text)["verdict"] for text in STORED} == {"proved", "refuted"}
