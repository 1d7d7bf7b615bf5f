"""The first paper's lemmas depend on every constant of its gadgets: change one by 1, and the lemma is refuted."""

import re

import pytest

from exactcheck.kernel import Claim, verify
from exactcheck.ledger.ownership import PAPERS
from exactcheck.ledger.reader import read_claim_file
from exactcheck.search import Hints, decide

ENTRIES = read_claim_file(PAPERS / "smoothed-networks.toml").entries
SMALL, THREE_SLICES = {"k": "2", "n": "3"}, {"k": "3", "n": "3"}
GADGETS = {  # a definition, the entry that speaks of it, and a size at which each of its constants matters
    "term_holds": ("check.A1", SMALL),
    "dnf": ("check.A1", SMALL),
    "literals": ("check.A2", SMALL),
    "term_bias": ("check.A2", SMALL),
    "term_neuron": ("check.A2", SMALL),
    "bit": ("check.A4", SMALL),
    "two_zeros": ("check.A4", SMALL),
    "no_zero": ("check.A4", SMALL),
    "shared_index": ("check.A4", THREE_SLICES),
    "step": ("A3.rounding", {}),
    "ramp": ("A3.ramp", {}),
    "bump": ("A6.bump", {}),
    "N1": ("depth2.label", SMALL),
    "N2": ("depth2.label", SMALL),
    "depth2": ("depth2.label", SMALL),
    "N3": ("depth3.label", SMALL),
    "depth3_input": ("depth3.label", SMALL),
}


def variants(definition):
    for constant in re.finditer(r"\b\d+", definition):
        for change in (-1, 1):
            yield f"{definition[: constant.start()]}{int(constant[0]) + change}{definition[constant.end() :]}"


@pytest.mark.parametrize("gadget", GADGETS)
def test_changing_any_constant_refutes_the_lemma(gadget):
    id, size = GADGETS[gadget]
    task = ENTRIES[id].tasks[0]
    [original] = [definition for definition in task.definitions if definition.startswith(f"{gadget}(")]

    def verdict(variant):
        definitions = [variant if definition == original else definition for definition in task.definitions]
        result = decide(Claim(task.statement, definitions, size), Hints(task.lemmas, task.witnesses))
        return verify(result.text()).verdict

    verdicts = {variant: verdict(variant) for variant in variants(original)}
    assert set(verdicts.values()) == {"refuted"}, verdicts
