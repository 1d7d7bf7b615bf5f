"""From a paper's source to the entries of a claim file."""
