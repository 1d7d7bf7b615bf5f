"""Macro expansion. A macro that needs more of TeX than is done here is left in place, behind the mark OPAQUE."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from ...kernel import Limit, LimitExceeded
from .tokens import Stream, Token, tokenize, written

DEPTH = Limit(200, "macros within one another")
TOKENS = Limit(2_000_000, "tokens from macros and included files")
OPAQUE = r"\unexpanded"

_KEPT = re.compile(  # these give a paper its structure, however a style draws them
    r"\\(begin|end|label|tag|(eq|auto|c|C)?ref|cite[pt]?|(sub)*section|chapter|paragraph|title|item|newtheorem"
    r"|input|include|usepackage|left|right|[bB]igg?[lrm]?|text|(end)?proof|[\[\]()\\,;:! ])"
)
_PROGRAMMING = re.compile(r"\\(\w*@|if(?!(f|x|true|false|mmode)$)|If[A-Z]|loop$|futurelet|mathchoice)")
_DISPLAY = re.compile(r"\\begin ?\{(equation|align|gather|multline|eqnarray)|\\\[")
_CONDITIONAL = re.compile(r"\\if(?!(f|thenelse|toggle|bool|def|undef|strequal|strempty)$)[a-z@A-Z]*")


@dataclass(frozen=True)
class Macro:
    body: tuple[str, ...]
    delimiters: tuple[str, ...] = ()  # for each parameter the token that ends it, or nothing
    default: tuple[str, ...] | None = None  # of an optional first argument
    prefix: tuple[str, ...] = ()  # what a \def asks for before its first argument
    is_final: bool = False  # its body is not expanded again
    is_sized: bool = False  # a paired delimiter, which takes a star or a size


def _texts(tokens: Iterable[Token]) -> tuple[str, ...]:
    """A line's end within a macro is a space."""
    return tuple(" " if token.text.isspace() else token.text for token in tokens)


def _opaque(name: str) -> Macro:
    return Macro((OPAQUE, name), is_final=True)


