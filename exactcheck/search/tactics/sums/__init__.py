"""Proofs at every size.

schedule                    which goals come here
direct, refuting            split a goal into cases, and in each make `moves` until the facts contradict each other
saturation, ranges, lemmas  the moves that need no choice: E-matching, Skolemisation and the laws of sums
termwise, generic           comparisons at a generic index, from `candidates` and by `fitting`, that are added up
small                       counterexamples at small sizes
oracle, writing             z3 says when the facts contradict each other, and its unsat core becomes evidence

The other methods write an `argument` forwards, and end it with a lemma about `numbers`.

convexity, classical        tangent lines, Cauchy-Schwarz, Hölder and AM-GM, for `families` of sums over one range
binomials, coefficients     rows of Pascal's triangle; one parameter's coefficient at a time
induction, strengthening    on the goal, or on a guess from `closed` forms, `integrals` or `recurrences`
"""
