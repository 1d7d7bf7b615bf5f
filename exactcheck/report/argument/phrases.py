"""A step, or a whole folded proof, in a few words."""

from collections import Counter
from collections.abc import Iterable

from ...kernel import Json
from ..document import Inline, counted, listed
from .facts import term
from .replay import Move, all_steps, below
from .rules import WORDS, words_for

MOST_NAMED = 5  # lemmas or facts in one sentence
_MOST_METHODS = 2  # by which a folded proof is called
_LONGEST_SHOWN = 72  # characters of a formula


def tally(proofs: Iterable[Json]) -> str:
    kinds = Counter((words.noun, words.plural) for words in map(words_for, all_steps(*proofs)))
    return "".join(map(str, listed(counted(count, *nouns) for nouns, count in kinds.most_common())))


def means_of(move: Move) -> str:
    """How a folded proof goes, in a few words."""
    kinds = [words_for(step) for step in all_steps(move.step)]
    names = dict.fromkeys(step["name"] for step in all_steps(move.step) if step["rule"] == "lemma")
    notable = Counter(words.plural for words in kinds if not words.routine and words is not WORDS["lemma"])
    if parts := [*names, *(plural for plural, _ in notable.most_common(_MOST_METHODS))]:
        return "".join(map(str, listed(parts, MOST_NAMED)))
    ways = dict.fromkeys(words.means for words in kinds if words.means)
    means = (
        "".join(map(str, listed(way for way in ways if not any(x.endswith(f" {way}") for x in ways)))) or "arithmetic"
    )
    cases = sum(not below(step) for step in all_steps(move.step))
    return means + f" in {cases:,} cases" * (cases > 1)


def sentence(move: Move) -> Inline:
    names = listed((term(text, "definition") for text in move.fields.get("let", ())), most=20)
    each = " The same argument serves whatever this leaves." if "each" in move.step and len(move.moves) == 1 else ""
    return [names and ["Write ", names, ". "], words_for(move.step).say(move.fields), each]


def aim_of(move: Move) -> Inline:
    return term(text) if 0 < len(text := move.aim()) <= _LONGEST_SHOWN else ""
