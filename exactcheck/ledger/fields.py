"""Typed access to the tables of a TOML file, with messages that say where the fault is."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, Self, get_args

from ..kernel import InputError, LimitExceeded, fmpz

_MOST_FAULTS = 20


class Faults(InputError):
    """Bad input in any number of places, told in one message. Each argument is one fault."""

    def __str__(self) -> str:
        count = f"the first {_MOST_FAULTS}" if len(self.args) >= _MOST_FAULTS else len(self.args)
        return "\n".join([f"{count} faults:", *self.args[:_MOST_FAULTS]] if self.args[1:] else self.args)

    @contextmanager
    def gather(self, place: str = "") -> Iterator[None]:
        """Note the bad input met inside, and go on after the block."""
        try:
            with located(place):
                yield
        except Faults as found:
            self.args += found.args
            if len(self.args) >= _MOST_FAULTS:
                self.settle()

    def settle(self) -> None:
        if self.args:
            raise self from None


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put the place, if there is one, before each message of the bad input met inside."""
    try:
        yield
    except (InputError, LimitExceeded) as error:
        raise Faults(*(f"{place}: {fault}" if place else fault for fault in error.args)) from None


def unknown(what: str, word: str, known: Collection[str]) -> InputError:
    """The error for a misspelt word, with the nearest known one."""
    spellings = {one.lower(): one for one in known}
    nearest = get_close_matches(word.lower(), spellings, n=1)
    advice = f"did you mean {spellings[nearest[0]]!r}?" if nearest else f"choose from {', '.join(known)}"
    return InputError(f"unknown {what} {word!r}" + (f"; {advice}" if nearest or 0 < len(known) < 30 else ""))


def as_text(value: object, key: str) -> str:
    """Text, or a number as it was typed."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise InputError(f"{key!r} takes text in quotes")
    return value.strip() if isinstance(value, str) else str(fmpz(value))


def as_list(value: object) -> list:
    """One item may stand for a list of one."""
    return value if isinstance(value, list) else [value]


class Fields:
    """One table of the file."""

    def __init__(self, table: object) -> None:
        if not isinstance(table, dict):
            raise InputError("expected a table of `key = value` lines")
        self.table: dict[str, Any] = table

    def only(self, keys: Collection[str]) -> Self:
        """Refuse every other key."""
        faults = Faults()
        for key in self.table:
            if key not in keys:
                with faults.gather():
                    raise unknown("key", key, keys)
        faults.settle()
        return self

    def __contains__(self, key: str) -> bool:
        return key in self.table

    def text(self, key: str, default: str = "") -> str:
        return as_text(self.table.get(key, ""), key) or default

    def required(self, key: str) -> str:
        if not self.text(key):
            raise InputError(f"{key!r} is missing")
        return self.text(key)

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(as_text(item, key) for item in as_list(self.table.get(key, [])))

    def labelled(self, key: str) -> dict[str, str]:
        """A table from labels to texts. In a list, each text is its own label."""
        if isinstance(self.table.get(key), dict):
            return {label: as_text(item, key) for label, item in self.table[key].items()}
        return {text: text for text in self.texts(key)}

    def flag(self, key: str) -> bool:
        if not isinstance(flag := self.table.get(key, False), bool):
            raise InputError(f"{key!r} takes true or false")
        return flag

    def choice(self, key: str, literal: Any) -> Any:
        """One of the words of a Literal type, by default the first."""
        words = get_args(literal)
        if (word := self.text(key) if key in self else words[0]) not in words:
            raise unknown(f"value of {key!r}:", word, words)
        return word

    def tables(self, key: str) -> list:
        if not isinstance(tables := self.table.get(key, []), list):
            raise InputError(f"write [[{key}]], with double brackets, above each {key}")
        return tables

    def refuse(self, keys: Collection[str], reason: str) -> None:
        for key in keys:
            if key in self:
                raise InputError(f"{key!r} {reason}")
