"""The entries of a draft: one for each theorem-like environment, and one for each link of each displayed chain."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from textwrap import shorten

import networkx

from ...kernel import ExactcheckError, define, needed
from ..formulas.claims import read_formula
from ..formulas.declarations import Declarations, names_in
from ..formulas.scope import Conventions, is_built_in, key_of, legal
from ..formulas.symbols import symbols
from ..tex.rows import chains, links
from ..tex.tokens import Token, Unread, tokenize, written
from .contexts import Contexts
from .hypotheses import Assuming, Hypotheses
from .source import Source
from .structure import Block, Piece, Structure, labels_in
from .words import ASSUMED, Clause, Mention, clauses

_RESULTS = ("theorem", "lemma", "proposition", "corollary")
_BASE = re.compile(
    r"(?:\blog(?:arithm)?s?\b[^.]{0,80}?\bbase\b|\bbase[- ~$]+\w+\$? log|\b(?:binary|natural) log)[^.]{0,40}"
    r"|\\log\s*:?=\s*\\log_",
    re.IGNORECASE,
)
_QUALIFYING = re.compile(r"\b(probability|almost surely|iff|moreover|furthermore|equality|large|small)\b")
_DEFINING = (r"\coloneqq", r"\coloneq", r"\triangleq", r"\doteq")


@dataclass(eq=False)
class Entry:
    id: str
    kind: str
    place: str
    anchor: str  # by which it is known again when the paper has changed
    title: str = ""
    note: str = ""
    latex: str = ""
    declared: str = ""
    definitions: list[str] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)


def log_base(source: Source) -> str:
    """Nothing if the paper does not speak of it; "e" if it speaks only of natural logarithms; else "ask"."""
    stated = [found[0] for found in _BASE.finditer(source.text)]
    is_natural = all(re.search(r"(?i)natural|base[- ~$]*e\b", words) for words in stated)
    return "" if not stated else "e" if is_natural else "ask"


class Draft:
    def __init__(self, source: Source, shared: Hypotheses, conventions: Conventions) -> None:
        """With what the claim file says of all its formulas."""
        structure = Structure(source.text)
        self._source, self._shared, self._conventions = source, shared, conventions
        self.title, self.entries = structure.title, list[Entry]()
        self._ids, self._labelled = set[str](), dict[str, list[Entry]]()
        self._contexts = Contexts(structure.blocks)
        self._links: dict[Block, list[Entry]] = {}
        self._results = {
            block: self._result(block) for block in structure.blocks if block.kind not in ("text", "proof")
        }
        placed: dict[Block, list[tuple[int, Entry]]] = {}
        for block in sorted(structure.blocks, key=lambda block: (block.kind != "text", block.kind == "proof")):
            related = [each for each in structure.blocks if (each.owner or each) is (block.owner or block)]
            setting = " ".join(piece.text for each in related for piece in each.pieces)
            placed[block] = list(self._block(block, Assuming(setting, shared, conventions)))
        self.entries = [entry for _, entry in sorted((p for each in placed.values() for p in each), key=lambda p: p[0])]
        self._connect(structure.blocks)
        for reason in source.skipped:
            self.entries.append(Entry(self._id("not-read"), "prose", "", reason.partition(" ")[2], note=f"{reason}."))

    def _id(self, wanted: str) -> str:
        wanted = "".join(c if c.isprintable() else " " for c in wanted)[:80]
        ids = (wanted if n == 1 else f"{wanted}-{n}" for n in range(1, len(self._ids) + 2))
        self._ids.add(id := next(id for id in ids if id not in self._ids))
        return id

    def _result(self, block: Block) -> Entry:
        words = "".join(f"${piece.text}$" if piece.kind == "inline" else piece.text for piece in block.pieces)
        place = ", ".join(filter(None, [self._source.place(block.start), block.label]))
        title = f"{block.heading} {block.label or f'at {place}'}" + f" ({block.title})" * bool(block.title)
        entry = Entry(self._id(block.label or block.heading.lower()), block.kind, place, block.label or words, title)
        entry.note = shorten(words, 600, placeholder=" ...")
        self._labelled[block.label] = [entry]
        return entry

    def _block(self, block: Block, assuming: Assuming) -> Iterator[tuple[int, Entry]]:
        told, result = list(clauses(block.pieces)), self._results.get(block)
        asserted = sum(each.role == "asserted" for clause in told for each in clause.mentions)
        is_alone = block.kind in _RESULTS and asserted == 1 and not _says_more(told)
        for mention, given in self._contexts.walk(block, told, assuming):
            if mention.piece.kind == "display" and block.kind not in ("definition", "assumed"):
                yield from self._display(block, mention, given, result if is_alone else None)
            elif result and is_alone and mention.role == "asserted":
                self._state(result, written(tokenize(mention.piece.text)), given)
        if result:
            yield block.start, result

    def _display(
        self, block: Block, mention: Mention, given: Hypotheses, result: Entry | None
    ) -> Iterator[tuple[int, Entry]]:
        """If it is one link and all that a result asserts, it is that result's statement."""
        piece, owner = mention.piece, block.owner or block
        tokens = tokenize(piece.text)
        try:
            found = [(n, *link) for chain in chains(tokens) for n, link in enumerate(links(chain))]
        except Unread:
            found = [(0, tokens, tokens[0], tokens[-1])]
        for position, link, relation, last in found:
            labels = _labels(piece, relation, last)
            place = ", ".join([self._source.place(piece.start + relation.start), *labels[:1]])
            is_stated = mention.role in ASSUMED and (position == 0 or found[0][2].text != "=")
            is_assumed = is_stated or relation.text in _DEFINING
            if result and len(found) == 1 and mention.role == "asserted" and not is_assumed:
                entry = result
                entry.place = place if labels else entry.place
            else:
                others = self._links.setdefault(owner if owner in self._results else _TEXT, [])
                stem = self._results[owner].id if owner in self._results else "text"
                is_own = labels and sum(_labels(piece, *each[2:]) == labels for each in found) == 1
                entry = Entry(
                    self._id(labels[0] if is_own else f"{stem}.{len(others) + 1}"), "step", place, owner.label
                )
                others.append(entry)
                yield piece.start + relation.start, entry
            for label in labels:
                self._labelled.setdefault(label, []).append(entry)
            if is_assumed:
                entry.kind, entry.note = "definition", f"Defined or assumed: ${written(link)}$"
                entry.anchor += entry.note
            else:
                self._state(entry, written(link), given)

    def _state(self, entry: Entry, latex: str, given: Hypotheses) -> None:
        """With the hypotheses that bear on the formula: those that it uses, or if it is not read, that it may."""
        shown, known = _stems(latex), self._shared.declared | given.declared
        try:
            definitions = self._shared.definitions + given.definitions
            conventions = replace(self._conventions, constant="C")
            used = read_formula(latex, Declarations(), known, definitions, conventions).declarations
        except ExactcheckError:
            conditions = [text for text in given.declared.conditions if _bears_on(names_in(text), shown)]
            used = Declarations(given.declared.variables, given.declared.conditions)
            with suppress(ExactcheckError):  # its domains may depend on each other, which a run will say
                used = known.needed_by((name for name in used.variables if _bears_on({name}, shown)), conditions)
        declared = Declarations(
            {name: variable for name, variable in used.variables.items() if name in given.declared.variables},
            [text for text in used.conditions if text in given.declared.conditions],
        )
        scope = define(given.definitions)
        called = [name for name in scope if _bears_on({name}, shown) or f"{name}(" in str(declared)]
        reached = needed(called, scope)
        entry.latex, entry.declared = latex, str(declared)
        entry.definitions = [
            text for text, each in zip(given.definitions, scope.values(), strict=True) if each in reached
        ]
        entry.anchor += latex * (entry.kind == "step")
        unread = [f"${text}$" for text in dict.fromkeys(given.unread) if _stems(text) & shown]
        entry.note = shorten(f"Not taken as a hypothesis: {', '.join(unread)}", 600, placeholder=" ...") * bool(unread)

    def _connect(self, blocks: list[Block]) -> None:
        """A result uses its links, and what it or its proof refers to, as long as that makes no circle."""
        graph = networkx.DiGraph()
        graph.add_nodes_from(self.entries)
        for block, result in self._results.items():
            labels = [label for each in blocks if (each.owner or each) is block for label in each.references]
            referred = [entry for label in labels if label for entry in self._labelled.get(label, [])]
            for used in dict.fromkeys([*self._links.get(block, []), *referred]):
                if not networkx.has_path(graph, used, result):
                    graph.add_edge(result, used)
                    result.uses.append(used.id)


