"""What a grammar cannot tell: which bar opens, where an integrand ends, and which gaps and commas part clauses."""

from ..tex import commands as tex
from ..tex.tokens import Unread
from .symbols import UPRIGHT_D, Symbol

_OPENING = frozenset([*tex.OPENERS.values(), "{", "⟦", "⟪", "cases", "matrix"])
_CLOSING = frozenset([*tex.CLOSERS.values(), "}", "⟧", "⟫", "end"])
_PAIRS = {"|": "⟦⟧", "‖": "⟪⟫"}
_CONNECTIVES = frozenset(["and", "or", "⇒", "⇔", "for", "with", "if", "then", "else", ":", "∀", "∃", "eventually"])


def paired(symbols: list[Symbol]) -> list[Symbol]:
    return _clauses(_integrals(_bars(symbols)))


def _ends_operand(text: str) -> bool:
    return text in _CLOSING or text == "!" or text[:1] == '"' or text[:1].isdigit() or text.startswith("mark")


def _starts_operand(text: str) -> bool:
    return text in _OPENING or text[:1] == '"' or text[:1].isdigit() or text in ("frac", "binom", "sqrt", "root", "int")


def _awaits_operand(done: list[Symbol]) -> bool:
    """Whether these end with an operator, such as log or a sum with its limits."""
    end = len(done)
    while end and done[end - 1].text == "}":
        depth = start = 0
        for start in range(end - 1, 0, -1):
            depth += (done[start].text == "}") - (done[start].text == "{")
            if depth == 0:
                break
        if done[start - 1].text not in ("^", "_"):
            return False
        end = start - 1
    return end > 0 and done[end - 1].text.strip('"') in tex.OPERATOR_NAMES


def _bars(symbols: list[Symbol]) -> list[Symbol]:
    """A bar after an operand closes the innermost bracket if that is a bar like it. Otherwise it opens."""
    done: list[Symbol] = []
    opened: list[tuple[int, Symbol]] = []
    doubtful: dict[int, Symbol] = {}  # by depth, a bar that closed and might have opened
    for symbol, following in zip(symbols, [*symbols[1:], Symbol("", 0, 0)], strict=False):
        text, after_operand = symbol.text, bool(done) and _ends_operand(done[-1].text) and not _awaits_operand(done)
        if text in _PAIRS:
            closes = after_operand and bool(opened) and (opened[-1][1].text, opened[-1][1].size) == (text, symbol.size)
            may_close = (
                len(opened) in doubtful or following.text in ("+", "-") and done and "⟧" in (s.text for s in done)
            )
            if not closes and after_operand and text == "|" and may_close:
                advice = r"these bars pair in two ways: write `\lvert` for one that opens, `\rvert` for one that closes"
                raise Unread(advice, doubtful.get(len(opened), symbol), symbol)
            if closes and text == "|" and _starts_operand(following.text):
                doubtful[len(opened) - 1] = symbol
            text = _PAIRS[text][closes]
        elif text in _CLOSING and opened and opened[-1][1].text == "|" and text not in "⟧⟫":
            position, bar = opened.pop()  # never closed, so it is the bar of a condition
            done[position] = bar._replace(text="∣")
        if text in _OPENING:
            opened.append((len(done), symbol))
        elif text in _CLOSING and opened:
            doubtful.pop(len(opened), None)
            opened.pop()
        elif text in tex.RELATIONS.values() or text in (",", "gap", *_CONNECTIVES):
            doubtful.pop(len(opened), None)
        done.append(symbol._replace(text=text))
    if opened:
        raise Unread("this bracket is never closed", opened[-1][1])
    return done


