"""The rules of certificates, and the normal forms and regions that they work with."""

from ..kernel import certify
from ..kernel.analysis.cover import open_box
from ..kernel.analysis.region import Region, bits_for, gives_sign, region_of
from ..kernel.analysis.shows import pruned, restated
from ..kernel.analysis.tending import limit
from ..kernel.driver import Driver
from ..kernel.evaluation.canonical import PLAIN, canonical, normaliser_at, unroll
from ..kernel.evaluation.digits import certified
from ..kernel.evaluation.evaluator import MOST_BITS, Evaluator, decide
from ..kernel.evaluation.normal import Normaliser
from ..kernel.evaluation.sums import distributed, is_range_sum, over, span
from ..kernel.failure import undefined_in
from ..kernel.goals.box import box, middle, possible_values
from ..kernel.goals.facts import classical_fact
from ..kernel.goals.goal import Goal, Variable
from ..kernel.goals.meanings import atoms, meaning
from ..kernel.goals.propagation import BOUNDS, bounds_form, opposite, strength
from ..kernel.goals.step import Step
from ..kernel.rules import rule_named
from ..kernel.rules.combine import BITS, evidence_in
from ..kernel.rules.enumerate import Cases
from ..kernel.terms.polynomials import common_factor, leading
from ..kernel.terms.printer import show

__all__ = [
    "BITS",
    "BOUNDS",
    "Cases",
    "Driver",
    "Evaluator",
    "Goal",
    "MOST_BITS",
    "Normaliser",
    "PLAIN",
    "Region",
    "Step",
    "Variable",
    "atoms",
    "bits_for",
    "bounds_form",
    "box",
    "canonical",
    "certified",
    "certify",
    "classical_fact",
    "common_factor",
    "decide",
    "distributed",
    "evidence_in",
    "gives_sign",
    "is_range_sum",
    "leading",
    "limit",
    "meaning",
    "middle",
    "normaliser_at",
    "open_box",
    "opposite",
    "over",
    "possible_values",
    "pruned",
    "region_of",
    "restated",
    "rule_named",
    "show",
    "span",
    "strength",
    "undefined_in",
    "unroll",
]
