"""The one table. A goal goes to each tactic in turn, until one closes it.

`within` says how much of the remaining budget a tactic may spend. A `section` has tactics of its own for its subgoals.
"""

from .core.context import Tactic
from .core.tacticals import once, section, thorough, within
from .tactics import enumerate, evaluate, falsify, floors, generalize, glance, lemmas, logic, monotonicity, residues
from .tactics.analysis import (
    algebra,
    angles,
    approximations,
    boxes,
    branches,
    bumps,
    changes,
    contacts,
    curvature,
    deepening,
    ends,
    equations,
    estimates,
    expansions,
    periods,
    powers,
    series,
    slopes,
)
from .tactics.analysis.view import viewed
from .tactics.arithmetic import combine
from .tactics.arithmetic.positivity import radicals, rational, tangents
from .tactics.hermite import citing, means
from .tactics.integrals import schedule as integrals
from .tactics.limits import schedule as limits
from .tactics.matrices import gram
from .tactics.outline import following
from .tactics.probability import schedule as probability
from .tactics.quantifiers import schedule as quantifiers
from .tactics.recursion import induction as along
from .tactics.recursion import unfolding
from .tactics.sums import (
    binomials,
    classical,
    coefficients,
    convexity,
    direct,
    induction,
    schedule,
    small,
    strengthening,
)

ANALYSIS = (
    deepening.quickly,
    branches.beside_point,
    changes.elimination,
    equations.equal_arguments,
    branches.beyond_facts,
    # Shapes that the rest cannot handle
    viewed(bumps.centred_cover),
    viewed(algebra.factored_denominator),
    viewed(branches.at_denominator),
    viewed(angles.by_quadrant),
    viewed(angles.as_fourier_sum),
    viewed(periods.by_one_turn),
    viewed(boxes.over_kinks),
    viewed(branches.at_kink),
    # Quick finishes, and what makes the problem plainly smaller
    viewed(algebra.cleared),
    viewed(algebra.factored),
    viewed(slopes.evidently_monotone),
    viewed(periods.by_residues),
    viewed(estimates.of_binomial),
    viewed(boxes.few_boxes),
    viewed(approximations.taylor_forms),
    viewed(branches.at_singular_end),
    viewed(curvature.above_tangents),
    viewed(contacts.at_contact),
    viewed(changes.to_fewer_variables),
    viewed(curvature.above_chord),
    within(0.8, viewed(series.at_tight_point)),
    viewed(algebra.combined),
    viewed(algebra.squared_if_algebraic),
    viewed(slopes.in_logs),
    viewed(expansions.by_series),
    # Slopes, on the whole region and then on parts
    viewed(contacts.at_seam),
    viewed(slopes.by_one_derivative),
    viewed(ends.enclosed_end),
    viewed(approximations.more_boxes),
    within(0.6, viewed(series.at_tight_end)),
    viewed(series.by_higher_derivative),
    viewed(estimates.of_special_function),
    viewed(changes.to_quantile),
    viewed(slopes.monotone_when_scaled),
    viewed(algebra.squared),
    viewed(ends.near_ends),
    viewed(contacts.at_ridge),
    viewed(branches.between_ends),
    # Last resorts
    viewed(changes.to_ratio),
    viewed(boxes.many_boxes),
    branches.of_logic,
    deepening.left_open,
)

CLASSICAL = (
    within(0.5, binomials.of_rows),
    within(0.4, classical.of_products),
    within(0.3, classical.holder),
    within(0.4, convexity.evenly),
    within(0.5, convexity.by_tangents),
    within(0.4, once(convexity.in_normal_form)),
    within(0.7, convexity.out_of_logs),
)

VECTORS = (
    within(0.04, direct.directly),
    within(0.4, induction.on_nested_sums),
    *CLASSICAL,
    within(0.1, coefficients.as_numbers),
    within(0.6, once(coefficients.separately)),
    within(0.6, direct.directly),
    within(0.15, small.where_stuck),
    within(0.25, strengthening.on_partial_sums),
    within(0.6, thorough(direct.directly)),
    within(0.5, small.in_turn),
    thorough(induction.on_sizes),
)

RECURSIONS = (
    within(0.04, direct.directly),
    within(0.5, induction.on_sums_of_numbers),
    *CLASSICAL,
    within(0.5, strengthening.by_potential),
    within(0.12, induction.on_sizes),
    within(0.5, strengthening.on_partial_sums),
    within(0.5, once(strengthening.of_recurrences)),
    within(0.15, direct.directly),
    within(0.35, induction.on_sizes),
    within(0.3, small.in_turn),
    within(0.6, thorough(direct.directly)),
    within(0.3, small.where_stuck),
    thorough(induction.on_sizes),
)

TABLE: tuple[Tactic, ...] = (
    following.follow,
    within(0.5, means.by_values),
    within(0.9, integrals.over_integrals),
    within(0.9, probability.over_laws),
    limits.eliminate,
    within(0.08, quantifiers.refute),
    logic.settle_widths,
    within(0.4, gram.with_hypothesis),
    within(0.85, quantifiers.prove),
    evaluate.closed_facts,
    falsify.offered_point,
    enumerate.few_cases,
    glance.before_sampling,
    falsify.by_sampling,
    within(0.8, lemmas.instantiate),
    within(0.7, citing.by_lemmas),
    within(0.9, unfolding.known_depths),
    within(0.9, along.along_recursion),
    within(0.8, logic.shared_count),
    within(0.5, residues.of_polynomials),
    within(0.4, powers.named_bases),
    within(0.5, boxes.enclosed_if_small),
    within(0.4, once(generalize.of_norms)),
    within(0.7, gram.with_inverses),
    within(0.7, logic.split_conjunction),
    within(0.5, logic.simplify),
    within(0.5, logic.merge_mirrored),
    within(0.9, logic.open_sizes),
    within(0.4, branches.by_floor),
    within(0.5, angles.identity),
    within(0.3, rational.by_differences),
    within(0.3, radicals.by_bounds_on_roots),
    within(0.3, tangents.by_tangent_lines),
    within(0.8, equations.solved),
    within(0.5, generalize.eliminate_defined),
    within(0.02, generalize.to_scalars),  # briefly, and again below
    within(0.6, gram.by_norms),
    within(0.7, section(schedule.over_functions, *VECTORS)),
    within(0.6, gram.by_inner_products),
    within(0.9, section(schedule.over_vectors, *VECTORS)),
    within(0.9, section(schedule.over_recursions, *RECURSIONS)),
    within(0.7, combine.polynomial),
    combine.briefly,
    within(0.6, floors.by_digit),
    within(0.2, once(monotonicity.against_logarithms)),
    within(0.5, binomials.by_recurrences),
    within(0.1, quantifiers.refute_by_root),
    within(0.08, once(monotonicity.of_atoms)),
    within(0.6, once(generalize.to_every_size)),
    within(0.8, generalize.to_scalars),
    within(0.2, angles.on_circle),
    within(0.8, once(section(deepening.deepen, *ANALYSIS))),
    within(0.4, combine.with_opaque_atoms),
    within(0.7, section(schedule.over_exponents, *RECURSIONS)),
    enumerate.many_cases,
    within(0.6, logic.split_disjunction),
)
