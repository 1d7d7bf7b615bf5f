"""The dependency graph, drawn as one column of nodes, so that it stays narrow however many entries it has.

A rail leaves the foot of each node, runs down at the left, and sends an arrow to each node that it uses. In a large
file only named results and assumptions have rows, and the steps under each are small marks in its row.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import escape
from textwrap import wrap

import networkx

from ...ledger.graph import dependencies
from ...ledger.model import RESULTS
from ..document import Block, Group, Item, Listing, Paragraph, Picture
from ..formats import one_line
from ..status import Status
from .context import Context, badge

_MOST_ROWS = 24  # for a graph in which every entry has a row
_LETTERS_IN_LINE, _MARKS_IN_LINE = 46, 19
_LANE, _LINE, _GAP, _TEXT_WIDTH = 13, 17, 13, 360  # pixels
_INKS = {
    "good": "#1b6b45",
    "partial": "#275d9b",
    "mended": "#94560a",
    "plain": "#5f6368",
    "bad": "#b3261e",
    "loud": "#b3261e",
}


@dataclass(frozen=True)
class Node:
    id: str
    caption: list[str]  # in lines
    steps: list[str]  # folded into its row
    y: int

    @property
    def bottom(self) -> int:
        """Where the next row stands."""
        return self.y + _GAP + _LINE * (len(self.caption) + math.ceil(len(self.steps) / _MARKS_IN_LINE))


def section(context: Context) -> list[Block]:
    graph, steps = _folded(context)
    if not (nodes := _placed(context, graph, steps)):
        return []
    shown = {context.status(id) for node in nodes.values() for id in (node.id, *node.steps)}
    words = "Arrows lead from the foot of each entry to those that it uses; a link that others imply is left out."
    if any(steps.values()):
        words += " The small marks are the steps under a result."
    picture = Picture("dependencies.svg", _svg(context, graph, nodes), "The dependency graph", linked=True)
    legend = Listing([Item(badge(status)) for status in Status if status in shown])
    return [Paragraph(f"{words} The links are the claim file's own notes."), Group("graph", [picture, legend])]


def _folded(context: Context) -> tuple[networkx.DiGraph, dict[str, list[str]]]:
    """The graph between the entries that have rows, and for each the steps that it reaches without passing another."""
    whole = dependencies(context.run.file)
    linked = [id for id in whole if whole.degree(id)]
    is_large = len(linked) > _MOST_ROWS
    rows = [id for id in linked if not is_large or _has_row(context, id, whole.in_degree(id))]
    between = whole.copy()
    between.remove_edges_from(whole.out_edges(rows))
    graph = networkx.DiGraph((id, used) for id in rows for used in _reached(between, whole[id]).intersection(rows))
    graph.add_nodes_from(rows)
    marked = {id for id in whole if is_large and id not in graph and context.own(id) is not Status.DEFINITION}
    steps = {id: [step for step in context.own_steps(id) if step in marked] for id in rows}
    return networkx.transitive_reduction(graph), steps


def _has_row(context: Context, id: str, users: int) -> bool:
    entry = context.entries[id]
    return entry.kind in (*RESULTS, "assumed") or not (users or entry.repairs)


def _reached(graph: networkx.DiGraph, starts: Iterable[str]) -> set[str]:
    return {id for layer in networkx.bfs_layers(graph, list(starts)) for id in layer}


def _placed(context: Context, graph: networkx.DiGraph, steps: dict[str, list[str]]) -> dict[str, Node]:
    """Each node comes below all its users, and as close to the last of them as it can."""
    waiting, nodes, y = dict(graph.in_degree), {}, _LINE
    ready = sorted((id for id in graph if not waiting[id]), key=context.position.__getitem__, reverse=True)
    while ready:
        id = ready.pop()
        caption = wrap(one_line(context.title(id)), _LETTERS_IN_LINE, max_lines=3, placeholder=" …") or [id]
        nodes[id] = Node(id, caption, steps[id], y)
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
    edges = [(user, used) for user in nodes.values() for used in nodes.values() if used.id in graph[user.id]]
    rails = "".join(_rail(x, x - 30 - _LANE * lanes[user.id], user.y, used.y) for user, used in edges)
    heads = "".join(f"M{x - 10} {node.y}l-6 -3v6z" for node in nodes.values() if graph.in_degree(node.id))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
            ' font-family="system-ui, sans-serif" font-size="13" aria-label="The dependency graph">',
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            f'<path d="{rails}" fill="none" stroke="#80868b"/><path d="{heads}" fill="#80868b"/>',
            *(element for node in nodes.values() for element in _row(context, node, x)),
            "</svg>\n",
        ]
    )


def _rail(x: int, lane: int, top: int, end: int) -> str:
    return f"M{x} {top}v10q0 6 -6 6H{lane + 6}q-6 0 -6 6V{end - 6}q0 6 6 6H{x - 12}"


def _row(context: Context, node: Node, x: int) -> Iterator[str]:
    lines = [escape(line) for line in node.caption]
    if lines[0].startswith(name := escape(context.name(node.id))) and context.entries[node.id].kind in RESULTS:
        lines[0] = f'<tspan font-weight="bold">{name}</tspan>{lines[0].removeprefix(name)}'
    caption = "".join(
        f'<text x="{x + 15}" y="{node.y + 5 + count * _LINE}" fill="#202124">{line}</text>'
        for count, line in enumerate(lines)
    )
    yield _linked(context, node.id, _mark(context.status(node.id), x, node.y, 9) + caption)
    for count, step in enumerate(node.steps):
        line, place = divmod(count, _MARKS_IN_LINE)
        mark = _mark(context.status(step), x + 21 + place * _LINE, node.y + (len(lines) + line) * _LINE, 7)
        yield _linked(context, step, mark)


def _mark(status: Status, x: int, y: int, radius: int) -> str:
    ink = _INKS[status.tone]
    paper, ink = (ink, "#fff") if status.tone == "loud" else ("#fff", ink)
    return (
        f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{paper}"/>'
        f'<text x="{x}" y="{y + radius // 2 + 1}" font-size="{2 * radius - 1}" text-anchor="middle" fill="{ink}">'
        f"{status.sign}</text>"
    )


def _linked(context: Context, id: str, content: str) -> str:
    hint = escape(one_line(f"{context.title(id)}: {context.label(id)}"))
    return f'<a href="#{context.anchors[id]}"><title>{hint}</title>{content}</a>'
