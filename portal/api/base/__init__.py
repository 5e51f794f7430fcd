"""What every operation shares: authentication, limits, paging, errors and retries."""
