"""What a block's own words say of each of its formulas: that it is assumed, asserted, or only mentioned.

To miss a hypothesis only makes a claim stronger. To take an assertion for one would prove it, so that is avoided.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .structure import Piece

Role = Literal["let", "suppose", "if", "asserted", "exists", "mentioned"]
ASSUMED = ("let", "suppose", "if")  # from the one that lasts longest


def _any(words: str) -> str:
    return f"(?:{words.replace(', ', '|')})"


_LET = _any("let, fix, define, denote, put, consider, take, choose, pick, set, throughout, from now on")
_SUPPOSE = _any("suppose, assume")
_IF = _any("if, for, whenever, when, where, provided, given, as long as, (?:sett|lett|tak|choos|defin|assum)ing")
_THEN = _any(
    "then, we, one, it, holds?, thus, hence, therefore, so, implies, gives?, yields?, shows?, since, because, follows, "
    r"that is, means, have, has, get, obtain, find, note, observe, recall, using, by, i\.e, in particular, which"
)
_EXISTS = _any("there (?:exists?|is|are), for some, (?:universal|absolute|numerical) constants?")
_VERB = re.compile(r"\b(satisf(y|ies)|obeys?|attains?|achieves?|guarantees?|enjoys?|ensures?|outputs?)\b")
_IDIOM = re.compile(  # a trigger that is none
    r"\b(denoted?|given|defined?) by\b|\b(a|an|the|any|each|convex|finite|compact|closed) set\b|\b(if and )?only if\b"
)
_MOODS: dict[Role, str] = {"exists": _EXISTS, "asserted": _THEN, "let": _LET, "suppose": _SUPPOSE, "if": _IF}
_TRIGGER = re.compile(rf"\b(?:{'|'.join(f'({words})' for words in _MOODS.values())})\b")
_KIND = _any("an?, any, all, every, each, positive, non-?negative, real, integer, natural, number, vector, constant")
_STATING = re.compile(  # words that end so lead straight to a condition
    rf"\b(?:{_LET}|{_SUPPOSE}|{_IF}|(?:{_SUPPOSE}|assuming|provided|such) that|with|satisfy(ing)?|and) (?:{_KIND}s? )*$"
)
_QUALIFYING = re.compile(rf"[ ,]*(?:holds |is true )?(?:{_IF}|provided that|with|such that) (?:{_KIND}s? )*")
_JOINING = re.compile(rf"[ ,]*(?:and )?(?:{_KIND}s? )*")
_RELATION = r"(?:[<>=≤≥]|\\(?:[lg]eq?(?:slant|q)?|neq?|in|sim|lesssim|gtrsim|asymp|[lg]t|coloneqq)(?![a-zA-Z]))"
_SYMBOL = r"(?:\\?[a-zA-Z]+(?:\{\\?\w+\})?(?:[_^](?:\{[^{}]*\}|\\?\w+|\*)|')*)"
_BOUND = re.compile(rf"\s*(?:[-0-9./\s]+{_RELATION}\s*)?{_SYMBOL}(?:\s*,\s*{_SYMBOL})*\s*(?:{_RELATION}|$)")
_EQUATION = re.compile(rf"\s*(?:\\begin\{{\w+\*?\}}|\\label\{{[^{{}}]*\}}|\s)*{_SYMBOL}\s*&?\s*=")
_UPDATE = re.compile(r"(?<!by the )(?<!from the )\bupdates?( rule)?( of( \w+){1,4}| is| are)?:? $")  # it defines
_CLAUSE_END = re.compile(
    r"(?<!\bi\.e)(?<!\be\.g)(?<!\bs\.t)(?<!\bi\.i\.d)(?<!\bEq)(?<!\bcf)[.?!;](?=\s|$)|\n\s*\n"
    r"|(?:,\s*and|\bbut|\bwhile|\bwhereas)(?=\s+(?:if|when|for)\b)|\botherwise\b"
)
_FULL_STOP = re.compile(r"(?<!\\right)(?<!\.)\.(?:\s|\\[,;! \\]|\}|\\(?:label|end|tag)\*?\{[^{}]*\}|\\[a-z]+)*$")


class Mention(NamedTuple):
    """A formula in its clause."""

    piece: Piece
    role: Role
    is_stated: bool  # its words lead straight to it, so that it may be any condition, and not just a domain
    before: str
    after: str


class Clause(NamedTuple):
    mentions: list[Mention]
    is_consequence: bool  # it starts with "Then"
    starts_paragraph: bool


def is_relation(latex: str) -> bool:
    return bool(re.search(_RELATION, latex))


def is_equation(latex: str) -> bool:
    """Whether it starts with a symbol and an equals sign."""
    return bool(_EQUATION.match(latex))


def clauses(pieces: list[Piece]) -> Iterator[Clause]:
    """Each has its own hypotheses: a sentence, or a part of one that has its own condition."""
    words, formulas, starts_paragraph = [""], list[Piece](), False
    for piece, following in zip([*pieces, _STOP], [*pieces[1:], _STOP, _STOP], strict=False):
        if piece.kind != "words":
            formulas.append(piece)
            words.append("")
        text = piece.text if piece.kind == "words" else "." * bool(_FULL_STOP.search(piece.text[-200:]))
        if piece.kind == "words" and formulas and not words[-1] and formulas[-1].kind == "display":
            text = "." * bool(re.match(r"\s*[A-Z]", text)) + " " + text.lstrip()
        *ended, rest = _split(text.rstrip() if following.kind == "display" else text)
        for chunk, ends_paragraph in ended:
            words[-1] += chunk
            if formulas or words[0].strip():
                is_consequence = bool(re.match(r"\s*(then|in this case)\b", words[0].lower()))
                for mentions in _mentions(words, formulas):
                    yield Clause(mentions, is_consequence, starts_paragraph)
                starts_paragraph = False
            words, formulas, starts_paragraph = [""], [], starts_paragraph or ends_paragraph
        words[-1] += rest[0]


_STOP = Piece("words", ".", 0)


def _split(text: str) -> Iterator[tuple[str, bool]]:
    start = 0
    for end in _CLAUSE_END.finditer(text):
        yield text[start : end.start()], end[0][0] == "\n"
        start = end.end()
    yield text[start:], False


def _mentions(chunks: list[str], formulas: list[Piece]) -> Iterator[list[Mention]]:
    """A condition that follows an assertion ends its clause."""
    words = [_IDIOM.sub("be", re.sub(r"[\s~]+", " ", f" {chunk} ").lower()) for chunk in chunks]
    found: list[Mention] = []
    mood: Role = "asserted"
    for i, piece in enumerate(formulas):
        before, is_stated = words[i], bool(_STATING.search(words[i]))
        triggers = list(_TRIGGER.finditer(before))
        rest = before[triggers[-1].end() :] if triggers else before
        mood = list(_MOODS)[(triggers[-1].lastindex or 0) - 1] if triggers else mood
        if piece.kind == "inline" and re.fullmatch(r"\s*\\forall[^:]*", piece.text):
            piece, mood, is_stated = piece._replace(text=piece.text.replace(r"\forall", "", 1)), "if", False
        elif _UPDATE.search(before) and is_equation(piece.text):
            mood, is_stated = "let", True
        elif any(each.role == "asserted" for each in found):
            mood, is_stated = _after_assertion(mood, found[-1].role, before, piece)
        elif mood == "if" and _starts_main_clause(rest, words[1:], formulas, i):
            mood = "asserted"
        if piece.kind == "display" and mood in ASSUMED and not is_stated:
            is_stated = bool(re.search(r"\b(define|defined|denote|be)\b", before))
            mood = mood if is_stated else "asserted"
        role: Role = "exists" if re.match(rf" (?:is|are|being) (?:\w+ ){{0,3}}{_EXISTS}", words[i + 1]) else mood
        if role == "asserted" and piece.kind == "inline" and not is_relation(piece.text):
            role = "mentioned"
        if role == "asserted" and found and found[-1].role == "if" and any(each.role == role for each in found):
            yield found
            found = []
        found.append(
            Mention(piece, role, is_stated or mood in ("let", "suppose") and before == " , ", before, words[i + 1])
        )
    yield found


def _after_assertion(mood: Role, previous: Role, before: str, piece: Piece) -> tuple[Role, bool]:
    """Only a bare "for", "if" or "where" brings a condition there, and an "and" only one more bound."""
    if _QUALIFYING.fullmatch(before) and mood != "exists":
        return "if", True
    if previous == "if" and _JOINING.fullmatch(before):
        return ("if", True) if piece.kind == "inline" and _BOUND.match(piece.text) else ("asserted", False)
    return "mentioned" if mood in ASSUMED else mood, False


def _starts_main_clause(rest: str, words: list[str], formulas: list[Piece], i: int) -> bool:
    """After "for" or "if", where no word such as "then" says so. The `words` are those after each formula."""
    if _VERB.search(rest) or re.search("[,:]", rest) and not re.fullmatch(r" ?, (and )?(?!the )(\w+ ){0,3}", rest):
        return True
    is_marked = any(re.search(rf"\b{_THEN}\b", chunk) for chunk in words[i:]) or formulas[-1].kind == "display"
    if i < len(formulas) - 1 and is_marked or not any("," in chunk for chunk in (*words[:i], rest)):
        return False
    return i == len(formulas) - 1 and not _is_followed(words[i]) or "," in rest and not _BOUND.match(formulas[i].text)


def _is_followed(words: str) -> bool:
    """Whether the main clause comes in words after the last formula."""
    return bool(re.match(r" ?,? (?:the|there|then|we)\b", words))
