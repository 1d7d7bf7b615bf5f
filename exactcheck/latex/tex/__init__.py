"""TeX's own level: tokens, macros, and the rows of a display. TeX is never run."""
