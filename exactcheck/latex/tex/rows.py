"""A display's rows, joined into chains without their labels and reasons; and the links of a chain."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from . import commands as tex
from .tokens import Stream, Token, Unread, written

Tokens = list[Token]

ALIGNMENTS = re.compile(
    r"(equation|align(ed)?(at)?|flalign|gather(ed)?|multlined?|eqnarray|IEEEeqnarray|split|displaymath|dmath)\*?"
)
_CONDITION = re.compile(  # words that qualify a formula, and so are no mere reason
    r"\W*(if|for|when(ever)?|where|with|provided|assuming|unless|whereas|while|given|and|or|otherwise|on|in|at|s\. ?t"
    r"|such|subject|a\. ?[se]|w\. ?[hp]|almost|uniformly|eventually|up to|as\W*$|mod)\b",
    re.IGNORECASE,
)
_REASON = re.compile(r"\s*([(\[]|(by|since|because|using|from|due to|as)\b)", re.IGNORECASE)
_NAMED_REASON = re.compile(r"^\W*[A-Z]\w|inequality|defin|lemma|theorem|convex|smooth|assumption|bound|rule|ity\b")
_PROPERTY = re.compile(r"\b(even|odd|large|small|prime)\b")  # a reason that says so may be a condition
_DEFINING = re.compile(r"\W*(\\\w+\W*)*?(def|\\Delta|\\triangle|\\vartriangle)\W*", re.IGNORECASE)
_QUALIFYING = re.compile(r"(\\\w+[ {]*)*(d|D|p|P|law|a\. ?[se]\.?|\?|!|w\. ?[hp].*)[ }]*|.*\\(to|rightarrow)\b.*")
_GAPS = (r"\quad", r"\qquad")
_QUALIFIERS = (*tex.TEXTS, r"\forall")
_STACKED = r"\stacked"  # no command: what stands for a symbol with another over it, which is not read


def chains(tokens: Sequence[Token]) -> list[Tokens]:
    """A row goes on with the chain above it if it starts with a relation or an operator, or if that is unfinished."""
    found: list[Tokens] = []
    for row in _split(list(_bare(tokens)), "\\\\"):
        for cells in _columns(_split(row, "&")):
            if line := trimmed(_without_reason([token for cell in cells for token in cell])):
                if found and _continues(found[-1], line, cells):
                    if line[0].text in tex.RELATIONS:
                        found[-1:] = _round_condition(found[-1])
                    found[-1] += [Token(" ", line[0].start), *line]
                else:
                    found.append(line)
    return [chain for line in found if (chain := trimmed(line, ",", ".", ";"))]


def _round_condition(chain: Tokens) -> list[Tokens]:
    """A condition within a chain belongs to its own link: so the chain before, that link, and its right side."""
    head, tail, relations = _parts(chain)
    if not tail or not relations or any(chain[i].text in tex.ARROWS for i in _outermost(chain)):
        return [chain]
    before = [head[: relations[-1]]] if relations[1:] else []
    return [*before, chain[[-1, *relations][-2] + 1 :], head[relations[-1] + 1 :]]


def _parts(chain: Tokens) -> tuple[Tokens, Tokens, list[int]]:
    """The chain proper, what follows it, and where its relations are."""
    cut = next((i for i in _outermost(chain) if _starts_clause(chain, i)), len(chain))
    return chain[:cut], chain[cut:], [i for i in _outermost(chain[:cut]) if _is_relation(chain, i)]


def links(chain: Tokens) -> Iterator[tuple[Tokens, Token, Token]]:
    """Each relation with its two sides and the chain's conditions; then the relation, and its right side's end."""
    if arrows := [i for i in _outermost(chain) if chain[i].text in tex.ARROWS]:
        yield from _between(chain, arrows, [])
        return
    head, tail, relations = _parts(chain)
    if not relations:
        if any(chain[i].text in tex.RELATIONS for i in _outermost(chain)):
            yield chain, chain[0], chain[-1]
    elif _words_at(trimmed(tail, ","), 0) == "and":
        rest = Stream(trimmed(tail, ",")[1:])
        rest.argument()
        yield from _between(head, relations, [])
        yield from links(trimmed(list(rest)))
    else:
        yield from _between(head, relations, tail)


def _between(chain: Tokens, marks: list[int], tail: Tokens) -> Iterator[tuple[Tokens, Token, Token]]:
    for (before, mark), after in zip(pairwise([-1, *marks]), [*marks[1:], len(chain)], strict=True):
        link = trimmed(chain[before + 1 : after], ",", ":")
        yield [*link, *tail], chain[mark], (link or chain)[-1]


def _is_relation(chain: Tokens, i: int) -> bool:
    return chain[i].text in tex.RELATIONS and not (i and chain[i - 1].text in ("^", "_"))


def _starts_clause(chain: Tokens, i: int) -> bool:
    """Whether the chain proper ends here, before a condition or another formula."""
    if chain[i].text in _GAPS:
        before, after = trimmed(chain[:i]), trimmed(chain[i:])
        return bool(before and after) and not _is_infix(before[-1]) and not _is_infix(after[0])
    words = _words_at(chain, i)
    return chain[i].text in (",", ";", r"\forall", r"\exists") or bool(words and _CONDITION.match(words))


def _is_infix(token: Token) -> bool:
    return token.text in tex.RELATIONS or token.text in tex.JOINERS or token.text in tex.ARROWS


def _words_at(tokens: Tokens, i: int) -> str | None:
    return Stream(tokens[i + 1 :]).word() if tokens and tokens[i].text in tex.TEXTS else None


def trimmed(tokens: Tokens, *marks: str) -> Tokens:
    """Without space and these marks at either end."""

    def is_blank(i: int) -> bool:
        text, before = tokens[i].text, tokens[i - 1].text if i else ""
        is_mark = text in marks and before not in tex.SIZES and not (text == "." and (before == "." or i == start))
        return text.isspace() or text in tex.SPACES or text in _GAPS or is_mark

    start, end = 0, len(tokens)
    while start < end and is_blank(start):
        start += 1
    while start < end and is_blank(end - 1):
        end -= 1
    return tokens[start:end]


def _bare(tokens: Sequence[Token]) -> Iterator[Token]:
    """Without the environments that only align, and without labels, tags and what is written over a relation."""
    stream = Stream(tokens)
    for token in stream:
        text = token.text
        if text in (r"\begin", r"\end") and ALIGNMENTS.fullmatch(name := _environment(stream)):
            stream.argument()
            if text == r"\begin" and re.match(r"\[[tbc]\]", stream.ahead(3)):
                stream.optional()
            if text == r"\begin" and re.search(r"at\b|IEEE", name):
                stream.argument()
        elif text in tex.UNSEEN_WITH_ARGUMENT or text in (r"\tag", r"\textcolor"):
            stream.skip("*")
            stream.optional()
            argument = stream.argument()
            if text == r"\textcolor":
                stream.push(stream.argument())
            elif text == r"\tag" and _CONDITION.match(written(argument).removeprefix(r"\text")):
                yield from [
                    token._replace(text=r"\text"),
                    token._replace(text="{"),
                    *argument,
                    token._replace(text="}"),
                ]
        elif text == r"\addtocounter":
            stream.argument(), stream.argument()
        elif text in (r"\raisebox", r"\scalebox"):
            stream.argument()
            stream.push([each for each in stream.argument() if each.text != "$"])
        elif text in tex.WRAPPERS:
            stream.push(stream.argument())
        elif text in (r"\overset", r"\stackrel", r"\underset"):
            stream.push(_stacked(token, stream.argument(), stream.argument()))
        elif text in ("\\\\", r"\intertext", r"\shortintertext"):
            if text != "\\\\":
                stream.argument()
            elif re.match(r"\*?\[ *-?[0-9.\\]", stream.ahead(5)):
                stream.until("]")
            yield token._replace(text="\\\\")
        elif text == "{" and re.match(r"(\{\})?[=<>+,:-]?(\{\})?\}(?![\^_0-9])", stream.ahead(7)):
            stream.push(stream.until("}"))
        elif text == ":" and stream.ahead() == "=" or text == "=" and stream.ahead() == ":":
            stream.take()
            yield token._replace(text=r"\coloneqq")
        elif text == r"\not" and stream.skip("="):
            yield token._replace(text=r"\ne")
        elif text in ("<", ">") and stream.ahead() == "=":
            stream.take()
            yield token._replace(text=r"\le" if text == "<" else r"\ge")
        elif text in ("^", "_") and stream.peek() == "{":
            yield from [token, *stream.take()]
        elif text in tex.TEXTS and stream.skip("{"):
            yield from [token, token._replace(text="{"), *stream.until("}"), token._replace(text="}")]
        elif text not in tex.UNSEEN:
            yield token


def _environment(stream: Stream) -> str:
    return stream.ahead(24).strip().partition("}")[0].removeprefix("{")


def _stacked(command: Token, note: Tokens, base: Tokens) -> Tokens:
    """Over a relation stands its reason, unless that makes it another relation. Under an operator stand its limits."""
    if not any(token.text in tex.RELATIONS or token.text in tex.ARROWS for token in base):
        script = "_" if command.text == r"\underset" else "^"
        opening = [command._replace(text=text) for text in (script, "{")]
        is_operator = bool(base) and base[0].text in (*tex.OPERATORS, r"\operatorname", r"\mathbb", r"\mathop")
        return (
            [*base, *opening, *note, command._replace(text="}")] if is_operator else [command._replace(text=_STACKED)]
        )
    if _DEFINING.fullmatch(written(note)):
        return [command._replace(text=r"\coloneqq")]
    is_qualified = _QUALIFYING.fullmatch(written(note)) and written(base) != r"\sim"
    return [command._replace(text=r"\approx")] if is_qualified else [t for t in base if t.text not in ("{", "}")]


def _depths(tokens: Tokens, brackets: bool) -> Iterator[int]:
    """For each token, the number of groups and environments that are open before it, and perhaps of brackets."""
    depth = 0
    for token in tokens:
        yield depth
        depth += (token.text in ("{", r"\begin")) - (token.text in ("}", r"\end"))
        depth += brackets * ((token.text in tex.OPENERS) - (token.text in tex.CLOSERS))


def _outermost(tokens: Tokens, brackets: bool = True) -> list[int]:
    return [i for i, depth in enumerate(_depths(tokens, brackets)) if depth == 0]


def _split(tokens: Tokens, mark: str) -> list[Tokens]:
    cuts = [i for i in _outermost(tokens, brackets=False) if tokens[i].text == mark]
    return [tokens[start + 1 : end] for start, end in pairwise([-1, *cuts, len(tokens)])]


def _has_relation(tokens: Tokens) -> bool:
    return any(_is_relation(tokens, i) for i in _outermost(tokens))


def _columns(cells: list[Tokens]) -> list[list[Tokens]]:
    """A row may hold several formulas, each in two cells. Any other cell after a formula is set off by a gap."""
    columns = [cells[:1]]
    for cell, following in zip(cells[1:], [*cells[2:], []], strict=False):
        formula, own = trimmed([token for earlier in columns[-1] for token in earlier]), trimmed(cell)
        if not own or not formula or _is_infix(formula[-1]) or _is_infix(own[0]) or len(columns[-1]) == 1:
            is_apart = own and _has_relation(formula) and not _is_infix(formula[-1]) and not _is_infix(own[0])
            columns[-1].append([own[0]._replace(text=r"\qquad"), *cell] if is_apart else cell)
        elif not _has_relation(own) and _has_relation(trimmed(following)[:1]) and own[0].text not in _QUALIFIERS:
            columns.append([cell])
        else:
            columns[-1].append([own[0]._replace(text=r"\qquad"), *cell])
    return columns


def _without_reason(row: Tokens) -> Tokens:
    """A reason ends its row: a reference, or words that read as a reason does."""
    for i in _outermost(row, brackets=False):
        before = trimmed(row[:i], "(", "[") if row[i].text in tex.TEXTS or row[i].text in tex.REFERENCES else []
        before = trimmed(before[:-1]) if before and before[-1].text in tex.SIZES else before
        if not before or _is_infix(before[-1]):
            continue
        start, after = next(j for j in range(i, 0, -1) if row[j - 1] is before[-1]), Stream(row[i + 1 :])
        between, words = {token.text for token in row[start:i]}, after.word()
        if row[i].text in tex.TEXTS and (_CONDITION.match(words) or _PROPERTY.search(words)):
            break
        if after.peek() in tex.JOINERS or after.peek() in tex.RELATIONS and words[-1:] in (")", "]"):
            break  # the formula goes on
        is_named = between & {*_GAPS} and (between & {"(", "["} or _NAMED_REASON.search(words))
        if row[i].text in tex.REFERENCES or _REASON.match(words) or is_named and not _has_relation(row[i:]):
            return row[:start]
    return row


def _continues(chain: Tokens, line: Tokens, cells: list[Tokens]) -> bool:
    first = next((token for token in line if token.text not in (*tex.SIZES, ".")), line[0])
    is_open = list(_depths([*chain, first], brackets=True))[-1] > 0
    if is_open or _is_infix(chain[-1]) or first.text in tex.RELATIONS or first.text in tex.ARROWS:
        if first.text in tex.RELATIONS:
            chain[:] = trimmed(chain, ",")
        return True
    if first.text in (r"\forall", r"\exists") or _CONDITION.match(_words_at(line, 0) or ""):
        return _words_at(line, 0) != "and" and first.text != r"\exists" and not _has_colon(line)
    if not _has_relation(line):
        if first.text not in tex.JOINERS and chain[-1].text not in (",", "."):
            chain.append(first._replace(text=r"\qquad"))  # it may be a factor, and the reader will ask
        return first.text in tex.JOINERS or chain[-1].text == r"\qquad"
    if first.text not in tex.JOINERS or chain[-1].text in (",", ".", ";"):
        return False
    if not _has_relation(chain) or len(cells) > 1 and not trimmed(cells[0]) or first.text != "-":
        return True
    if len(cells) > 1:
        return False
    raise Unread("this row may go on with the one above, or start a formula: put a comma or an & before it", first)


def _has_colon(line: Tokens) -> bool:
    return any(line[i].text in (":", r"\colon") for i in _outermost(line))