def _integrals(symbols: list[Symbol]) -> list[Symbol]:
    """Each integral sign, from the last, takes the first differential after it: int SCRIPTS of BODY d NAME end."""
    symbols = list(symbols)
    for sign in reversed([i for i, symbol in enumerate(symbols) if symbol.text == '"int"']):
        start = _after_scripts(symbols, sign + 1)
        d, in_fraction = _differential(symbols, sign, start)
        end = _after_scripts(symbols, d + 2)
        variable, body = symbols[d + 1 : end], symbols[start:d]
        if not body or in_fraction and body[-1].text == "{":
            body.append(symbols[d]._replace(text="1"))
        if in_fraction:
            stop = _after_group(symbols, end + 1)
            body, end = [*body, *symbols[end:stop]], stop
        mark = symbols[sign]._replace(text="int")
        head = [mark, *symbols[sign + 1 : start], mark._replace(text="of")]
        symbols[sign:end] = [*head, *body, mark._replace(text="d"), *variable, symbols[end - 1]._replace(text="end")]
    return symbols


def _differential(symbols: list[Symbol], sign: int, start: int) -> tuple[int, bool]:
    """Its position, and whether it ends the numerator of a fraction."""
    texts, depth, numerator_end = [*(symbol.text for symbol in symbols), "", ""], 0, -1
    for i in range(start, len(symbols)):
        if texts[i] == "frac" and depth == 0:
            numerator_end = _after_group(symbols, i + 1) - 1
        if texts[i] in ('"d"', UPRIGHT_D) and texts[i + 1][:1] == '"' and texts[i + 1] not in ('"d"', UPRIGHT_D):
            end = _after_scripts(symbols, i + 2)
            rest = _after_group(symbols, end + 1) if end == numerator_end else end
            is_last = not _starts_operand(texts[rest]) or texts[rest] in ('"d"', UPRIGHT_D, "int")
            if (depth == 0 or end == numerator_end) and (is_last or depth == 0 and texts[i] == UPRIGHT_D and i > start):
                return i, depth > 0
        depth += (texts[i] in _OPENING or texts[i] == "int") - (texts[i] in _CLOSING)
        if depth < 0 or depth == 0 and texts[i] in tex.RELATIONS.values():
            break
    raise Unread(r"an integrand must end with its differential, as in `\int_0^1 t \, dt`", symbols[sign])


def _after_group(symbols: list[Symbol], i: int) -> int:
    depth = 0
    for end in range(i, len(symbols)):
        depth += (symbols[end].text == "{") - (symbols[end].text == "}")
        if depth == 0:
            return end + 1
    return len(symbols)


def _after_scripts(symbols: list[Symbol], i: int) -> int:
    while i < len(symbols) and symbols[i].text in ("^", "_"):
        i = _after_group(symbols, i + 1)
    return min(i, len(symbols))


def _clauses(symbols: list[Symbol]) -> list[Symbol]:
    """A gap counts only between two operands. A ∀ or an `if` after a formula starts its conditions."""
    done: list[Symbol] = []
    starts = [""]  # the first symbol within each open bracket
    for symbol, following in zip(symbols, [*symbols[1:], Symbol("", 0, 0)], strict=False):
        text, previous = symbol.text, done[-1].text if done else ""
        starts[-1] = starts[-1] or text
        if text == "gap" and previous == ",":
            done[-1] = done[-1]._replace(text="gap")
            continue
        if text == "gap" and not (_ends_operand(previous) and _starts_operand(following.text)):
            continue
        if text in _CONNECTIVES and previous in (",", "gap"):
            done.pop()
        if text in (",", "gap") and previous in _CONNECTIVES:
            continue
        if text in ("∀", "if", "for", "with") and done and starts[-1] not in ("∀", "∃", "eventually", "if"):
            if done[-1].text == "for":
                continue
            if _ends_operand(done[-1].text):
                text, starts[-1] = "," if starts[-1] == "for" and text != "for" else "for", "for"
        if text in _OPENING or text == "int":
            starts.append("")
        elif text in _CLOSING and starts[1:]:
            starts.pop()
        done.append(symbol._replace(text=text))
    return done
