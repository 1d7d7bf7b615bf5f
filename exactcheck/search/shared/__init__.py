"""Helpers that tactics of any kind may use. None of them closes a goal."""
