"""Proof outlines: an author gives the lines, and search closes the gaps between them."""
