"""Every way in: pages, admin, API and commands."""
