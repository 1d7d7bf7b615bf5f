"""The main loop: moves are made in a state until its facts contradict each other."""

from dataclasses import replace

from ....kernel import Term, negate
from .moves import move
from .oracle import Oracle
from .ranges import align
from .saturation import Saturation
from .termwise import termwise_by_range

_ROUNDS = 12


def refute(state: Saturation, oracle: Oracle) -> bool:
    """Whether the moves, which stay in the state, have led to a contradiction."""
    for _ in range(_ROUNDS):
        if (outcome := _take_existentials(state, oracle)) is not None:
            return outcome
        before, pending = state.facts, termwise_by_range(state, oracle, state.of_kind("sum"))
        for termwise in pending:
            if termwise.add_what_holds() and oracle.refutes(state.facts):
                return True
        if state.facts == before and not any(termwise.add_forced_index() for termwise in pending):
            if not state.postponed:
                return False
            state.existentials.append(state.postponed.pop(0))
    return False


def _take_existentials(state: Saturation, oracle: Oracle) -> bool | None:
    """Name a witness of each formula any(...) that must hold. One that need not is a case, which must be refuted.

    True if the facts contradict each other on the way, and False if a case stays open.
    """
    undecided: list[Term] = []
    while True:
        align(state)
        if oracle.refutes(state.facts):
            return True
        if not state.existentials and not undecided:
            return None
        is_last_resort = not state.existentials
        some = (state.existentials or undecided).pop(0)
        if oracle.refutes([*state.facts, negate(some)]):
            state.name_witness(some)
        elif not is_last_resort:
            undecided.append(some)
        elif not oracle.refutes([*state.facts, some]) and not _refute_case(some, undecided, state, oracle):
            return False


def _refute_case(some: Term, others: list[Term], state: Saturation, oracle: Oracle) -> bool:
    case = state.fork()
    case.postponed = [*others, *case.postponed]
    case.suppose(some)
    case.name_witness(some)
    if refuted := refute(case, oracle):
        state.add(replace(move("cases", {"first": [some]}), support=case.moves), notice=False)
    return refuted
