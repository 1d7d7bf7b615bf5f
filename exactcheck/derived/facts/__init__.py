"""What the facts of a goal give at once."""
