"""Users and their research groups."""
