"""Published awards."""