class Expander:
    """Holds the macros that it has met. A command in `actions` is carried out, and leaves nothing."""

    def __init__(self) -> None:
        self.macros: dict[str, Macro | None] = {r"\mathpalette": Macro(("#1", "{", "}", "{", "#2", "}"), ("", ""))}
        self.stream = Stream([])
        self._groups: list[dict[str, Macro | None]] = []  # for each open group, the meanings that its end restores
        self._switches = {r"\iftrue": True, r"\iffalse": False, r"\ifmmode": True}
        self._followed: list[bool] = []  # for each open conditional, whether its truth is known
        self._made = 0
        self.actions: dict[str, Callable[[Token], object]] = {
            **dict.fromkeys([r"\newcommand", r"\renewcommand", r"\providecommand"], self._newcommand),
            **dict.fromkeys([r"\def", r"\gdef", r"\edef", r"\xdef"], self._def),
            **{rf"\{verb}DocumentCommand": self._document_command for verb in ("New", "Renew", "Declare", "Provide")},
            **dict.fromkeys([r"\newenvironment", r"\renewenvironment"], self._newenvironment),
            **dict.fromkeys([r"\DeclarePairedDelimiter", r"\DeclarePairedDelimiterX"], self._paired_delimiter),
            r"\DeclareRobustCommand": self._newcommand,
            r"\DeclareMathOperator": self._operator,
            r"\let": self._let,
            r"\newif": self._newif,
            r"\else": self._else,
            r"\fi": lambda _: self._followed and self._followed.pop(),
            r"\csname": self._csname,
            r"\@tfor": self._for_each,
            r"\expandafter": self._expandafter,
        }

    def expand(self, tokens: Iterable[Token]) -> list[Token]:
        self.stream = Stream(tokens)
        done: list[Token] = []
        for token in self.stream:
            if token.text in (r"\begin", r"\end") and self._opens_own_environment(token):
                continue
            if token.text[0] == "\\" and (final := self._step(token)) is not None:
                done += final
                continue
            if token.text in ("{", r"\begin"):
                self._groups.append({})
            elif token.text in ("}", r"\end") and self._groups:
                self.macros |= self._groups.pop()
            done.append(token)
        return done

    def insert(self, tokens: list[Token]) -> None:
        self._made += len(tokens) + 1
        TOKENS.check(self._made)
        self.stream.push(tokens)

    def _step(self, token: Token) -> list[Token] | None:
        """Expand a command once. Gives what is not to be expanded again, or None if the command is not ours."""
        if macro := self.macros.get(token.text):
            return self._call(token, macro)
        if token.text in self.actions:
            self.actions[token.text](token)
        elif _CONDITIONAL.fullmatch(token.text):
            return self._if(token)
        else:
            return None
        return []

    def _call(self, call: Token, macro: Macro) -> list[Token]:
        def made(texts: Iterable[str]) -> list[Token]:
            return [Token(text, call.start, call.file, call.depth + 1) for text in texts]

        if macro.is_final or not all(map(self.stream.skip, macro.prefix)):
            return made(macro.body if macro.is_final else (OPAQUE, call.text))
        if macro.is_sized and not self.stream.skip("*"):
            self.stream.optional()
        arguments: list[list[Token]] = []
        for end in macro.delimiters:
            if macro.default is not None and not arguments:
                given = self.stream.optional()
                arguments.append(made(macro.default) if given is None else given)
            else:
                arguments.append(self.stream.until(end) if end else self.stream.argument())
        values, tokens = {f"#{number}": value for number, value in enumerate(arguments, 1)}, list[Token]()
        try:
            DEPTH.check(call.depth + 1)
            for text in macro.body:
                tokens += values[text] if text in values else made([text.replace("##", "#")])
                TOKENS.check(len(tokens))
            self.insert(tokens)
        except LimitExceeded as limit:
            raise LimitExceeded(f"cannot expand {call.text}: {limit}") from None
        return []

    def _define(self, name: str, macro: Macro | None, is_global: bool = False) -> None:
        if _KEPT.fullmatch(name) or name in self.actions:
            return
        if macro and any(_PROGRAMMING.match(text) and text not in self._switches for text in macro.body):
            macro = _opaque(name)
        if not all(self._followed) and self.macros.get(name) not in (None, macro):
            macro = _opaque(name)  # which meaning holds depends on a condition that we cannot tell
        if self._groups and not is_global:
            self._groups[-1].setdefault(name, self.macros.get(name))
        self.macros[name] = macro

    def _name(self) -> str:
        self.stream.skip("*")
        return self.stream.word()

    def _parameters(self) -> tuple[tuple[str, ...], tuple[str, ...] | None]:
        count, default = written(self.stream.optional() or []), self.stream.optional()
        return ("",) * int(count if re.fullmatch("[1-9]", count) else 0), None if default is None else _texts(default)

    def _newcommand(self, command: Token) -> None:
        name, parameters = self._name(), self._parameters()
        macro = Macro(_texts(self.stream.argument()), *parameters)
        if command.text != r"\providecommand" or not self.macros.get(name):
            self._define(name, macro)

    def _def(self, command: Token) -> None:
        name, pattern = self.stream.word(), re.split("#[1-9]", written(self.stream.until("{")))
        prefix, *ends = (_texts(tokenize(part.strip())) for part in pattern)
        macro = Macro(_texts(self.stream.until("}")), tuple("".join(end) for end in ends), prefix=prefix)
        is_early = command.text in (r"\edef", r"\xdef") and any(map(self.macros.get, macro.body))
        is_plain = not is_early and all(len(end) <= 1 for end in ends)
        self._define(name, macro if is_plain else _opaque(name), command.text in (r"\gdef", r"\xdef"))

    def _document_command(self, _: Token) -> None:
        name, kinds = self._name(), self.stream.word().replace(" ", "")
        macro = Macro(_texts(self.stream.argument()), ("",) * len(kinds))
        self._define(name, macro if set(kinds) <= {"m"} else _opaque(name))

    def _operator(self, _: Token) -> None:
        name = self._name()
        self._define(name, Macro((r"\operatorname", "{", *_texts(self.stream.argument()), "}")))

    def _paired_delimiter(self, command: Token) -> None:
        name, (parameters, _) = self._name(), self._parameters()
        left, right = _texts(self.stream.argument()), _texts(self.stream.argument())
        inside = _texts(self.stream.argument()) if command.text.endswith("X") else ("#1",)
        self._define(name, Macro((r"\left", *left, *inside, r"\right", *right), parameters or ("",), is_sized=True))

    def _let(self, _: Token) -> None:
        name = self.stream.word()
        self.stream.skip("=")
        meaning = written(self.stream.take())
        if meaning in self._switches:
            self._switches[name] = self._switches[meaning]
        elif meaning in (r"\relax", r"\undefined", ""):
            self._define(name, None)
        else:
            self._define(name, self.macros.get(meaning) or Macro((meaning,), is_final=True))

    def _newenvironment(self, _: Token) -> None:
        """Only those that stand for a display are expanded."""
        name, parameters = self._name(), self._parameters()
        opening, closing = self.stream.argument(), self.stream.argument()
        if _DISPLAY.search(written(opening)):
            self.macros[rf"\begin {name}"] = Macro(_texts(opening), *parameters)
            self.macros[rf"\end {name}"] = Macro(_texts(closing))

    def _opens_own_environment(self, token: Token) -> bool:
        name = re.match(r"\s*\{(.*?)\}", self.stream.ahead(40))
        if macro := name and self.macros.get(f"{token.text} {name[1]}"):
            self.stream.argument()
            self._call(token, macro)
        return bool(macro)

    def _newif(self, _: Token) -> None:
        name = self.stream.word()
        self._switches[name] = False
        for truth in (True, False):
            self.actions[f"\\{name[3:]}{str(truth).lower()}"] = partial(self._switch, name, truth)

    def _switch(self, name: str, truth: bool, _: Token) -> None:
        self._switches[name] = truth

    def _if(self, token: Token) -> list[Token]:
        """Of a conditional that we cannot tell, both branches stay, and so does the command."""
        truth = self._switches.get(token.text)
        if token.text == r"\ifx":
            one, other = written(self.stream.take()), written(self.stream.take())
            truth = self.macros.get(one, one) == self.macros.get(other, other)
        elif token.text == r"\ifnum":
            truth = self._comparison()
        if truth is not False or self._skip_to(r"\else", r"\fi") == r"\else":
            self._followed.append(truth is not None)
        return [token] if truth is None else []

    def _comparison(self) -> bool | None:
        """Only a macro that holds digits, beside digits, can be told."""
        macro = self.macros.get(self.stream.peek())
        found = re.match(r"\s*\\\w+\s*=\s*([0-9]+)\s", self.stream.ahead(12))
        if not (macro and found and "".join(macro.body).isdigit()):
            return None
        self.stream.until("=")
        for _ in found[1]:
            self.stream.take()
        return "".join(macro.body) == found[1]

    def _for_each(self, _: Token) -> None:
        name, items = written(self.stream.until(":")), self.stream.until(r"\do")[1:]
        body = self.stream.argument()
        for item in reversed(items):
            self.insert([item if token.text == name else token for token in body])

    def _else(self, _: Token) -> None:
        if self._followed and self._followed[-1]:
            self._followed.pop()
            self._skip_to(r"\fi")

    def _skip_to(self, *ends: str) -> str:
        depth = 0
        for token in self.stream:
            if depth == 0 and token.text in ends:
                return token.text
            depth += bool(_CONDITIONAL.fullmatch(token.text)) - (token.text == r"\fi")
        return ""

    def _csname(self, token: Token) -> None:
        name = written(self.stream.until(r"\endcsname"))
        self.insert([token._replace(text=f"\\{name}" if name.isalpha() else OPAQUE, depth=token.depth + 1)])

    def _expandafter(self, _: Token) -> None:
        first, second = self.stream.take(), self.stream.take()
        final = self._step(second[0]) if second and second[0].text != r"\expandafter" else None
        self.insert([*first, *(second if final is None else final)])
