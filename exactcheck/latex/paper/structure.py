"""A paper as blocks: theorem-like environments, proofs and running text, each a row of words and formulas."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pylatexenc import latexwalker, macrospec

from ...kernel import LimitExceeded
from ..tex import commands as tex
from ..tex.rows import ALIGNMENTS

_KINDS = {  # by how an environment's heading, or else its name, starts
    "theorem": "theorem|thm|theo|main",
    "lemma": "lem|claim|clm|fact|observation|obs$",
    "proposition": "prop",
    "corollary": "cor",
    "definition": "def|dfn|notation",
    "assumed": "assum|asm|ass$|condition|hypothes|conj|axiom",
    "prose": "remark|rem$|rmk|example",
}
_DECLARED = re.compile(
    r"\\(?:new(?:mdtheoremenv|theorem|reptheorem)|spnewtheorem)\*?\s*(?:\[[^]]*\])?\{(?P<name>[^{}]+)\}\s*(?:\[[^]]*\])?\s*"
    r"\{(?P<heading>[^}]*)|\\declaretheorem\s*(?:\[(?P<options>[^]]*)\])?\s*\{(?P<own>[^{}]+)\}"
)
_LABEL = re.compile(r"\\label\s*(?:\[\w*\])?\{([^{}]*)\}")
_REFERENCE = re.compile(rf"(?:{'|'.join(map(re.escape, tex.REFERENCES))})\*?\s*\{{([^{{}}]*)\}}")
_HEADINGS = ("chapter", "section", "subsection", "subsubsection", "paragraph")
_IGNORED = re.compile(r"(tikzpicture|figure|table|tabular\w*|algorithm\w*|thebibliography|wrapfigure)\*?")
_ARGUMENTS = dict.fromkeys(_HEADINGS, "*[{") | {
    "title": "[{",
    "footnote": "[{",
    "label": "[{",
    "item": "[",
    "index": "{",
}
_ARGUMENTS |= {command[1:]: "*{" for command in tex.REFERENCES} | dict.fromkeys(["cite", "citep", "citet"], "*[[{")


class Piece(NamedTuple):
    kind: Literal["words", "inline", "display"]
    text: str  # of a formula, with a display's environment and without dollar signs
    start: int


@dataclass(eq=False)
class Block:
    kind: str  # an entry's kind, "proof", or "text"
    start: int
    heading: str = ""
    title: str = ""
    label: str = ""
    pieces: list[Piece] = field(default_factory=list)
    references: list[str] = field(default_factory=list)
    owner: "Block | None" = None  # what a proof proves


def labels_in(text: str) -> Iterator[re.Match[str]]:
    return _LABEL.finditer(text)


def references_in(text: str) -> list[str]:
    return [label.strip() for found in _REFERENCE.finditer(text) for label in found[1].split(",")]


def _kind_of(name: str) -> str | None:
    word = re.sub(r"\\\w+|[^a-z]|^my", "", name.lower())
    return next((kind for kind, starts in _KINDS.items() if re.match(starts, word)), None)


class Structure:
    def __init__(self, text: str) -> None:
        self.text, self.title, self.blocks = text, "", [Block("text", 0)]
        self._open, self._headings = self.blocks[0], dict[str, str]()
        self._proving: list[str] = []  # what the heading of the present section says that it proves
        self._proofs: list[tuple[Block, list[str], Block | None]] = []  # with what it names, and the result before it
        for found in _DECLARED.finditer(text):
            named = re.search(r"(?:name|title)\s*=\s*([^,]*)", found["options"] or "")
            self._headings[found["name"] or found["own"]] = found["heading"] or (named[1] if named else found["own"])
        context = macrospec.LatexContextDb()
        context.add_context_category("paper", [macrospec.MacroSpec(*each) for each in _ARGUMENTS.items()])
        context.set_unknown_macro_spec(macrospec.MacroSpec(""))
        context.set_unknown_environment_spec(macrospec.EnvironmentSpec(""))
        title = re.search(r"\\title\s*(\[[^]]*\])?\s*\{((?:[^{}]|\{[^{}]*\})*)\}", text)
        self.title = plain(title[2]) if title else ""
        walker = latexwalker.LatexWalker(text, latex_context=context, tolerant_parsing=True)
        try:
            self._walk(walker.get_latex_nodes(max(0, text.find(r"\begin{document}")))[0])
        except RecursionError:
            raise LimitExceeded("the paper's groups and environments are nested too deeply") from None
        labelled = {block.label: block for block in self.blocks if block.label}
        for proof, named_labels, before in self._proofs:
            proof.owner = next((labelled[label] for label in named_labels if label in labelled), before)

    def _walk(self, nodes: list[Any]) -> None:
        for node in filter(None, nodes):
            source = self.text[node.pos : node.pos + node.len]
            if isinstance(node, latexwalker.LatexMathNode):
                opening, closing = node.delimiters
                kind: Any = "display" if node.displaytype == "display" else "inline"
                self._add(Piece(kind, source[len(opening) :].removesuffix(closing), node.pos + len(opening)))
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                self._environment(node, source)
                if node.environmentname == "document":
                    return
            elif isinstance(node, latexwalker.LatexGroupNode):
                self._walk(node.nodelist)
            elif isinstance(node, latexwalker.LatexMacroNode):
                self._command(node.macroname, source, node.pos)
            elif isinstance(node, latexwalker.LatexCharsNode):
                self._add(Piece("words", source, node.pos))

    def _add(self, piece: Piece) -> None:
        pieces = self._open.pieces
        self._open.references += references_in(piece.text) if piece.kind != "words" else []
        if piece.kind == "words" and pieces and pieces[-1].kind == "words":
            pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + piece.text)
        else:
            pieces.append(piece)

    def _command(self, name: str, source: str, start: int) -> None:
        self._open.references += references_in(source) if name not in _HEADINGS else []
        if name == "label" and self._open.kind in _KINDS and not self._open.label and (label := _LABEL.match(source)):
            self._open.label = label[1].strip()
        elif name in _HEADINGS and self._open.kind in ("text", "proof") and not self._open.heading:
            if name != "paragraph" or re.search("(?i)proof", source):
                self._proving = references_in(source) if re.search("(?i)proof", source) else []
                self._begin(Block("proof" if self._proving else "text", start), self._proving, None)
        elif name in _HEADINGS or name == "item":
            self._add(Piece("words", ". Item. ", start))
        elif name in _ARGUMENTS and name not in ("label", "footnote", "index"):
            self._add(Piece("words", " reference ", start))
        elif not name.isalpha():
            self._add(Piece("words", " ", start))

    def _begin(self, block: Block, named: list[str], before: Block | None) -> None:
        self.blocks.append(block)
        self._open = block
        if block.kind == "proof":
            self._proofs.append((block, named, before))

    def _environment(self, node: Any, source: str) -> None:
        name = node.environmentname
        if name == "center" and (
            alone := re.fullmatch(r"(\\begin\{center\}\s*\$)([^$]+)\$[\s.,]*\\end\{center\}", source)
        ):
            self._add(Piece("display", alone[2], node.pos + len(alone[1])))
            return
        if ALIGNMENTS.fullmatch(name):
            self._add(Piece("display", source, node.pos))
            return
        head = re.match(r"\\begin\s*\{[^}]*\}\s*(?:\[((?:[^][]|\[[^][]*\])*)\])?(?:\s*\{(\w+)\}\s*\{\w+\})?", source)
        title, restated = (head[1] or "", head[2] if name.startswith("restatable") else None) if head else ("", None)
        name = (restated or name).rstrip("*")
        heading = plain(self._headings.get(name, name))
        kind = "proof" if re.match("(?i)proof|pf$", name) else _kind_of(heading) or _kind_of(name)
        if not kind and name not in self._headings:
            self._walk([] if _IGNORED.fullmatch(name) else node.nodelist)
            return
        outer, block = self._open, Block(kind or "prose", node.pos, heading.capitalize(), plain(title))
        results = [each for each in self.blocks if each.kind in _KINDS and each.kind != "prose"][-1:]
        is_unproved = results and not any(before is results[0] for _, _, before in self._proofs)
        named = references_in(title or (source[:120] if name.lower() not in ("proof", "pf") else ""))
        before = (
            results[0] if is_unproved and not named and results[0].start > outer.start - (not outer.start) else None
        )
        self._begin(block, named or ([] if before else self._proving), before)
        self._walk(node.nodelist)
        if head and head.lastindex:  # the title and the arguments are no part of the statement
            end = node.pos + (head.end() if restated or not head[2] else head.end(1) + 1 if head[1] else 0)
            block.pieces[:] = [
                _from(piece, end)
                for piece in block.pieces
                if piece.start + len(piece.text) > end or piece.kind == "words"
            ]
        self._open = outer
        self._add(Piece("words", ".\n\n", node.pos + node.len))


def _from(piece: Piece, start: int) -> Piece:
    return piece._replace(text=piece.text.rpartition("]")[2]) if piece.start < start else piece


def plain(latex: str) -> str:
    """A title, on one line and without its commands for style."""
    latex = re.sub(r"\\(thanks|footnote)\s*\{[^{}]*\}", "", latex)
    latex = re.sub(r"\\(?:text\w\w|emph)\s*\{([^{}]*)\}", r"\1", latex)
    return " ".join(re.sub(r"\\(bf|it|em|sc|[lL]arge|protect)\b|\\\\|~", " ", latex).split())
