"""Proofs as search holds them: a tree of splits, with a contradictory sum at each leaf."""

from dataclasses import dataclass
from typing import NamedTuple

from ....kernel import Point, Term

Why = int  # a set of premises, one bit for each: the splits and the meanings that something rests on


class Summand(NamedTuple):
    multiplier: Term
    factors: tuple[Term, ...]  # comparisons


@dataclass(frozen=True)
class Leaf:
    why: Why
    summands: tuple[Summand, ...]
    about: tuple[Term, ...]  # the terms whose meanings it needs
    instance: tuple[str, Point] | None = None  # of a lemma, whose conclusion it needs


@dataclass(frozen=True)
class Split:
    why: Why
    formula: Term
    then: "Proof"
    otherwise: "Proof"
    leaves: int


Proof = Leaf | Split


def leaves(proof: Proof) -> int:
    return proof.leaves if isinstance(proof, Split) else 1
