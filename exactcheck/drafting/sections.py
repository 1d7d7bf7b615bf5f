"""A claim file as its tables, each with the comments above it. One that is not changed keeps its text."""

import re
import tomllib
from dataclasses import dataclass
from typing import Any

import tomlkit

_HEADER = re.compile(r"(?m)^(?:[ \t]*#.*\n)*+[ \t]*(?:\[\[\s*(claim|figure)\s*\]\]|\[\s*(draft)\s*\])")


@dataclass(eq=False)
class Section:
    name: str  # "claim", "figure" or "draft"; empty for the top of the file
    text: str

    @property
    def values(self) -> dict[str, Any]:
        return self._table(tomllib.loads(self.text))

    @property
    def has_comment(self) -> bool:
        return self.text.count("#") > str(self.values).count("#")

    def update(self, changes: dict[str, Any]) -> None:
        """An empty value deletes its key."""
        old = self.values
        if changes := {key: value for key, value in changes.items() if (value or None) != (old.get(key) or None)}:
            document = tomlkit.parse(self.text.rstrip() + "\n")
            table = self._table(document)
            for key, value in changes.items():
                if value:
                    table[key] = _item(value)
                else:
                    del table[key]
            self.text = tomlkit.dumps(document)

    def _table(self, document: Any) -> Any:
        table = document[self.name] if self.name else document
        return table[0] if isinstance(table, list) else table


def _item(value: Any) -> Any:
    """LaTeX goes between single quotes, where a backslash is itself."""
    if not isinstance(value, str):
        return tomlkit.item(value)
    is_literal = "\\" in value and value.isprintable() and "'''" not in value and not value.endswith("'")
    return tomlkit.string(value, literal=is_literal, multiline=is_literal and "'" in value)


def split(text: str) -> list[Section]:
    """The text is valid TOML. What looks like a header within a string leaves invalid TOML before it."""
    sections, name, start = [], "", 0
    for header in _HEADER.finditer(text):
        try:
            tomllib.loads(text[start : header.start()])
        except tomllib.TOMLDecodeError:
            continue
        sections.append(Section(name, text[start : header.start()]))
        name, start = header[1] or header[2], header.start()
    return [*sections, Section(name, text[start:])]


def join(sections: list[Section]) -> str:
    return "\n\n".join(section.text.strip("\n") for section in sections if section.text.strip()) + "\n"
