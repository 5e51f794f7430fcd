"""The audit trail, the mail outbox and background jobs."""
