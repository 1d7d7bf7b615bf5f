"""Saturation of some hypotheses by moves, each of which adds a fact. Instances come by E-matching on triggers."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import count, islice, product

from ....derived import Goal, canonical, is_range_sum, meaning, unroll
from ....kernel import (
    BINDERS,
    COMPARISONS,
    ONE,
    PRIMITIVES,
    TRUE,
    Sort,
    Statement,
    Term,
    bind,
    body_at,
    compare,
    length,
    negate,
    subterms,
    unclipped,
)
from ...shared.matching import instances_at
from . import lemmas
from .moves import Move, move
from .occurrences import Slot, is_closed, signed_parts, size_variables, slots, solved, varying_part

_OLDEST = 2  # generations of instances whose terms are used for further instances
_MOST_INSTANCES = 40  # of one formula, in one round


class Saturation:
    def __init__(
        self,
        goal: Goal,
        suggested: Sequence[Term],
        offered: Sequence[tuple[str, Statement]],
        closed: set[Term],
        *,
        thorough: bool,
    ) -> None:
        """`suggested` are terms at which to take instances, and `offered` the claim's lemmas by name.

        A `thorough` search tries the unlikely moves too. The atoms that a lemma speaks for are added to `closed`.
        """
        self.goal, self.suggested, self.thorough = goal, suggested, thorough
        self.offered, self.closed = offered, closed
        self.hypotheses: list[Term] = []
        self.moves: list[Move] = []
        self.arrays: list[Term] = []  # the vector variables that moves have brought in
        self.parts: dict[Term, int] = {}  # the terms of interest, each with its generation
        self.signs: set[tuple[Term, int]] = set()
        self.universals: dict[Term, None] = {}
        self.existentials: list[Term] = []  # those that have no witness yet
        self.postponed: list[Term] = []  # more of them, which are likely to belong to other cases
        self.done: set[object] = set()
        self.lemmas: dict[object, Move] = {}  # the latest `termwise` move for each formula
        self._unexamined: list[Term] = []
        self._indices: dict[tuple[Slot, Term], None] = {}  # of the entries in sight
        self._limits: dict[tuple[Term, Term], None] = {}  # each integer in sight, with a size that it is compared with
        self._sizes = size_variables(goal)
        self._names = (name for i in count() if (name := f"v{i}") not in goal.scope)
        for fact in goal.facts:
            self.suppose(fact)

    @property
    def facts(self) -> list[Term]:
        return [*self.hypotheses, *(each.formula for each in self.moves)]

    def fork(self) -> "Saturation":
        other = copy(self)
        vars(other).update(
            {name: copy(part) for name, part in vars(self).items() if name not in ("goal", "closed", "_names")}
        )
        return other

    def new_name(self) -> str:
        return next(self._names)

    def is_new(self, *key: object) -> bool:
        """True once for each key."""
        new = key not in self.done
        self.done.add(key)
        return new

    def suppose(self, formula: Term) -> None:
        self.hypotheses.append(formula)
        self.notice(formula)

    def add(self, made: Move, generation: int = 0, *, notice: bool = True) -> None:
        if made.formula is not TRUE:
            self.moves.append(made)
            self.arrays += [term for term, _ in made.variables if term.rank]
            if notice:
                self.notice(made.formula, generation, made.fields.get("of"))

    def notice(self, formula: Term, generation: int = 0, source: Term | None = None) -> None:
        """Take an interest in the formula's parts, but for the one from which a move has drawn it."""
        ignored = (negate(source),) if source is not None and source.sort == Sort.BOOL else ()
        for term, sign in signed_parts(unroll(formula), ignored):
            if term.op in ("all", "any") and sign < 0:
                term, sign = negate(term), 1
            self.signs.add((term, sign))
            if term not in self.parts:
                self.parts[term] = generation
                self._unexamined.append(term)

    def of_kind(self, *ops: str) -> list[Term]:
        return [term for term in self.parts if term.op in ops]

    def saturate(self) -> None:
        """Make the moves that need no thought: witnesses, extrema, linearity, and instances at the terms in sight."""
        size = -1
        while size < len(self.moves) or self._unexamined:
            while self._unexamined:
                self._examine(self._unexamined.pop(0))
            size = len(self.moves)
            for universal in list(self.universals):
                self._instantiate(universal)
            for lemma in self.offered:
                self._apply(*lemma)

    def _examine(self, term: Term) -> None:
        generation = self.parts[term]
        if term.op == "at" and not term.rank:
            self.notice(meaning(term, self.goal.variables), generation)
            for slot, index in slots(term):  # two entries are equal if their indices are, which may take sums
                for other in [other for at, other in self._indices if at == slot and other.height and index.height]:
                    self.notice(compare("==", index, other), generation)
            self._indices.update(dict.fromkeys(slots(term) if generation <= _OLDEST else ()))
        elif term.op in ("<", "<="):
            index, limit = term.args if term.op == "<=" else term.args[::-1]
            if index.op in ("var", "at") and index.sort == Sort.INT and limit.free:
                self._limits[index, varying_part(limit)] = None
        elif term.op not in BINDERS or not self.is_new(canonical(term)):
            return
        elif term.op == "all":
            self.universals[term] = None
            if self.thorough:
                self._notice_totals(term)
        elif term.op == "any":
            self.existentials.append(term)
        elif term.op in ("greatest", "least"):
            self._extremum(term)
        elif is_range_sum(term) and canonical((made := move("linear", {"of": term})).formula) is not TRUE:
            self.add(made, notice=False)

    def _notice_totals(self, universal: Term) -> None:
        """A bound on each row's sum bounds the sum of all the rows."""
        bound, domain, body = universal.args
        for side in body.args if body.op in COMPARISONS and domain.op == "range" else ():
            if side.height and bound.name in side.free:
                self.notice(bind("sum", bound, domain, side))

    def name_every_witness(self) -> None:
        """Make no other move."""
        for term in self._unexamined:
            if term.op == "any":
                self.name_witness(term)

    def name_witness(self, some: Term) -> None:
        self.add(move("witness", {"of": some, "name": self.new_name()}), self.parts[some])

    def _extremum(self, best: Term) -> None:
        """Where a maximum must be large it needs its witness, and where it must be small, its instances."""
        made, upward = move("extremum", {"of": best}), 1 if best.op == "greatest" else -1
        wanted = [op for op, sign in (("any", upward), ("all", -upward)) if (best, sign) in self.signs]
        self.add(made, notice=False)
        for part in subterms(made.formula, lambda term: term.op in ("and", "or")):
            if part.op in wanted:
                self.notice(part, self.parts[best])

    def _instantiate(self, universal: Term) -> None:
        for values in list(islice(self._tuples(universal), _MOST_INSTANCES)):
            if self.is_new(universal, *values):
                generation = 1 + max(self.parts.get(value, 0) for value in values)
                generation = max(generation, self.parts[universal])
                self.add(move("instance", {"of": universal, "at": list(values)}), generation)

    def _apply(self, name: str, lemma: Statement) -> None:
        """A lemma about relu, max and the like is used only where one of its terms is in sight."""
        entries = [term for term in self.of_kind("at") if not term.rank and self.parts[term] <= _OLDEST]
        in_sight = {canonical(term) for term in self.parts if term.op in PRIMITIVES}
        for point in islice(instances_at(lemma, self.goal, entries), _MOST_INSTANCES):
            made = lemmas.lemma_move(name, lemma, point)
            subjects, kinks = lemmas.subjects(made.formula), lemmas.kinks(made.formula)
            if (subjects & in_sight or not kinks) and self.is_new(name, *point.values()):
                self.add(made, notice=False)
                self.closed.update(kinks)

    def _tuples(self, universal: Term) -> Iterator[tuple[Term, ...]]:
        """Values for the variable, and for those of the formulas of the same kind that directly follow it."""
        chain = [universal]
        while chain[-1].args[2].op == "all":
            chain.append(chain[-1].args[2])
        return product(*([*self.values_for(each), *self._ends(each.args[1])] for each in chain))

    def _ends(self, domain: Term) -> list[Term]:
        return [end for end in domain.args if is_closed(end)] if self.thorough and domain.op == "range" else []

    def values_for(self, binder: Term) -> list[Term]:
        """The terms in sight that are likely values of the binder's variable."""
        bound, domain = binder.args[:2]
        if bound.rank:
            for array in self.suggested:
                if _fits(array, bound) and self.is_new(
                    "define", canonical(body_at(array, ONE) if array.op == "build" else array)
                ):
                    self.add(move("define", {"name": self.new_name(), "as": array}))
            declared = [array for array, other in self.goal.variables if other is domain]
            return [*declared, *(array for array in self.arrays if _fits(array, bound))]
        if domain.op != "range":
            return []
        end = varying_part(domain.args[1])
        below = [term for term, limit in self._limits if limit is end and term not in self._sizes]
        found = [*below, *self._matches(binder), *(term for term in self.suggested if not term.rank)]
        young = (term for term in found if self.parts.get(term, 0) <= _OLDEST)
        return list({canonical(term): term for term in young}.values())

    def _matches(self, binder: Term) -> Iterator[Term]:
        """The values that make an equation in the body true, or turn an entry in it into one in sight."""
        equations, places = _triggers(binder)
        yield from equations
        for slot, index in places:
            yield from filter(
                None, (_meeting(index, other, binder.args[0]) for at, other in self._indices if at == slot)
            )


@lru_cache(maxsize=1 << 10)
def _triggers(binder: Term) -> tuple[list[Term], list[tuple[Slot, Term]]]:
    bound = binder.args[0]
    parts = [part for part in subterms(binder) if bound.name in part.free]
    equations = (_meeting(*part.args, bound) for part in parts if part.op in ("==", "!="))
    places = (pair for part in parts if part.op == "at" and not part.rank for pair in slots(part))
    return list(filter(None, equations)), [pair for pair in dict.fromkeys(places) if bound.name in pair[1].free]


@lru_cache(maxsize=1 << 12)
def _meeting(left: Term, right: Term, unknown: Term) -> Term | None:
    return solved(left - right, unknown)


def _fits(array: Term, bound: Term) -> bool:
    if array.rank != bound.rank or array.sort > bound.sort:
        return False
    return canonical(unclipped(length(array))) is canonical(unclipped(length(bound)))
