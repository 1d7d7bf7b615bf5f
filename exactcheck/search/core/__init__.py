"""What every tactic stands on: its type, its context, the budget, and the writing of evidence."""
