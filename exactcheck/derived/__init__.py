"""The derived rules. Nothing here is trusted: each reaches a goal only through the kernel's primitive rules.

They make the choices that the kernel does not: normal forms, box cuts, dominant monomials, limits and ties.
This is also their interface for search and for the reports.
"""
# ruff: noqa: F401, I001
# fmt: off

# Steps of certificates
from .goal import Goal, Variable, by_role, definedness_goals, domain_goal, main_goal
from .driver import Driver
from .step import Step
from .verifying import verify
from .rules import rule_named
from .rules.combine import BITS, evidence_in
from .rules.contract import contraction_in
from .rules.generalize import abstracted
from .rules.law import variables_of
from .rules.enumerate import Cases
from . import citations, library
from .citations import Given

# Normal forms and evaluation
from .normal.canonical import PLAIN, canonical, normaliser_at, unroll
from .normal.deciding import MOST_BITS, decide, is_tie, precisions
from .normal.ties import Normaliser
from .normal.factors import common_factor, leading
from .normal.networks import Contraction, delta, factors_of
from .normal.waves import WAVES, linearised
from .normal.sums import distributed, is_range_sum, span

# What a goal's facts give
from .facts.box import box, middle, possible_values, real_twin
from .facts.meanings import atoms, meaning
from .facts.members import simple_members
from .facts.propagation import BOUNDS, bounds_form, opposite, strength
from .facts.quantified import Focus, quantifiers_in
from .facts.simplifying import assuming, fixing, replacing

# Analysis
from .analysis.region import Region, bits_for, gives_sign, region_of
from .analysis.cover import open_box
from .analysis.eventually import Eventually
from .analysis.limits import limit
from .analysis.multiseries import tends_to
from .analysis.shows import pruned, restated

# Limits and series
from .series.tails import Tails, converging, tendency
from .series.definedness import throughout
from .series.differences import increment, shifted
from .series.estimating import Estimate, is_long_sum, is_rational, known_of
from .series.occurrences import elementary_part, limits_in, tending

# Measures
from .measures.evident import evident, is_about_integrability
from .measures.linearity import monomials
from .measures.expectations import METHODS, Expectations, has_expectation, outcomes

# Integrals
from .integrals.integrand import Integrand, background, is_elementary
from .integrals.shown import normal_integrand

# Words and figures
from .valuation import value
from .wording.decimals import write_bounds, write_decimal
from .wording.digits import CertifiedValue, certified
from .wording.failure import describe_failure, undefined_in
from .wording.nested import undefined_within
from .wording.printer import show
from .wording.spelling import text_of
from .wording.witnesses import QUANTIFIERS, Witnesses
