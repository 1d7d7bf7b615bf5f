"""The dependency graph, drawn as one column of nodes, so that it stays narrow however many entries it has.

A rail leaves the foot of each node, runs down at the left, and sends an arrow to each node that it uses. In a large
file only named results and assumptions have rows: their steps are in their entries.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from textwrap import wrap

import networkx

from ...ledger.graph import dependencies
from ...ledger.model import RESULTS
from ..document import Block, Group, Paragraph, Picture
from ..formats import one_line
from .context import Context

_MOST_ROWS = 24  # for a graph in which every entry has a row
_LETTERS_IN_LINE = 44
_LANE, _LINE, _GAP, _TEXT_WIDTH = 11, 16, 14, 320  # pixels
_INKS = {"good": "#17693f", "partial": "#25599c", "mended": "#8f5208", "open": "#6d3fa0", "plain": "#59636e"}
_RED = "#b3261e"
_KEY = (
    "Each mark is the entry's own status, and what it inherits is told in grey. Arrows lead to what an entry uses. A "
    "solid one is checked: the proof cites that entry. A dashed one is the claim file's word, and is left out if "
    "others imply it."
)


@dataclass(frozen=True)
class Node:
    id: str
    name: str
    status: str  # empty if it stands beside the name
    inherited: list[str]  # in lines
    y: int

    @property
    def bottom(self) -> int:
        """Where the next row stands."""
        return self.y + _GAP + _LINE * (1 + bool(self.status) + len(self.inherited))


def section(context: Context) -> list[Block]:
    graph = _folded(context)
    if not graph.edges:
        return []
    picture = Picture("dependencies.svg", _svg(context, graph, _placed(context, graph)), "What rests on what", True)
    return [Group("graph", [Paragraph(_KEY, "hint"), picture])]


def _folded(context: Context) -> networkx.DiGraph:
    """The graph between the entries that have rows. An edge is `checked` if a path of checked ones gives it."""
    whole = dependencies(context.run.file)
    linked = [id for id in whole if whole.degree(id)]
    rows = [id for id in linked if len(linked) <= _MOST_ROWS or context.entries[id].kind in (*RESULTS, "assumed")]
    cited = networkx.DiGraph((id, used) for id in whole for used in context.run.checked_uses(id))
    cited.add_nodes_from(whole)
    graph = networkx.transitive_reduction(_between(whole, rows))
    graph.add_edges_from(_between(cited, rows).edges, checked=True)
    return graph


def _between(whole: networkx.DiGraph, rows: list[str]) -> networkx.DiGraph:
    inner = whole.copy()
    inner.remove_edges_from(whole.out_edges(rows))
    graph = networkx.DiGraph((id, used) for id in rows for used in _reached(inner, whole[id]).intersection(rows))
    graph.add_nodes_from(rows)
    return graph


def _reached(graph: networkx.DiGraph, starts: Iterable[str]) -> set[str]:
    return {id for layer in networkx.bfs_layers(graph, list(starts)) for id in layer}


def _placed(context: Context, graph: networkx.DiGraph) -> dict[str, Node]:
    """Each node comes below all its users, and as close to the last of them as it can."""
    waiting, nodes, y = dict(graph.in_degree), {}, _LINE
    ready = sorted((id for id in graph if not waiting[id]), key=context.position.__getitem__, reverse=True)
    while ready:
        id = ready.pop()
        name, label = one_line(context.name(id)), context.own(id).label
        name = name if len(name) <= _LETTERS_IN_LINE - 8 else f"{name[: _LETTERS_IN_LINE - 9]}…"
        status = label if len(name + label) > _LETTERS_IN_LINE - 4 else ""
        nodes[id] = Node(id, name, status, wrap(context.burden(id), _LETTERS_IN_LINE + 6), y)
        y = nodes[id].bottom
        for used in sorted(graph[id], key=context.position.__getitem__, reverse=True):
            waiting[used] -= 1
            if not waiting[used]:
                ready.append(used)
    return nodes


def _lanes(graph: networkx.DiGraph, nodes: dict[str, Node]) -> dict[str, int]:
    """A lane for each rail, counted from the nodes. Short rails choose first, so that few lines cross."""
    spans = {id: (node.y, max(nodes[used].y for used in graph[id])) for id, node in nodes.items() if graph[id]}
    lanes: dict[str, int] = {}
    for id, (top, end) in sorted(spans.items(), key=lambda pair: pair[1][1] - pair[1][0]):
        taken = {lane for other, lane in lanes.items() if spans[other][0] < end and top < spans[other][1]}
        lanes[id] = min(set(range(len(taken) + 1)) - taken)
    return lanes


def _svg(context: Context, graph: networkx.DiGraph, nodes: dict[str, Node]) -> str:
    lanes = _lanes(graph, nodes)
    x = _LANE * max(lanes.values(), default=0) + 36
    width, height = x + _TEXT_WIDTH, max(node.bottom for node in nodes.values())
    rails = {True: "", False: ""}
    places = {id: place for place, id in enumerate(nodes)}
    for user in nodes.values():
        for id in sorted(graph[user.id], key=places.__getitem__):
            rails["checked" in graph[user.id][id]] += _rail(x, x - 30 - _LANE * lanes[user.id], user.y, nodes[id].y)
    heads = "".join(f"M{x - 10} {node.y}l-6 -3v6z" for node in nodes.values() if graph.in_degree(node.id))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
            ' font-family="system-ui, sans-serif" font-size="12" aria-label="The dependency graph">',
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            f'<path class="rails" d="{rails[False]}" fill="none" stroke="#80868b" stroke-dasharray="3 3"/>',
            f'<path class="checked" d="{rails[True]}" fill="none" stroke="{_INKS["good"]}" stroke-width="1.5"/>',
            f'<path class="heads" d="{heads}" fill="#80868b"/>',
            *(_row(context, node, x) for node in nodes.values()),
            "</svg>\n",
        ]
    )


def _rail(x: int, lane: int, top: int, end: int) -> str:
    return f"M{x} {top + 8}v2q0 6 -6 6H{lane + 6}q-6 0 -6 6V{end - 6}q0 6 6 6H{x - 12}"


def _row(context: Context, node: Node, x: int) -> str:
    own, y = context.own(node.id), node.y + 4
    tone = f'class="{own.tone}" fill="{_INKS.get(own.tone, _RED)}"'
    name = f'<tspan font-weight="bold" font-size="13">{escape(node.name)}</tspan>'
    beside = "" if node.status else f'<tspan dx="8" {tone}>{own.label}</tspan>'
    texts = [
        f'<text x="{x}" y="{y + 1}" font-size="16" text-anchor="middle" {tone}>{own.sign}</text>',
        f'<text x="{x + 15}" y="{y}" fill="#1f2328">{name}{beside}</text>',
    ]
    lines = [(tone, node.status)] if node.status else []
    lines += [(f'class="plain" fill="{_INKS["plain"]}" font-size="11"', line) for line in node.inherited]
    texts += [
        f'<text x="{x + 15}" y="{y + count * _LINE}" {look}>{line}</text>'
        for count, (look, line) in enumerate(lines, 1)
    ]
    hint = escape(one_line(context.gist(node.id) or node.id))
    return f'<a href="#{context.anchors[node.id]}"><title>{hint}</title>{"".join(texts)}</a>'
