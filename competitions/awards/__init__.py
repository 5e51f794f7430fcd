"""Allocation runs, the committees' decisions, and publication."""
