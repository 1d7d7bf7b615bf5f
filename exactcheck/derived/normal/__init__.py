"""Normal forms. They use the signs that enclosures give, and decide the ties that enclosures cannot."""
