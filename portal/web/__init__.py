"""Pages for the public and for researchers."""
