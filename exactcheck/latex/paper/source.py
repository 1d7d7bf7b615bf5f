"""A paper's source as one text: its files included, its comments gone and its macros expanded."""

import re
from bisect import bisect_right
from itertools import accumulate
from pathlib import Path

from ...kernel import InputError, Limit, LimitExceeded
from ..tex.macros import Expander, Macro
from ..tex.tokens import Token, pieces, tokenize, written

FILE_BYTES = Limit(2_000_000, "bytes in one file of a paper")
_PACKAGES = {  # what a package defines, where papers lean on it
    "physics": r"\DeclarePairedDelimiter\abs\lvert\rvert \DeclarePairedDelimiter\norm\lVert\rVert"
    r"\DeclareMathOperator\tr{tr} \DeclareMathOperator\Tr{Tr} \def\dd{\mathrm{d}}"
}


class Source:
    """It reads no file outside the folder of the main one."""

    def __init__(self, path: Path) -> None:
        self.skipped: list[str] = []  # for each file that was not read, why
        self._folder, self._expander = path.absolute().parent.resolve(), Expander()
        self._line_starts: dict[str, list[int]] = {}
        self._includers: dict[str, tuple[str, ...]] = {path.name: ()}
        self._expander.actions |= dict.fromkeys([r"\input", r"\include", r"\subfile"], self._input)
        self._expander.actions |= dict.fromkeys([r"\import", r"\subimport"], self._import)
        self._expander.actions |= dict.fromkeys([r"\usepackage", r"\RequirePackage"], self._packages)
        try:
            self._tokens = self._expander.expand(self._tokens_of(path, path.name))
        except (LimitExceeded, RecursionError) as limit:
            raise LimitExceeded(f"cannot read {path}: {limit}") from None
        texts = list(pieces(self._tokens))
        self.text, self._starts = "".join(texts), [0, *accumulate(map(len, texts))]

    @property
    def macros(self) -> dict[str, Macro | None]:
        return self._expander.macros

    def place(self, position: int) -> str:
        """The file and the line of a position in the text."""
        token = self._tokens[min(bisect_right(self._starts, position), len(self._tokens)) - 1]
        return f"{token.file}:{bisect_right(self._line_starts[token.file], token.start)}"

    def _tokens_of(self, path: Path, name: str) -> list[Token]:
        """Older sources are often Latin-1, which matters only to their prose."""
        try:
            with path.open("rb") as file:
                data = file.read(FILE_BYTES.most + 1)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
        if (
            data.startswith((b"%PDF", b"\x1f\x8b", b"PK\x03"))
            or b"\0" in data
            and data[:2] not in (b"\xff\xfe", b"\xfe\xff")
        ):
            raise InputError(f"cannot read {path}: it is not LaTeX source; unpack an archive, and name its .tex file")
        FILE_BYTES.check(len(data))
        try:
            text = data.decode("utf-16" if b"\0" in data else "utf-8-sig")
        except UnicodeDecodeError:
            text = data.decode("latin-1")
        text = re.split(r"(?m)^\\endinput\b", re.sub(r"\r\n?", "\n", text))[0]
        self._line_starts[name] = [0, *(found.end() for found in re.finditer("\n", text))]
        return tokenize(text, name)

    def _find(self, *names: str) -> Path | None:
        """The first that is a regular file within the folder, once links are followed."""
        for name in names:
            try:
                path = (self._folder / name).resolve()
                if path.is_relative_to(self._folder) and path.is_file():
                    return path
            except (OSError, ValueError, RuntimeError):
                continue
        return None

    def _input(self, command: Token, folder: str = "") -> None:
        stream = self._expander.stream
        if stream.peek() == "{":
            given = stream.argument()
        else:
            given = stream.take()
            while re.fullmatch(r"[\w./-]", stream.ahead()):
                given += stream.take()
        inner = Expander()
        inner.macros = dict(self.macros)
        name = str(Path(folder, written(inner.expand(given)).strip('"')))
        beside = str(Path(command.file).parent / name)
        if path := self._find(f"{name}.tex", name, f"{beside}.tex", beside):
            self._include(path, command)
        else:
            line = bisect_right(self._line_starts[command.file], command.start)
            self.skipped.append(f"{command.file}:{line}: `{name}` is no file within the paper's folder")

    def _import(self, command: Token) -> None:
        self._input(command, self._expander.stream.word())

    def _packages(self, command: Token) -> None:
        self._expander.stream.optional()
        for name in reversed(self._expander.stream.word().replace(" ", "").split(",")):
            path = self._find(f"{name}.sty")
            if path and path.relative_to(self._folder).as_posix() not in self._line_starts:
                self._include(path, command)
            elif name in _PACKAGES:
                self._expander.insert([command._replace(text=token.text) for token in tokenize(_PACKAGES[name])])

    def _include(self, path: Path, command: Token) -> None:
        name, includers = path.relative_to(self._folder).as_posix(), (*self._includers[command.file], command.file)
        if name in includers:
            raise InputError(f"cannot read {command.file}: it includes {name}, which includes it")
        self._includers[name] = includers
        tokens = self._tokens_of(path, name)
        marks = [
            i for i in range(len(tokens) - 10) if tokens[i].text in (r"\begin", r"\end") and _is_document(tokens, i)
        ]
        self._expander.insert(
            tokens[marks[0] + 11 : marks[1]] if len(marks) == 2 and command.text == r"\subfile" else tokens
        )


def _is_document(tokens: list[Token], i: int) -> bool:
    return written(tokens[i + 1 : i + 11]) == "{document}"


def macros_of(path: Path) -> dict[str, Macro | None]:
    """The macros that a file defines, with those of the files that it includes."""
    return Source(path).macros
