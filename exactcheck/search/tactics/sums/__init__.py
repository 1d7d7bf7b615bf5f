"""Proofs at every size.

schedule                    which goals come here
direct, refuting            split a goal into cases, and in each make `moves` until the facts contradict each other
saturation, ranges, lemmas  the moves that need no choice: E-matching, Skolemisation and the laws of sums
termwise, generic           comparisons at a generic index, from `candidates` and by `fitting`, that are added up
induction, closed, small    induction, guesses at closed forms, and counterexamples at small sizes
oracle, writing             z3 says when the facts contradict each other, and its unsat core becomes evidence
"""
