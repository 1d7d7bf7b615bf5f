"""What is written verifies anywhere: no charge depends on a cache, and no depth on the interpreter."""

import inspect
import json
import os
import re
import subprocess
import sys
from functools import reduce
from pathlib import Path

import pytest
from support import certificate

from exactcheck.derived import value
from exactcheck.kernel import Claim, LimitExceeded, limits, verify
from exactcheck.search import decide

ROOT = Path(__file__).parents[2]


def charged(text):
    with limits.budget(10**12):
        verify(text)
        return 10**12 - limits._remaining


def charged_elsewhere(texts, seed):
    script = f"""
import json, sys
from exactcheck.kernel import limits, verify
{inspect.getsource(charged)}
print(json.dumps([charged(text) for text in json.load(sys.stdin)]))
"""
    settings = {"cwd": ROOT, "env": os.environ | {"PYTHONHASHSEED": str(seed)}, "input": json.dumps(texts)}
    return json.loads(
        subprocess.run([sys.executable, "-c", script], **settings, capture_output=True, text=True, check=True).stdout
    )


def rules_in(text):
    return set(re.findall(r'"rule": ?"(\w+)"', text))


def test_a_certificate_of_any_released_rule_is_charged_alike_cold_and_warm():
    files = Path(__file__).with_name("released").glob("*.jsonl")
    stored = sorted((line for path in files for line in path.read_text(encoding="utf-8").splitlines()), key=len)
    every = sorted(set().union(*map(rules_in, stored)))
    assert len(every) >= 22
    texts = list(dict.fromkeys(next(text for text in stored if rule in rules_in(text)) for rule in every))
    first, second = ([charged(text) for text in texts] for _ in range(2))
    assert first == second == charged_elsewhere(texts, 1) == charged_elsewhere(texts[::-1], 2)[::-1]


def test_a_certificate_is_charged_alike_right_after_its_search():
    claims = [
        "abs(node(300, 300) - 33.7) < 1",
        "sum(weight(6, i)*node(6, i)^4 for i in 1..6) == 3",
        "sqrt(3 + 2*sqrt(2)) == 1 + sqrt(2)",
        "He(200, 1/3) != 0",
        "chi2(smooth(gauss_hermite(5), 1/2)) < 1",
        "forall a in 1..60, b in 1..60: (a*a + b*b) % 103 != 0",
        "forall x in (0, inf): log(1 + x) < x",
        "forall x in reals, y in reals: 2*x*y <= x^2 + y^2",
        "forall n in 1..inf: sum(i for i in 1..n) == n*(n + 1)/2",
        "forall n in 1..inf: factorial(n) >= (n/e)^n",
        "eventually n: n >= 100*log(n)",
        "forall n in 0..inf: f(n) == 2^n",
        "det([[1, 2], [3, 4]]) == -2",
    ]
    charges = {
        (text := decide(Claim(claim, ["f(n) = 1 if n == 0 else 2*f(n - 1)"])).text()): charged(text) for claim in claims
    }
    assert [*charges.values()] == charged_elsewhere([*charges], 3)


def test_a_proof_that_is_nested_800_deep():
    proof = (
        '{"rule": "cases", "first": ["x > 1"], "then": [{"rule": "enclose"}, ' * 800
        + '{"rule": "enclose"}'
        + "]}" * 800
    )
    fields = {
        "format": "exactcheck/1",
        "statement": "forall x in [0, 1]: x < 2",
        "definitions": [],
        "verdict": "proved",
    }
    text = json.dumps(fields | {"example": {"x": "0"}, "evidence": {"proof": None}}).replace("null", proof)
    written = verify(text).text()
    assert written.count('"cases"') == 800 and verify(written).text() == written


def chain(length, step):
    """Definitions by which f applies the step so many times, a multiple of 20."""
    twenty = reduce(lambda text, _: step.format(f"({text})"), range(20), "t")
    return [f"g(t) = {twenty}", f"f(t) = {'g(' * (length // 20)}t{')' * (length // 20)}"]


@pytest.mark.parametrize(
    ("statement", "step", "length"),
    [
        ("f(1) < 1", "sin({})", 1480),
        ("f(1) > 0", "sqrt(2 + {})", 740),
        ("forall x in [0, 1]: f(x) < 2", "{}/2 + 1/2", 740),
    ],
)
def test_a_term_near_the_limit_on_depth(statement, step, length):
    assert certificate(statement, chain(length, step)).verdict == "proved"


def test_a_chain_of_functions_near_the_limit_on_depth():
    functions = ["a0(t) = t", *(f"a{i + 1}(t) = sin(a{i}(t))" for i in range(1480))]
    assert certificate("a1480(1) < 1", functions).verdict == "proved"


def test_a_term_past_the_limit_on_depth_is_refused():
    with pytest.raises(LimitExceeded, match="levels in a term"):
        Claim("f(1) < 1", chain(1520, "sin({})"))


def test_value_reads_a_definition_as_long_as_a_claim_may_hold(monkeypatch):
    """Scaled down: reading a text costs more than the budget for writing definitions out, and is not charged to it."""
    monkeypatch.setattr(limits, "READING_WORK", 1000)
    table = f"unused = [{', '.join(map(str, range(3000)))}]"
    assert certificate("1 + 1 == 2", [table]).verdict == "proved"
    assert value("1 + 1", [table]).text == "2"
