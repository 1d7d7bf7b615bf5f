"""Laws of limits that are proved from the definition. `analysis.limit_laws` is their front door."""
