"""From TeX's tokens to the grammar's symbols. A name is in quotes, with its font and accent spelt out: "x_hat"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...kernel import limits
from ..tex import commands as tex
from ..tex.macros import OPAQUE
from ..tex.tokens import Stream, Token, Unread, tokenize, two_ways, written

_PHRASES = {
    r"for (all |every )?(sufficiently )?large": "eventually",
    r"for (all|every|any|each)": "∀",
    r"if and only if|iff": "⇔",
    r"for|when(ever)?|provided( that)?|as long as": "for",
    r"with|where|such that|s\. ?t\.": "with",
    r"otherwise|o\. ?w|o/w": '"otherwise"',
    r"implies": "⇒",
    **{word: word for word in ("if", "then", "else", "and", "or", "not", "mod")},
}
_MARKS = {"*": "star", "'": "prime", "+": "plus", "++": "plusplus", "-": "minus", "⊤": "transpose", "†": "dagger"}
_TABLES = {"cases": "cases", "dcases": "cases", "pmatrix": "matrix", "bmatrix": "matrix"}
_LETTER = re.compile(r"[A-Za-zα-ωΓΔΘΛΞΠΣΦΨΩ]")
_SPLIT_WORDS: dict[tuple[str, ...], str] = {('"P_bb"', '"r"'): '"Pr"', ('"V_bb"', '"ar"'): '"Var"'}
_SIDES = {"|": "⟦⟧", "‖": "⟪⟫", "<": "⟨⟩", ">": "⟨⟩"}
UPRIGHT_D = '"d_upright"'


class Symbol(NamedTuple):
    text: str
    start: int
    end: int
    size: str = ""  # of a bar that does not tell its side


def symbols(tokens: Sequence[Token], depth: int = 0) -> list[Symbol]:
    limits.NESTING.check(depth)
    return _Lexer(tokens, depth).run()


class _Lexer:
    def __init__(self, tokens: Sequence[Token], depth: int) -> None:
        self.stream, self.depth, self.found = Stream(tokens), depth, list[Symbol]()

    def run(self) -> list[Symbol]:
        for token in self.stream:
            self._read(token)
            if word := _SPLIT_WORDS.get(tuple(symbol.text for symbol in self.found[-2:])):
                self.found[-2:] = [Symbol(word, self.found[-2].start, self.found[-1].end)]
        return self.found

    def _emit(self, text: str, first: Token, last: Token | Symbol | None = None) -> None:
        self.found.append(Symbol(text, first.start, (last or first).end))

    def _inner(self, tokens: Sequence[Token]) -> list[Symbol]:
        return symbols(tokens, self.depth + 1)

    def _read(self, token: Token) -> None:
        text, stream = token.text, self.stream
        if text.isspace() or text in tex.SPACES or text in tex.UNSEEN:
            return
        if text.isascii() and text.isdigit() or text == "." and stream.ahead().isdigit():
            self._number(token)
        elif text == "." and stream.ahead(2) == "..":
            self._emit('"…"', token, [*stream.take(), *stream.take()][-1])
        elif text in tex.LETTERS or text in tex.OPERATORS or _LETTER.fullmatch(text):
            self._emit(f'"{tex.LETTERS.get(text) or text.lstrip(chr(92))}"', token)
        elif text in ("^", "_", "'"):
            self._script(token)
        elif text in tex.SIGNS:
            self._emit(tex.SIGNS[text], token)
        elif text == "{":
            stream.push([token])
            self._group(token)
        elif text in tex.SIZES:
            self._sized(token)
        elif text in tex.FRACTIONS or text == r"\sqrt":
            self._with_arguments(token)
        elif text in tex.TEXTS or text in tex.UPRIGHT:
            stream.skip("*")
            self._words(token, *self._argument(token))
        elif text in tex.OLD_FONTS:
            rest = list(stream)
            stream.push([token._replace(text=tex.OLD_FONTS[text]), token._replace(text="{"), *rest])
        elif text in tex.FONTS or text in tex.ACCENTS:
            self._decorated(token)
        elif text in (r"\underbrace", r"\overbrace"):
            self._group(token)
            if stream.skip("_" if text == r"\underbrace" else "^"):
                stream.argument()
        elif text == r"\substack":
            self.found += self._inner([t._replace(text=",") if t.text == "\\\\" else t for t in stream.argument()])
        elif text == r"\begin":
            self._table(token)
        elif text == r"\penalty":
            while re.fullmatch("[-0-9]", stream.ahead()):
                stream.take()
        else:
            raise _unknown(token, stream)

    def _number(self, first: Token) -> None:
        """Groups of three digits may be parted by `{,}` or a thin space."""
        ahead = first.text + self.stream.ahead(1000)
        found = re.match(r"[0-9]{1,3}((\{,\}|\\,|,\\!)[0-9]{3})+(?![0-9])(\.[0-9]+)?|[0-9]*(\.[0-9]+)?", ahead)
        assert found
        last = [first, *(self.stream.take()[0] for _ in tokenize(found[0])[1:])][-1]
        rest, digits = ahead[found.end() :], re.sub(r"[^0-9.]", "", found[0])
        if power := re.match(r"[eE]([-+]?[0-9]+)", rest):
            ways = rf"{digits} \times 10^{{{power[1]}}}", f"{digits} e {power[1]}"
            raise two_ways(digits + power[0], *ways, first, last)
        if more := re.match(r",(0[0-9]+)|\{,\}([0-9]+)", rest):
            after = more[1] or more[2]
            raise two_ways(digits + more[0], digits + after, f"{digits}.{after}", first, last)
        self._emit("0" * digits.startswith(".") + digits, first, last)

    def _argument(self, command: Token) -> tuple[list[Token], Token]:
        """Its tokens, and its last one, which may be the closing brace."""
        braced = self.stream.peek() == "{"
        tokens = self.stream.argument()
        last = tokens[-1] if tokens else command
        return tokens, last._replace(text=last.text + "}" * braced)

    def _braced(self, command: Token, is_last: bool = True) -> tuple[list[Symbol], Token]:
        """The symbols of an argument. Without braces TeX takes one token, though the writer may have meant more."""
        stream, first = self.stream, self.stream.peek()
        if first != "{":
            if first in (*tex.FONTS, *tex.UPRIGHT, *tex.TEXTS, *tex.FRACTIONS, r"\sqrt", *tex.ACCENTS):
                outer, self.found = self.found, []
                self._read(stream.take()[0])
                inner, self.found = self.found, outer
                return inner, Token("}", inner[-1].end - 1) if inner else command
            taken = stream.take()
            more = re.match(r"[0-9]+(\.[0-9]+)?|\.[0-9]+" if first.isdigit() else r"\w+|\\\w+", stream.ahead(20))
            if more and (is_last and first.isdigit() or first == "-"):
                name, rest = command.text, more[0]
                ways = f"{name}{{{first}{rest}}}", f"{name}{{{first}}} \\cdot {rest}"
                raise two_ways(name + first + rest, *ways, command, taken[0]._replace(text=first + rest))
            stream.push(taken)
            if not first or first in tex.OPENERS or first in tex.SIZES:
                raise Unread(f"put what belongs to `{command.text}` in braces", command)
        tokens, last = self._argument(command)
        for i, token in enumerate(tokens):
            if token.text in (r"\over", r"\choose") and written(tokens[:i]).count("{") == written(tokens[:i]).count(
                "}"
            ):
                kind, top, bottom = "frac" if token.text == r"\over" else "binom", tokens[:i], tokens[i + 1 :]
                parts = [_enclosed(self._inner(part), command, last) for part in (top, bottom)]
                return [Symbol(kind, command.start, last.end), *parts[0], *parts[1]], last
        return self._inner(tokens), last

    def _group(self, command: Token, is_last: bool = True) -> None:
        inner, last = self._braced(command, is_last)
        is_plain = command.text == "{" and len(inner) <= 1  # such braces change nothing
        self.found += inner if is_plain else _enclosed(inner, command, last)

    def _script(self, token: Token) -> None:
        if token.text == "'":
            self.found += [Symbol(text, token.start, token.end) for text in ("^", "markprime")]
            return
        is_upright_t = re.match(r"\s*\{*\s*\\(math(sf|rm)|text\w*|rm|sf)\W*T\s*(\}|$)", self.stream.ahead(12))
        inner, last = self._braced(token)
        texts = "".join(symbol.text for symbol in inner)
        if texts == "''":
            self.stream.push([token._replace(text="'")] * 2)
        elif inner:
            self._emit(token.text, token)
            if mark := _MARKS.get("⊤" if is_upright_t and texts == '"T"' and token.text == "^" else texts):
                self._emit(f"mark{mark}", token, last)
            else:
                self.found += _enclosed(inner, token, last)

    def _with_arguments(self, command: Token) -> None:
        if command.text != r"\sqrt":
            self._emit(tex.FRACTIONS[command.text], command)
            self._group(command, is_last=False)
        elif degree := self.stream.optional():
            self._emit("root", command)
            self.found += _enclosed(self._inner(degree), command, degree[-1])
        else:
            self._emit("sqrt", command)
        self._group(command)

    def _sized(self, size: Token) -> None:
        """A size may tell the side of a bar."""
        (token,) = self.stream.take() or [size]
        sign, side = tex.SIGNS.get(token.text), re.sub(r"\\[bB]igg?|\\m(?=left|right)|\\", "", size.text)[:1]
        if token.text == ".":
            return
        if token.text == "{":
            self.stream.push([size, *self.stream.until("}")])
        elif sign is None:
            raise Unread(f"`{size.text}` needs a bracket after it", size)
        elif side == "m" and sign == "|":
            self._emit("∣", size, token)
        elif side in ("l", "r") and sign in _SIDES:
            self._emit(_SIDES[sign][side == "r"], size, token)
        else:
            self.found.append(Symbol(sign, size.start, token.end, size.text))

    def _words(self, command: Token, tokens: list[Token], last: Token) -> None:
        """Text holds a name, or words that join formulas, or those with mathematics between dollar signs."""
        stream = Stream(tokens)
        while stream.peek():
            plain = [token for token in stream.until("$") if token.text not in (*tex.OLD_FONTS, "{", "}")]
            words = " ".join("".join(" " if t.text in tex.SPACES else t.text for t in plain).split())
            words = words.replace("\\_", "_")
            if command.text in tex.UPRIGHT and words == "d":
                self._emit(UPRIGHT_D, command, last)
            elif meaning := _phrase(words.strip(" ,.").lower()):
                self._emit(meaning, command, last)
            elif re.fullmatch(r"[A-Za-z]\w*", words, re.ASCII):
                self._emit(f'"{words}"', command, last)
            elif command.text in tex.UPRIGHT and not re.search(r"(?<![\\a-zA-Z])[a-zA-Z]{2}", words):
                self.found += self._inner(tokens)
                return
            elif words.strip(" .") == ",":
                self._emit(",", command, last)
            elif words.strip(" ."):
                raise Unread(f"cannot read the words `{words}`", command, last)
            self.found += self._inner(stream.until("$"))

    def _decorated(self, command: Token) -> None:
        """Bold goes on every letter. Another font or an accent goes on one, which may have scripts."""
        suffix = tex.FONTS.get(command.text) or tex.ACCENTS[command.text]
        inner, last = self._braced(command, is_last=False)
        texts = [symbol.text for symbol in inner]
        if command.text in tex.FONTS and re.fullmatch(r'("[A-Za-z]"){3,}|"[PT]""r"', "".join(texts)):
            self._emit('"' + "".join(texts).replace('"', "") + '"', command, last)
        elif suffix == "bold" and len(texts) == 1 and texts[0].endswith(('_cal"', '_bb"')):
            self.found += inner
        elif texts == ["1"] and suffix in ("bold", "bb"):
            self._emit('"indicator"', command, last)
        elif texts[:1] and texts[0][0] == '"' and texts[1:2] in ([], ["_"], ["^"]) and _only_scripts(texts[1:]):
            self._emit(f'{texts[0][:-1]}_{suffix}"', command, inner[0] if texts[1:] else last)
            self.found += inner[1:]
        elif command.text in tex.FONTS and suffix == "bold":
            self.found += [s._replace(text=f'{s.text[:-1]}_bold"') if len(s.text) == 3 else s for s in inner]
        else:
            raise Unread(f"`{command.text}` is read only on one letter", command, last)

    def _table(self, begin: Token) -> None:
        name = self.stream.word()
        if name == "array" and self.found and self.found[-1].text == "⦃":
            name = "cases"
            self.found.pop()
            self.stream.argument()
        if not (kind := _TABLES.get(name.rstrip("*"))):
            raise Unread(f"the environment `{name}` is not read within a formula", begin)
        rows: list[list[list[Token]]] = [[[]]]
        depth, last = 0, begin
        for last in self.stream:
            depth += (last.text in ("{", r"\begin")) - (last.text in ("}", r"\end"))
            if depth < 0:
                self.stream.argument()
                break
            if depth == 0 and last.text == "\\\\":
                rows.append([[]])
            elif depth == 0 and last.text == "&":
                rows[-1].append([])
            else:
                rows[-1][-1].append(last)
        self._emit(kind, begin)
        for cells in filter(None, ([cell for tokens in row if (cell := self._cell(tokens))] for row in rows)):
            for cell in cells:
                self.found += [*cell, cell[-1]._replace(text="&")]
            self.found[-1] = self.found[-1]._replace(text="\\")
        self.found[-1] = Symbol("end", last.start, last.end)

    def _cell(self, tokens: list[Token]) -> list[Symbol]:
        """Without its punctuation, and the word before a condition."""
        while tokens and (tokens[-1].text in (".", ",", ";", *tex.SPACES) or tokens[-1].text.isspace()):
            tokens.pop()
        cell = self._inner(tokens)
        while cell and cell[0].text in ("if", "for", "gap", ",", ":"):
            cell.pop(0)
        return [cell[0]._replace(text='"otherwise"')] if [symbol.text for symbol in cell] == ["else"] else cell


def _enclosed(inner: list[Symbol], first: Token, last: Token) -> list[Symbol]:
    """In braces. Those of an argument lie just outside it, so that a message can quote it."""
    start = first.start if first.text == "{" or not inner else inner[0].start
    return [Symbol("{", start, start), *inner, Symbol("}", last.end, last.end)]


def _only_scripts(texts: list[str]) -> bool:
    depth = 0
    for text in texts:
        if depth == 0 and text not in ("_", "^", "{") and not text.startswith("mark"):
            return False
        depth += (text == "{") - (text == "}")
    return True


def _phrase(words: str) -> str | None:
    return next((meaning for pattern, meaning in _PHRASES.items() if re.fullmatch(pattern, words)), None)


def _unknown(token: Token, stream: Stream) -> Unread:
    if token.text == OPAQUE:
        (token,) = stream.take() or [token]
        return Unread(f"the definition of `{token.text}` needs TeX itself: give a plain one, or write it out", token)
    if re.fullmatch(r"\\[A-Za-z@]+", token.text):
        return Unread(f"`{token.text}` is not read: if it is a macro, give its definition or write it out", token)
    return Unread(f"cannot read `{token.text}` here", token)
