"""A group's use of its award."""
