"""The claim language: from text to terms, and from a statement to the goals that a verdict on it must close."""
