"""A user's names in Coq. None can hide a word that the statement relies on, nor capture another of the user's."""

import re
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

WORD = re.compile(r"[^\W\d][\w']*")
VOCABULARY = {
    re.findall(r"^(?:Definition|Fixpoint) (\w+)", block, re.MULTILINE)[0]: block.strip()
    for block in Path(__file__).with_name("vocabulary.v").read_text("utf-8").split("\n\n")
}
_KEYWORDS = """Axiom CoFixpoint Definition Eval Fixpoint Hypothesis IF Inline Parameter Prop SProp Set Theorem Type
    Variable as at by cofix else end exists exists2 fix for forall fun if in is isn let match mod of return then using
    where with"""
_LIBRARY = """Bool Claim False IZR In PI R Rabs Req_bool Rle_bool Rlt_bool Rmax Rmin True Z Zceil Zfloor atan bool claim
    cos exp false filter flat_map holds list ln map negb nodup powerRZ sin sqrt true"""
RESERVED = frozenset([*_KEYWORDS.split(), *_LIBRARY.split(), *VOCABULARY])


class Names:
    """The claim language has no name with a prime, nor one that starts with an underscore."""

    def __init__(self) -> None:
        self._numbers = count(2)

    def new(self, name: str, is_taken: bool) -> str:
        if is_taken:
            return f"{name}'{next(self._numbers)}"
        return f"{name}'" if name in RESERVED else name


def used_by(text: str, blocks: Mapping[str, str]) -> list[str]:
    """The names of the blocks that the text needs, in their order. A block needs only earlier ones."""
    words = set(WORD.findall(text))
    for name in reversed(list(blocks)):
        words |= set(WORD.findall(blocks[name])) if name in words else set()
    return [name for name in blocks if name in words]


def comment(lines: Iterable[str]) -> str:
    """Coq nests comments and reads strings inside them, so neither can start or end in this one."""
    safe = (re.sub(r"(?<=\()(?=\*)|(?<=\*)(?=\))", " ", " ".join(line.split())).replace('"', "'") for line in lines)
    return "(* " + "\n   ".join(safe) + " *)"
