"""What many tests share."""

import json

from exactcheck.derived.driver import Driver
from exactcheck.kernel import Claim, limits, verify
from exactcheck.search import Hints, Unknown, decide


def certificate(statement, let=(), **hints):
    """The certificate of a claim that must be decided, replayed from its text."""
    result = decide(Claim(statement, let), Hints(**hints))
    assert not isinstance(result, Unknown), result.reason
    return verify(result.text())


def verdict(statement, let=()):
    result = decide(Claim(statement, let))
    return "unknown" if isinstance(result, Unknown) else verify(result.text()).verdict


def replay(statement, proof, verdict="proved", definitions=(), evidence=None, **fields):
    """Verify a certificate that is written by hand."""
    data = {"format": "exactcheck/1", "statement": statement, "definitions": list(definitions), "verdict": verdict}
    return verify(json.dumps({**data, **fields, "evidence": {**(evidence or {}), "proof": proof}}))


def close(statement, proof, lemmas=()):
    """Return only if the kernel accepts this proof of a closed or forall statement. It needs no example."""
    driver, claim = Driver(), Claim(statement)
    with limits.budget():
        for lemma in lemmas:
            driver.add_lemma(lemma, {})
        driver.establish(claim.parsed, [], proof)
