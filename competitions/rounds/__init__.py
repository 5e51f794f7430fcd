"""Rounds, with their streams, committees, capacity and frozen RGU values."""
