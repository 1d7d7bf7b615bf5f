"""What the rules for integrals share: side goals, rewriting, limits at the ends, and the fundamental theorem."""