_TEXT = Block("text", 0)  # stands for all that belongs to no result


def _says_more(told: list[Clause]) -> bool:
    """Whether a statement says more than its formula: that something exists, say, or how probable it is."""
    mentions = [each for clause in told for each in clause.mentions]
    return any(each.role == "exists" or _QUALIFYING.search(each.before + each.after) for each in mentions)


def _labels(display: Piece, relation: Token, last: Token) -> list[str]:
    """Those of the link's rows; where the rows are not numbered one by one, those of the whole display."""
    text, found = display.text, list(labels_in(display.text))
    if re.match(r"\\begin\s*\{(align|gather|eqnarray|flalign|IEEE)", text) and not re.search(
        r"\{(split|aligned)\}", text
    ):
        start, end = text.rfind("\\\\", 0, relation.start), text.find("\\\\", last.start)
        found = [label for label in found if start < label.start() < (end if end >= 0 else len(text))]
    return [label[1].strip() for label in found if label[1].strip()]


def _bears_on(names: set[str], stems: set[str]) -> bool:
    return any(key_of(name.partition("_")[0]) in stems for name in names if not is_built_in(name))


def _stems(latex: str) -> set[str]:
    """The letters in a formula, without their decorations."""
    found = set[str]()
    for token in tokenize(latex):
        try:
            found |= {symbol.text.strip('"') for symbol in symbols([token]) if symbol.text[0] == '"'}
        except ExactcheckError:
            continue
    return {key_of(legal(name).partition("_")[0]) for name in (*found, *re.findall(r"\{(\w+)\}", latex))}
