"""Reading the sources."""

import re
import tomllib
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from exactcheck.derived import library
from exactcheck.kernel import InputError, Json

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Source:
    subject: str
    name: str
    statement: str
    proof: list[Json] = field(default_factory=list)  # a sketch
    outline: str = ""  # in its place, as the `proof` of a claim file
    uses: list[str] = field(default_factory=list)  # what search may cite, besides what the sketch does
    helpers: dict[str, Json] = field(default_factory=dict)  # lemmas for this proof alone, each with its own sketch
    lemmas: list[str] = field(default_factory=list)
    witnesses: list[str] = field(default_factory=list)
    effort: float = 1

    @property
    def citable(self) -> set[str]:
        return {*self.uses, *library.cited_in([self.proof, self.helpers])} - self.helpers.keys()


def read_sources(folder: Path = FOLDER) -> dict[str, Source]:
    sources: dict[str, Source] = {}
    for path in sorted(folder.glob("*.toml")):
        try:
            for name, fields in tomllib.loads(path.read_text(encoding="utf-8")).items():
                if name in sources or not re.fullmatch("[a-z0-9]+( [a-z0-9]+)*", name):
                    raise InputError(f"{path.name}: the name {name!r} is taken, or is not plain lower-case words")
                sources[name] = Source(path.stem, name, **fields)
        except (tomllib.TOMLDecodeError, TypeError) as error:
            raise InputError(f"{path.name}: {error}") from None
    return sources


def in_order(sources: dict[str, Source]) -> list[Source]:
    """Each after those that it may cite."""
    graph = TopologicalSorter({name: sorted(source.citable & sources.keys()) for name, source in sources.items()})
    try:
        return [sources[name] for name in graph.static_order()]
    except CycleError as error:
        raise InputError(f"these lemmas cite each other in a circle: {', '.join(error.args[1])}") from None
