"""Reading an outline. A line starts with one of a few words, and the lines indented below it prove what it leaves."""

import re
from dataclasses import dataclass, field

from ....derived import text_of
from ....kernel import InputError, operands, parse

_LABEL, _FROM = r"(?:(?P<name>\w+): )?", r"(?: from (?P<sources>[^:=<>()]+))?"
_FORMS = {
    "have": ("have [LABEL:] FORMULA [from LABELS]", _LABEL + r"(?P<formula>.+?)" + _FROM),
    "obtain": ("obtain [LABEL:] BINDERS: FORMULA [from LABELS]", _LABEL + r"(?P<exists>.+?)" + _FROM),
    "use": ("use NAME [at x = TERM, ...] [from LABELS]", r"(?P<name>.+?)(?: at (?P<values>.+?))?" + _FROM),
    "lemma": ("lemma NAME: STATEMENT", r"(?P<name>[^:\[]+): (?P<formula>.+)"),
    "fix": ("fix x, y, ...", r"(?P<name>\w+(?:, ?\w+)*)"),
    "take": ("take x = TERM, ... [from LABELS]", r"(?P<values>.+?)" + _FROM),
    "let": ("let x = TERM, ...", r"(?P<values>.+)"),
    "assume": ("assume FORMULA", r"(?P<formula>.+)"),
    "case": ("case FORMULA", r"(?P<formula>.+)"),
    "induction": ("induction on n", r"on (?P<name>\w+)"),
    "increasing": ("increasing in x on INTERVAL", r"in (?P<name>\w+) on (?P<interval>.+)"),
    "conclude": ("conclude from LABELS", r"from (?P<sources>.+)"),
}
_WITHOUT_PROOF = ("fix", "let", "conclude")


@dataclass
class Line:
    number: int
    word: str
    text: str  # all of it, on one line
    indent: int
    name: str = ""  # its label, the lemma's name, or its variables
    formula: str = ""
    interval: str = ""
    values: dict[str, str] = field(default_factory=dict)
    sources: list[str] | None = None  # the labels of the only earlier lines that its gap may use
    below: list["Line"] = field(default_factory=list)

    def __str__(self) -> str:
        return f"line {self.number} of the proof, `{self.text if len(self.text) <= 80 else self.text[:77] + '...'}`"


def read_outline(text: str) -> list[Line]:
    """The outermost lines. Raises InputError, with the line that is at fault."""
    lines = _joined(text.expandtabs())
    top: list[Line] = []
    above: list[Line] = []
    for line in lines:
        while above and above[-1].indent >= line.indent:
            above.pop()
        siblings = above[-1].below if above else top
        try:
            if above and above[-1].word in _WITHOUT_PROOF:
                raise InputError(f"it is indented below `{above[-1].word}`, which leaves nothing to prove")
            if siblings and siblings[-1].word == "conclude":
                raise InputError("it comes after `conclude`, which ends a proof")
            _read(line)
        except InputError as error:
            raise InputError(f"{line}: {error}") from None
        siblings.append(line)
        above.append(line)
    return top


def all_lines(lines: list[Line]) -> list[Line]:
    return [each for line in lines for each in (line, *all_lines(line.below))]


def _joined(text: str) -> list[Line]:
    """A line that starts with no known word continues the one before, if it is indented further."""
    lines: list[Line] = []
    for number, raw in enumerate(text.splitlines(), 1):
        if not (words := raw.partition("#")[0].split()):
            continue
        line = Line(number, words[0], " ".join(words), len(raw) - len(raw.lstrip()))
        if line.word in _FORMS:
            lines.append(line)
        elif lines and line.indent > lines[-1].indent:
            lines[-1].text += f" {line.text}"
        else:
            raise InputError(f"{line}: a line starts with one of {', '.join(_FORMS)}")
    return lines


def _read(line: Line) -> None:
    usage, pattern = _FORMS[line.word]
    if not (match := re.fullmatch(f"{line.word} {pattern}", line.text)):
        raise InputError(f"write it as `{usage}`")
    parts = {key: text for key, text in match.groupdict().items() if text}
    line.name = parts.get("name", "")
    line.formula = f"exists {parts['exists']}" if "exists" in parts else parts.get("formula", "")
    line.interval = parts.get("interval", "")
    if line.formula:
        parse(line.formula, "statement")
    if "sources" in parts:
        line.sources = [label.strip() for label in parts["sources"].split(",")]
    for item in operands(parse(f"at({parts['values']})", "term")) if "values" in parts else ():
        if item.data != "keyword":
            raise InputError(f"write it as `{usage}`")
        line.values[str(item.children[0])] = text_of(item.children[1])
