"""The admin, where managers, committees and operators work."""
