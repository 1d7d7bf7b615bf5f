"""Words and figures for readers. No verdict depends on them."""
