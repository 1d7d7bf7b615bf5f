"""From one formula to a claim: symbols, a syntax tree, and then terms, as the declarations decide."""
