"""The main loop: moves are made in a situation until its facts contradict each other."""

from dataclasses import replace

from ...kernel import Term, negate
from .adding import surveys
from .moves import move
from .oracle import Oracle
from .ranges import align
from .situation import Situation

_ROUNDS = 12


def refute(situation: Situation, oracle: Oracle) -> bool:
    """Whether the moves, which stay in the situation, have led to a contradiction."""
    for _ in range(_ROUNDS):
        if (outcome := _take_existentials(situation, oracle)) is not None:
            return outcome
        before, pending = situation.facts, surveys(situation, oracle, situation.of_kind("sum"))
        for survey in pending:
            if survey.add_what_holds() and oracle.refutes(situation.facts):
                return True
        if situation.facts == before and not any(survey.add_forced_index() for survey in pending):
            if not situation.postponed:
                return False
            situation.existentials.append(situation.postponed.pop(0))
    return False


def _take_existentials(situation: Situation, oracle: Oracle) -> bool | None:
    """Name a witness of each formula any(...) that must hold. One that need not is a case, which must be refuted.

    True if the facts contradict each other on the way, and False if a case stays open.
    """
    undecided: list[Term] = []
    while True:
        align(situation)
        if oracle.refutes(situation.facts):
            return True
        if not situation.existentials and not undecided:
            return None
        is_last_resort = not situation.existentials
        some = (situation.existentials or undecided).pop(0)
        if oracle.refutes([*situation.facts, negate(some)]):
            situation.name_witness(some)
        elif not is_last_resort:
            undecided.append(some)
        elif not oracle.refutes([*situation.facts, some]) and not _refute_case(some, undecided, situation, oracle):
            return False


def _refute_case(some: Term, others: list[Term], situation: Situation, oracle: Oracle) -> bool:
    case = situation.fork()
    case.postponed = [*others, *case.postponed]
    case.suppose(some)
    case.name_witness(some)
    if refuted := refute(case, oracle):
        situation.add(replace(move("cases", {"first": [some]}), support=case.moves), notice=False)
    return refuted
