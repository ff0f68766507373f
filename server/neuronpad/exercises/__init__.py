"""Marking, and the first course."""
