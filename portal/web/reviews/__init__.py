"""An applicant's part in the review."""
