"""Claims about recursive definitions."""
