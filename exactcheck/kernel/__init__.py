"""The trusted kernel, and its whole interface. Nothing outside imports one of its modules.

A `Claim` is read into total terms. A verdict on it sets goals, and `certify` gives the verdict only for theorems that
close them. Only the rules below make a `Theorem`. They search for nothing and choose nothing: `exactcheck.derived` does
that for them.
"""
# ruff: noqa: F401, I001
# fmt: off

# Claims and verdicts
from .language.statement import Binder, Claim, Obligation, Point, Statement
from .certificate import EXPANDED_FORMAT, Certificate, Json, read_certificate
from .verdict import INDEX, Expansion, certify, obligations, verify
from .expanded import OwnHints
from .errors import ExactcheckError, InputError, LimitExceeded, OutOfWork, Rejected, are_texts, require
from . import hints, limits
from .limits import LOCK, Limit, budget

# Theorems, and the primitive rules
from .rules.theorem import RULES, Theorem
from .rules.logic import assume, congruence, cut, deny, equation, equivalent, instantiate, symmetric, transitive
from .rules.arithmetic import combine, enclose, enumeration, identity, rearrange
from .rules.binders import extremum, fixed_point, induction, instance, obtain, recursion, tabulate, unfold
from .rules.analysis import intermediate_value, mean_value
from .rules.majorants import by_entries, by_members, is_within, norm
from .rules.tails import LIMIT_LAWS, limit_law
from .rules.measures import MEASURE_LAWS, measure_law
from .rules.laws import LAWS, law
from .rules.lemmas import lemma
from .facts import FACTS, fact_formula

# Terms. Nothing from here on makes a theorem.
from .terms import domains
from .terms.graph import BINDERS, COMPARISONS, E, FALSE, HALF, MINUS_ONE, ONE, PI, TRUE, ZERO, Sort, Term
from .terms.graph import add, bundle, call, floor, fresh, mul, number, placeholder, power, variable
from .terms.graph import INFINITE, OF_TABLES, flattened, in_order, subterms
from .terms.formulas import OPPOSITES, choose, compare, conjoin, conjuncts, disjoin, implies, negate
from .terms.formulas import is_count, is_integer
from .terms.domains import INFINITY, MINUS_INFINITY, all_of, entries_of, integers, reals, shape, unclipped
from .terms.binders import at, bind, body_at, length, make, over, over_indices, some, vector
from .terms.binders import dimensions, of_matrix, rebuild, root_of, tabulated, rewrite, substitute
from .terms.wellformed import variables
from .terms.members import Listing, NotListable, count, expand, member, members, membership, unrolled
from .rules.binders import new_variable
from .terms.tails import approach, converges, eventually, limit, tends
from .terms.measures import almost_everywhere, everywhere, indicator, integral, is_integrable, is_null
from .terms.measures import is_jointly_integrable

# Text
from .language import comprehensions
from .language.elaborate import Elaborator, read_term
from .language.names import RESERVED, Definition, Scope, define, extended, needed, new_name, prelude
from .language.syntax import Node, count_words, free_names, operands, parse
from .language.matrices import MATRIX_FUNCTIONS
from .language.values import Value, kind_of
from .distributions import correlations, densities, laws, mixtures, moments

# What the rules compute with
from .algebra.polynomials import Exponent, Monomial, Polynomial, as_exponent, atom, combination, constant
from .algebra.polynomials import order, to_term
from .algebra.ring import Ring, atoms_in_product, exponential, prime_powers
from .algebra.calculus import NotSmooth, continuous, differentiate
from .evaluation.evaluator import FIRST_BITS, Evaluator, Truth, written_out
from .evaluation.bounded import allowed_by
from .evaluation.arrays import MAPPER
from .rules.arithmetic import bounded, left_in, listing
from .numeric import hermite
from .numeric.decimals import read_decimal
from .numeric.intervals import BOTTOM, NONNEGATIVE, POSITIVE, REALS, TOP, End, Interval, interval, truth_of_sign
from .numeric.numbers import arb, fmpq, fmpq_mat, fmpq_poly, fmpz, precision, size, working_bits
from .numeric.primitives import PRIMITIVES, Real, apply
