"""What a block's own words say of each of its formulas: that it is assumed, defined or asserted.

To miss a hypothesis only makes a claim stronger. To take an assertion for one would prove it, so that is avoided.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .structure import Piece

Role = Literal["let", "if", "asserted", "exists", "mentioned"]

_LET = r"let|fix|set|define|denote|put|consider|given|take|choose|pick|suppose|assume"
_IF = r"if|for|whenever|when|where|provided|as long as|(?:sett|lett|tak|choos|defin|assum)ing"
_THEN = (
    r"then|we|one|it|holds?|thus|hence|therefore|so|implies|gives?|yields?|shows?|since|because|follows|that is|means"
    r"|have|has|get|obtain|find|note|observe|recall|using|by|i\.e|in particular|only if|which"
)
_EXISTS = r"there (?:exists?|is|are)|for some|(?:universal|absolute|numerical) constants?"
_TRIGGER = re.compile(
    rf"\b(?:(?P<exists>{_EXISTS})|(?P<asserted>{_THEN})|(?P<let>{_LET})|(?P<if>{_IF}))\b", re.IGNORECASE
)
_KIND = r"(?:(?:an?|any|all|every|each|positive|non-?negative|real|integer|natural|number|vector|constant|scalar)s? )*"
_STATING = re.compile(  # words that end so lead straight to a condition
    rf"\b(?:{_LET}|{_IF}|(?:suppose|assume|assuming|provided|such|so) that|with|satisfying|and) {_KIND}$", re.IGNORECASE
)
_AFTERWARDS = re.compile(
    rf"[ ,]*(?:and )?(?:holds |is true )?"
    rf"(?:for|where|whenever|when|if|provided(?: that)?|as long as|with|such that) {_KIND}"
)
_JOINING = re.compile(rf"[ ,]*(?:and )?{_KIND}")
_SENTENCE_END = re.compile(r"(?<!\bi\.e)(?<!\be\.g)(?<!\bs\.t)(?<!\bi\.i\.d)(?<!\bEq)(?<!\bcf)[.?!;](?=\s|$)|\n\s*\n")
_ENDS_SENTENCE = re.compile(r"(?<!\\right)(?<!\.)\.(?:\s|\\[,;! ]|\}|\\(?:label|end|tag)\*?\{[^{}]*\}|\\\w+|\\\\)*$")


class Mention(NamedTuple):
    """A formula in its sentence."""

    piece: Piece
    role: Role
    is_stated: bool  # its words lead straight to it, so that it may be any condition, and not just a domain
    before: str
    after: str


def sentences(pieces: list[Piece]) -> Iterator[tuple[str, list[Mention]]]:
    """Each sentence's first word, or "¶" if it starts a paragraph, and its formulas."""
    words, formulas, opening = [""], list[Piece](), ""
    for piece in [*pieces, Piece("words", ".", 0)]:
        if piece.kind != "words":
            formulas.append(piece)
            words.append("")
        text = piece.text if piece.kind == "words" else "." * bool(_ENDS_SENTENCE.search(piece.text[-200:]))
        if piece.kind == "words" and formulas and not words[-1] and formulas[-1].kind == "display":
            text = "." * bool(re.match(r"\s*[A-Z]", text)) + " " + text
        start = 0
        for end in _SENTENCE_END.finditer(text):
            words[-1] += text[start : end.start()]
            if formulas or words[0].strip():
                yield opening or "".join(words[0].lower().replace(",", " ").split()[:1]), _mentions(words, formulas)
                opening = ""
            words, formulas, start, opening = [""], [], end.end(), "¶" if end[0][0] == "\n" else opening
        words[-1] += text[start:]


def _mentions(words: list[str], formulas: list[Piece]) -> list[Mention]:
    words = [re.sub(r"[\s~]+", " ", f" {chunk} ") for chunk in words]
    found: list[Mention] = []
    mood: Role = "asserted"
    has_asserted = False
    for i, piece in enumerate(formulas):
        before, is_last = words[i], i == len(formulas) - 1
        previous = found[-1].role if found else None
        triggers = [trigger for trigger in _TRIGGER.finditer(before) if not _is_idiom(before, trigger)]
        is_stated = bool(_STATING.search(before))
        if triggers:
            mood = triggers[-1].lastgroup  # type: ignore[assignment]
        if has_asserted and mood in ("let", "if"):  # after the main clause only a bare qualifier counts
            is_qualifier = _AFTERWARDS.fullmatch(before) or previous in ("let", "if") and _JOINING.fullmatch(before)
            mood = "if" if is_qualifier else "mentioned"
        elif mood == "if" and not has_asserted:  # a comma, a colon or a verb may start the main clause
            rest = before[triggers[-1].end() :] if triggers else before
            is_listed = _JOINING.fullmatch(rest) and not (is_last and "," in rest)
            if (
                not is_listed
                and (re.search("[,:]", rest) and not _continues_list(rest, is_last) or _has_verb(rest))
                or is_last
                and not triggers
                and piece.kind == "display"
            ):
                mood = "asserted"
        elif mood == "let" and piece.kind == "display" and not is_stated and not _defines(before):
            mood = "mentioned"
        role: Role = "exists" if re.match(rf" (?:is|are|being) (?:\w+ ){{0,3}}(?:{_EXISTS})", words[i + 1]) else mood
        if role == "asserted" and piece.kind == "inline" and not _is_relation(piece.text):
            role = "mentioned"
        is_stated = is_stated or mood == "let" and (before.strip() == "," or piece.kind == "display")
        found.append(Mention(piece, role, is_stated, before, words[i + 1]))
        has_asserted |= role == "asserted"
    return found


def _is_idiom(words: str, trigger: re.Match[str]) -> bool:
    """As in "the set", "let us", "let x be given by" and "if and only if"."""
    word, before, after = trigger[0].lower(), words[: trigger.start()].lower(), words[trigger.end() :].lower()
    is_noun = word == "set" and not re.search(r"(^|[,.]|we|and|now|then) *$", before)
    is_in_let = (
        word in ("by", "we", "so")
        and re.search(r"(denote|given|defined?) $", before)
        or after.startswith(" that ")
        and word == "so"
    )
    return bool(
        is_noun or is_in_let or word == "given" and after.startswith(" by") or word == "if" and before.endswith("only ")
    )


def _continues_list(words: str, is_last: bool) -> bool:
    return (
        not is_last
        and bool(re.fullmatch(r" ?,? (and )?(an? |any |all |every )?(\w+ ){0,2}", words))
        and "the " not in words
    )


def _has_verb(words: str) -> bool:
    return bool(
        re.search(r"\b(satisf(y|ies)|obeys?|attains?|achieves?|guarantees?|enjoys?|ensures?|outputs?)\b", words)
    )


def _defines(words: str) -> bool:
    return bool(re.search(r"\b(define|defined|denote|be|satisfy)\b", words, re.IGNORECASE))


def _is_relation(latex: str) -> bool:
    return bool(re.search(r"[<>=≤≥]|\\([lg]eq?(slant|q)?|neq?|in|lesssim|gtrsim|asymp|[lg]t)(?![a-zA-Z])", latex))
