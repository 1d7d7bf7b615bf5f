"""Small steps of logic and of linear arithmetic, from which the other derived rules build their proofs."""
