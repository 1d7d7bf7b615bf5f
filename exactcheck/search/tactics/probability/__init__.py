"""Expectations and probabilities. `schedule` is the way in."""
