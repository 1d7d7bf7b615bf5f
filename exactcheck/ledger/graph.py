"""The dependency graph, from each entry to those it uses. An edge is checked only where a proof cites it."""

from collections.abc import Collection
from graphlib import TopologicalSorter
from typing import TYPE_CHECKING

from ..kernel import InputError
from .fields import Faults, unknown
from .model import RESULTS, ClaimFile, Entry

if TYPE_CHECKING:
    import networkx


def dependencies(file: ClaimFile) -> "networkx.DiGraph":
    """Nodes are ids, in the file's order."""
    import networkx

    graph = networkx.DiGraph()
    graph.add_nodes_from(file.entries)
    graph.add_edges_from((entry.id, used) for entry in file.entries.values() for used in entry.uses)
    return graph


def in_order(file: ClaimFile) -> list[str]:
    """The ids, each after those that it uses."""
    return list(TopologicalSorter({id: entry.uses for id, entry in file.entries.items()}).static_order())


def check_links(file: ClaimFile, ids: Collection[str], faults: Faults) -> None:
    """Note each unknown id, each link to the wrong kind of entry, and a cycle. `ids` has the faulty entries too."""
    links = [(f"claim {entry.id!r}", entry.uses + entry.repairs) for entry in file.entries.values()]
    for place, targets in links + [(f"figure {figure.id!r}", figure.about) for figure in file.figures]:
        for id in targets:
            with faults.gather(place):
                if id not in ids:
                    raise unknown("id", id, ids)
    for entry in file.entries.values():
        for id in entry.repairs:
            with faults.gather(f"claim {entry.id!r}"):
                if id == entry.id or id in file.entries and not file.entries[id].finding:
                    raise InputError(f"it repairs {id!r}, which must be another claim, expected refuted")
        if entry.same_fault_as:
            with faults.gather(f"claim {entry.id!r}"):
                _check_same_fault(entry, file, ids)
        if entry.refutes:
            with faults.gather(f"claim {entry.id!r}"):
                _check_refuted(entry, file, ids)
    if any(entry.uses for entry in file.entries.values()):
        with faults.gather():
            _check_acyclic(dependencies(file))


def _check_same_fault(entry: Entry, file: ClaimFile, ids: Collection[str]) -> None:
    if entry.same_fault_as not in ids:
        raise unknown("id", entry.same_fault_as, ids)
    head = file.entries.get(entry.same_fault_as)
    if head and (head.same_fault_as or head.finding != entry.finding or head.finding == "sharpness"):
        raise InputError(f"'same_fault_as' must name the head of a finding of its own kind, and {head.id!r} is none")


def _check_refuted(entry: Entry, file: ClaimFile, ids: Collection[str]) -> None:
    if entry.refutes not in ids:
        raise unknown("id", entry.refutes, ids)
    result = file.entries.get(entry.refutes)
    if entry.finding != "error" or result and (result.kind not in RESULTS or result is entry):
        raise InputError("'refutes' belongs to an error, and names another entry that is a lemma or a theorem")


def _check_acyclic(graph: "networkx.DiGraph") -> None:
    import networkx

    if not networkx.is_directed_acyclic_graph(graph):
        cycle = [user for user, _ in networkx.find_cycle(graph)]
        raise InputError(f"'uses' goes round in a cycle: {' -> '.join([*cycle, cycle[0]])}")
