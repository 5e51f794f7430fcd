"""The demo: synthetic rounds, and a mailbox in place of a mail server."""
