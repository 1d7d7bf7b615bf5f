"""Nested quantifiers. `schedule` is the way in.

A `prefix` of quantifiers is a game: the prover picks each witness, as a term in the variables before it. `candidates`
proposes terms, and `synthesis` tests and tunes them. Where none serves, `roots` and `growth` show that one exists.
"""
