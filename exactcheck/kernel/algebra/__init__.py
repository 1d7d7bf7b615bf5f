"""What follows from the form of a term alone. It evaluates nothing, and knows only the signs that it is told."""
