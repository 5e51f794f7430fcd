"""The stages of a competition year, one Django app each."""
